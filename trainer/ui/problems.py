"""A page that names what is wrong with a request."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin


class Link(NamedTuple):
    words: str
    url: str


class Problem(Exception):  # noqa: N818
    """Raise it anywhere under a view. Its words are shown to the user."""

    def __init__(
        self, title: str, detail: str, *, status: int = 400, link: Link | None = None
    ) -> None:
        super().__init__(detail)
        self.title = title
        self.detail = detail
        self.status = status
        # The way on, where there is a better one than the drill.
        self.link = link


class ProblemMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Problem):
            return None
        return render(request, "problem.html", {"problem": exception}, status=exception.status)
