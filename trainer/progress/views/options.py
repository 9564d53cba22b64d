"""A filter or an order named in the address."""

from collections.abc import Iterable
from typing import TypeVar

from django.http import HttpRequest

from trainer.ui.problems import Problem

Option = TypeVar("Option")


def chosen(request: HttpRequest, name: str, options: Iterable[Option]) -> Option | None:
    text, named = request.GET.get(name, "").strip(), {str(each): each for each in options}
    if text and text.lower() not in named:
        detail = f"There is no {name} {text[:40]!r}. Choose from {', '.join(named)}."
        raise Problem(f"That {name} is not known", detail)
    return named.get(text.lower())
