"""The game for a beginner."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from trainer.accounts.visitors import VisitorRequest
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.charts.choice import chosen_rules
from trainer.charts.costs import added_edges, rule_costs
from trainer.ui.htmx import render_part


@require_safe
def guide(request: VisitorRequest) -> HttpResponse:
    rules, job = chosen_rules(request), added_edges()
    added = job.result() if job.done() else {}
    context = {"rules": rules, "usual": DEFAULT_RULES, "costs": rule_costs(added), "ready": added}
    return render_part(request, "charts/guide.html", "costs", context)
