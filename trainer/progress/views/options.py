"""A filter or an order named in the address."""

from enum import StrEnum
from typing import TypeVar

from django.http import HttpRequest

from trainer.ui.problems import Problem

Option = TypeVar("Option", bound=StrEnum)


def chosen(request: HttpRequest, name: str, options: type[Option]) -> Option | None:
    text = request.GET.get(name, "").strip()
    try:
        return options(text.lower()) if text else None
    except ValueError:
        detail = f"There is no {name} {text[:40]!r}. Choose from {', '.join(options)}."
        raise Problem(f"That {name} is not known", detail) from None
