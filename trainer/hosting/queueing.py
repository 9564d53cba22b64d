"""Requests run in order, and only a slow one is overtaken.

Threads that run together share one core, so each holds SQLite's write lock for longer and all
finish late. With one thread, though, one slow request would hold up all the rest.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from time import monotonic


class _Request:
    def __init__(self) -> None:
        self.begun = Event()
        self.done = Event()
        self.ends = 0.0


class InOrder:
    def __init__(self, overtake_after: float) -> None:
        self._seconds = overtake_after
        self._last: _Request | None = None
        self._lock = Lock()

    @contextmanager
    def next_in_line(self) -> Iterator[None]:
        ours = _Request()
        with self._lock:
            ahead, self._last = self._last, ours
        if ahead:
            ahead.begun.wait()
            ahead.done.wait(ahead.ends - monotonic())
        ours.ends = monotonic() + self._seconds
        ours.begun.set()
        try:
            yield
        finally:
            ours.done.set()
