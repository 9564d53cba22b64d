"""The data folder."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from logging import LogRecord
from logging.handlers import RotatingFileHandler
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
        # So can a limit on the size of a file. The part that is skipped takes no room.
        sizes = [path.stat().st_size for path in folder.glob("upcard.sqlite3*")]
        file.seek(max(sizes, default=0))
        file.write(bytes(SPARE_BYTES))


def sync_log(database: Path) -> None:
    """Put all that SQLite has committed on the disk, so that it would outlast a power cut.

    `synchronous=FULL` does the same, but holds the write lock until the disk is done.
    """
    # With no log, SQLite has moved everything into the database and synced that.
    with suppress(FileNotFoundError), Path(f"{database}-wal").open("r+b", buffering=0) as log:
        os.fsync(log.fileno())


@contextmanager
def locked(folder: Path, name: str) -> Iterator[None]:
    """Keep out other processes that ask for the same lock. It ends with the process."""
    make_folder(folder)
    with writing_to(folder):
        file = (folder / f".{name}.lock").open("w")
    with file:
        locks.lock(file, locks.LOCK_EX)
        yield


class SharedLog(RotatingFileHandler):
    """A log that any process may roll over, so none keeps it open between lines."""

    def emit(self, record: LogRecord) -> None:
        # With no room to log a fault, standard error still has it.
        with suppress(ImproperlyConfigured, OSError), locked(Path(self.baseFilename).parent, "log"):
            super().emit(record)
            self.close()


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
