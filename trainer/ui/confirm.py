"""The one page that asks before something that cannot be undone."""

from collections.abc import Iterable
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def ask_first(
    request: HttpRequest,
    question: str,
    effects: Iterable[str],
    *,
    yes: str,
    back: str,
    about: object = None,
) -> HttpResponse | None:
    """The page that asks, or None once the user has pressed `yes` on it.

    The page sends again whatever the request held, so a view can ask after validating a form.
    Empty effects are left out. It asks again if they have changed meanwhile or, where they change
    all the time and harmlessly, if what it is `about` has.
    """
    effects = [effect for effect in effects if effect]
    asked = sha256(repr([question, effects if about is None else about]).encode()).hexdigest()
    is_confirmed = "confirmed" in request.POST
    if is_confirmed and request.POST.get("asked", asked) == asked:
        return None
    sent = request.POST if request.method == "POST" else request.GET
    context = {
        "question": question,
        "effects": effects,
        "asked": asked,
        "has_changed": is_confirmed,
        "fields": [
            (name, value)
            for name, values in sent.lists()
            if name not in ("csrfmiddlewaretoken", "confirmed", "asked")
            for value in values
        ],
        "yes": yes,
        "back": back,
    }
    return render(request, "ui/confirm.html", context)
