"""The address of the static files."""

import hashlib
from pathlib import Path

from trainer import __version__


def fingerprint(*folders: Path) -> str:
    """A name that changes with the release, and whenever any file in the folders does."""
    digest = hashlib.sha256(__version__.encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                digest.update(path.relative_to(folder).as_posix().encode())
                digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
