"""Requests take turns, and only a slow one is overtaken.

SQLite keeps no queue for its write lock: a waiter sleeps and tries again, for longer each time,
so among many threads an unlucky answer waits a second or more. With one thread that is rare, but
one slow request holds up all the rest.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from time import monotonic


class _Turn:
    def __init__(self) -> None:
        self.begun = Event()
        self.done = Event()
        self.ends = 0.0


class InOrder:
    def __init__(self, overtake_after: float) -> None:
        self._seconds = overtake_after
        self._last: _Turn | None = None
        self._lock = Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        turn = _Turn()
        with self._lock:
            ahead, self._last = self._last, turn
        if ahead:
            ahead.begun.wait()
            ahead.done.wait(ahead.ends - monotonic())
        turn.ends = monotonic() + self._seconds
        turn.begun.set()
        try:
            yield
        finally:
            turn.done.set()
