"""The move and the odds for any hand."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from trainer.accounts.visitors import VisitorRequest
from trainer.blackjack.cards import UPCARDS, face
from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import Rules
from trainer.charts.choice import chosen_rules
from trainer.charts.hand_form import HandForm
from trainer.strategy.cells import Cell
from trainer.strategy.chart import chart_for
from trainer.strategy.odds import odds_for
from trainer.strategy.rows import PRINTED_ROWS, row_of
from trainer.ui.htmx import render_part

EXAMPLES = (("A,7", "9"), ("8,8", "A"), ("4,5,7", "10"))


@require_safe
def calculator(request: VisitorRequest) -> HttpResponse:
    rules = chosen_rules(request)
    if "add" in request.GET or "show" in request.GET:
        return redirect(_after_key(request))
    form = HandForm(request.GET, rules=rules)
    context = {
        "rules": rules,
        "form": form,
        "advice": form.is_valid() and form.matchup and _advise(form.matchup, rules),
        "faces": [face(value) for value in UPCARDS],
        "examples": EXAMPLES,
    }
    return render_part(request, "charts/calculator.html", "result", context)


def _after_key(request: VisitorRequest) -> str:
    """The address once a card has been picked, where no script does it."""
    query = request.GET.copy()
    if "add" in query:
        query["cards"] = f"{query.get('cards', '')} {query['add']}".strip()
        del query["add"]
    if "show" in query:
        query["upcard"] = request.GET["show"]
        del query["show"]
    return f"{request.path}?{query.urlencode()}"


def _advise(matchup: Matchup, rules: Rules) -> dict[str, Any]:
    hand, upcard = matchup.hand, matchup.upcard.value
    move, odds = chart_for(rules).move(hand, upcard), odds_for(rules).of(hand, upcard)
    best = max(odds, key=odds.__getitem__)
    cell = Cell(row_of(hand, odds), upcard)
    has_choice = len(odds) > 1
    return {
        "matchup": matchup,
        "move": move,
        "odds": odds,
        "best": best,
        "gain": odds[best] - odds[move],
        "cell": cell if has_choice else None,
        "is_printed": cell.row in PRINTED_ROWS,
    }
