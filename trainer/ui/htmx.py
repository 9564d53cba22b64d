"""The glue between views and htmx."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

View = Callable[[HttpRequest], HttpResponse]


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def render_part(
    request: HttpRequest, template: str, partial: str, context: Mapping[str, Any]
) -> HttpResponse:
    """The named partial for htmx, and the whole page for anything else."""
    return render(request, f"{template}#{partial}" if is_htmx(request) else template, context)


def htmx_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_htmx(request) and response.status_code == 302:
            # Left alone, htmx would follow it and swap a whole page into the fragment's place.
            response.status_code = 200
            response["HX-Redirect"] = response["Location"]
            del response["Location"]
        # Back must show neither a bare fragment, an old hand nor the last user's grades.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware
