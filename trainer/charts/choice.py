"""The rules and focus that a visitor last chose.

A GET writes nothing, so a choice waits in a cookie until a POST saves it to the user's row.
"""

from trainer.accounts.models import User
from trainer.accounts.visitors import CHOICE_COOKIE, VisitorRequest
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.charts.lookups import load_focus, load_rules
from trainer.skills.focus import EVERYTHING, Focus


def _saved(user: User | None) -> tuple[str, str]:
    return (user and user.rules) or DEFAULT_RULES.key, (user and user.focus) or EVERYTHING.key


def _last(request: VisitorRequest) -> tuple[str, str]:
    rules, _, focus = request.visitor.recall(CHOICE_COOKIE).partition("/")
    return (rules, focus) if rules else _saved(request.visitor.user)


def chosen_rules(request: VisitorRequest) -> Rules:
    """The rules in the address, or else the visitor's last."""
    return load_rules(request.GET.get("rules") or _last(request)[0])


def chosen_focus(request: VisitorRequest) -> Focus:
    """The focus in the address, or else the visitor's last."""
    return load_focus(",".join(filter(None, request.GET.getlist("focus"))) or _last(request)[1])


def remember_choice(request: VisitorRequest, rules: Rules, focus: Focus | None = None) -> None:
    # Mistakes and picked cells are errands. The first page should not go on dealing them.
    is_lasting = focus is not None and not focus.is_picked
    choice = (rules.key, focus.key if focus and is_lasting else _last(request)[1])
    user = request.visitor.user
    if user and request.method == "POST" and choice != _saved(user):
        user.rules, user.focus = choice
        user.save(update_fields=["rules", "focus"])
    if choice == _saved(user):
        request.visitor.forget(CHOICE_COOKIE)
    else:
        request.visitor.remember(CHOICE_COOKIE, "/".join(choice))
