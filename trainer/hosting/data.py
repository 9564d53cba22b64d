"""The data folder."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

# With less room than this, the next few answers would fail to save.
SPARE_BYTES = 256 * 1024


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turn a failure to write there into one clear line."""
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Mend that, or name another folder in UPCARD_DATA."
        ) from error


def make_folder(folder: Path) -> None:
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def check_room(folder: Path) -> None:
    """Only a real write tells: permissions, mounts and quotas can each refuse one."""
    with writing_to(folder), tempfile.TemporaryFile(dir=folder) as file:
        file.write(bytes(SPARE_BYTES))


@contextmanager
def locked(folder: Path, name: str) -> Iterator[None]:
    """Keep out other processes that ask for the same lock. It ends with the process."""
    make_folder(folder)
    with writing_to(folder):
        file = (folder / f".{name}.lock").open("w")
    with file:
        locks.lock(file, locks.LOCK_EX)
        yield


@cache
def secret_key(folder: Path) -> str:
    """The site's secret key, made on first use and readable by its owner only."""
    path = folder / "secret-key"
    with writing_to(folder):
        if not path.exists():
            with locked(folder, "secret-key"):
                if not path.exists():
                    _write_whole(path, secrets.token_urlsafe(48))
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return path.read_text().strip()


def _write_whole(path: Path, text: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
