"""The move and the expected values for any hand."""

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
from trainer.strategy.explanation import explain
from trainer.strategy.rows import PRINTED_ROWS
from trainer.strategy.working import working
from trainer.ui.htmx import render_part

EXAMPLES = (("A,7", "9"), ("8,8", "A"), ("16", "7"), ("4,5,7", "10"))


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
    explanation, upcard = explain(matchup, rules), matchup.upcard.value
    values, row = explanation.values, explanation.row
    best = max(values, key=values.__getitem__)
    return {
        "matchup": matchup,
        "explanation": explanation,
        "best": best,
        "gain": values[best] - explanation.value,
        "cell": Cell(row, upcard) if row and explanation.rival else None,
        "is_printed": row in PRINTED_ROWS,
        "working": working(matchup.hand, upcard, rules),
    }
