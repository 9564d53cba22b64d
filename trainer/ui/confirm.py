"""The one page that asks before something that cannot be undone."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def ask_first(
    request: HttpRequest, question: str, effects: Iterable[str], *, yes: str, back: str
) -> HttpResponse | None:
    """The page that asks, or None once the user has pressed `yes` on it.

    The page sends again whatever the request held, so a view can ask after validating a form.
    Empty effects are left out.
    """
    if "confirmed" in request.POST:
        return None
    sent = request.POST if request.method == "POST" else request.GET
    context = {
        "question": question,
        "effects": [effect for effect in effects if effect],
        "fields": [
            (name, value)
            for name, values in sent.lists()
            if name not in ("csrfmiddlewaretoken", "confirmed")
            for value in values
        ],
        "yes": yes,
        "back": back,
    }
    return render(request, "ui/confirm.html", context)
