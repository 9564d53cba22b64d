"""Requests that are turned away for a moment, and can be sent again."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from trainer.hosting.write_lock import is_locked_out
from trainer.strategy.cache import NoPlaceError
from trainer.ui.problems import Problem

RETRY_SECONDS = 2


class Busy(Problem):
    def __init__(self, doing: str = "working out other tables’ charts") -> None:
        words = f"Upcard is busy {doing}. Nothing is lost: try again."
        # A 503 would fill the error log, and a proxy might take the site for down.
        super().__init__("One moment", words, status=429)


class SlowWork:
    """One request does it and one waits, so that most threads stay free for other pages."""

    def __init__(self, doing: str) -> None:
        self.places, self._running, self._doing = BoundedSemaphore(2), Lock(), doing

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Or raise `Busy` at once."""
        if not self.places.acquire(blocking=False):
            raise Busy(self._doing)
        try:
            with self._running:
                yield
        finally:
            self.places.release()


class BusyMiddleware(MiddlewareMixin):
    """A page that was refused asks for itself again. The banner offers htmx a retry."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if is_locked_out(exception):
            exception = Busy("saving other work")
        if isinstance(exception, NoPlaceError):
            exception = Busy()
        if not isinstance(exception, Busy):
            return None
        response = render(
            request, "hosting/busy.html", {"problem": exception}, status=exception.status
        )
        response["Retry-After"] = RETRY_SECONDS
        if request.method == "GET":
            response["Refresh"] = RETRY_SECONDS
        return response
