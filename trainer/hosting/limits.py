"""Requests that are refused before any view or query sees them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from trainer.ui.htmx import View
from trainer.ui.problems import Problem

MAX_ADDRESS_LENGTH = 16_000


def cleaning_middleware(get_response: View) -> View:
    """It goes before anything that reads a cookie or a field."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # A browser would send a bad cookie for ever, so it is dropped and not refused.
        for name in [name for name, value in request.COOKIES.items() if "\0" in value]:
            del request.COOKIES[name]
        # Some charsets that a request can name decode to text that no database can store.
        if request.encoding:
            request.encoding = "utf-8"
        return get_response(request)

    return middleware


def limits_middleware(get_response: View) -> View:
    """It goes after the login is known, so that a refusal is a page like any other."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if problem := _too_large(request) or _holds_nul(request):
            return render(request, "problem.html", {"problem": problem}, status=problem.status)
        return get_response(request)

    return middleware


def _too_large(request: HttpRequest) -> Problem | None:
    if len(request.path) + len(request.META.get("QUERY_STRING", "")) > MAX_ADDRESS_LENGTH:
        return Problem(
            "That address is too long",
            f"An address can have up to {MAX_ADDRESS_LENGTH:,} characters.",
            status=414,
        )
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and float(length) > settings.MAX_REQUEST_BYTES:
        return Problem(
            "That is too much to send",
            "A file can be up to 2 MB, and a whole form up to 3 MB. Nothing was saved.",
            status=413,
        )
    return None


def _holds_nul(request: HttpRequest) -> Problem | None:
    """PostgreSQL cannot store the NUL character, or even look for it."""
    texts = [request.path]
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            texts += name, *values
    if "\0" not in "".join(texts):
        return None
    return Problem(
        "That text cannot be read",
        "It holds a null character, which is not allowed. Go back and type it again.",
    )
