"""Requests that are turned away for a moment, and can be sent again."""

import sqlite3
from time import monotonic

from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from trainer.ui.htmx import View
from trainer.ui.problems import Problem

RETRY_SECONDS = 2
# How long a request waits for SQLite's write lock, and how long once another has waited in vain.
LOCK_SECONDS = 3
BRIEF_LOCK_SECONDS = 0.05


class Busy(Problem):
    def __init__(self, doing: str = "working out other tables’ charts") -> None:
        words = f"Upcard is busy {doing}. Nothing is lost: try again."
        # A 503 would fill the error log, and a proxy might take the site for down.
        super().__init__("One moment", words, status=429)


class BusyMiddleware:
    """A page that was refused asks for itself again. The banner offers htmx a retry."""

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response
        self._locked_until = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if monotonic() > self._locked_until:
            return self._get_response(request)
        # Were each to wait in full, a class's answers would queue for as long as the lock is held.
        _wait_for_lock(BRIEF_LOCK_SECONDS)
        try:
            return self._get_response(request)
        finally:
            _wait_for_lock(connection.settings_dict["OPTIONS"]["timeout"])

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if _is_locked_out(exception):
            self._locked_until = monotonic() + LOCK_SECONDS
            exception = Busy("saving other work")
        if not isinstance(exception, Busy):
            return None
        response = render(
            request, "hosting/busy.html", {"problem": exception}, status=exception.status
        )
        response["Retry-After"] = RETRY_SECONDS
        if request.method == "GET":
            response["Refresh"] = RETRY_SECONDS
        return response


def _is_locked_out(exception: Exception) -> bool:
    code = getattr(exception.__cause__, "sqlite_errorcode", 0)
    # The higher bits give the kind of lock.
    return isinstance(exception, OperationalError) and code & 0xFF == sqlite3.SQLITE_BUSY


def _wait_for_lock(seconds: float) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
