# Sourced by the other scripts. It moves to the checkout's root and offers these functions.

cd "$(dirname "${BASH_SOURCE[0]}")/.."

fail() {
    echo "$*" >&2
    exit 1
}

# Install system packages with apt. Returns non-zero where that cannot be done.
apt_install() {
    command -v apt-get >/dev/null || return 1
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if ((EUID != 0)); then
        command -v sudo >/dev/null || return 1
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing $*" >&2
    # One broken source makes the update fail, while the others may well have the package.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "$@" >&2
}

find_python() {
    local name
    for name in python3 python3.14 python3.13 python3.12 python3.11 python py; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "Upcard needs Python 3.11 or later, and there is none on PATH."
}

# On Windows, as under Git Bash, an environment keeps its programs in Scripts.
programs() {
    if [[ -d .venv/Scripts ]]; then echo "$PWD/.venv/Scripts"; else echo "$PWD/.venv/bin"; fi
}

# Activate .venv, with the given requirements file installed in it.
use_environment() {
    if ! "$(programs)/python" -c 'import pip' 2>/dev/null; then
        local python
        python=$(find_python)
        # Debian and Ubuntu ship this part of Python separately.
        "$python" -c 'import ensurepip' 2>/dev/null || apt_install "$python-venv" ||
            fail "Python's venv module is missing. Install $python-venv and run this again."
        "$python" -m venv --clear .venv
    fi
    PATH="$(programs):$PATH"

    local stamp=".venv/$1.installed"
    if ! cat requirements*.txt | cmp -s - "$stamp"; then
        echo "Installing $1 into .venv" >&2
        python -m pip install --quiet --disable-pip-version-check -r "$1"
        cat requirements*.txt >"$stamp"
    fi
}

# The headless shell comes first because it needs half the CPU.
has_chromium() {
    local name
    for name in chromium-headless-shell chromium chromium-browser google-chrome; do
        if "$name" --version >/dev/null 2>&1; then
            UPCARD_CHROMIUM=$(command -v "$name")
            export UPCARD_CHROMIUM
            return
        fi
    done
    return 1
}

need_chromium() {
    if [[ -n ${UPCARD_CHROMIUM:-} ]]; then
        command -v "$UPCARD_CHROMIUM" >/dev/null ||
            fail "UPCARD_CHROMIUM names $UPCARD_CHROMIUM, which is not a program."
        return
    fi
    has_chromium || { { apt_install chromium-headless-shell || apt_install chromium; } && has_chromium; } ||
        playwright install chromium ||
        fail "The browser tests need Chromium. Install it, or put its path in UPCARD_CHROMIUM."
}
