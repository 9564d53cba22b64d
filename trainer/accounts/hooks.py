"""What a package above this one can opt in to, by a class method of that name on a model."""

from collections.abc import Callable
from typing import Any

from django.apps import apps
from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from trainer.accounts.models import User


def opted_in(name: str) -> list[Callable[..., Any]]:
    return [getattr(model, name) for model in apps.get_models() if hasattr(model, name)]


def can_return(user: User) -> bool:
    """Whether they have a way to log in again."""
    return user.has_usable_password() or any(logs_in(user) for logs_in in opted_in("logs_in"))


def on_offer(guest: User | None) -> str:
    """What an account would gain from this guest, such as "3 answers and a daily goal"."""
    parts = [part for name in opted_in("offered_by") if guest and (part := name(guest))]
    return str(get_text_list(parts, "and"))


def counted(number: int, noun: str) -> str:
    """One part of an offer. Blank for none."""
    return f"{intcomma(number)} {noun}{pluralize(number)}" if number else ""
