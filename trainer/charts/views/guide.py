"""The game for a beginner."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from trainer.accounts.visitors import VisitorRequest
from trainer.charts.choice import chosen_rules


@require_safe
def guide(request: VisitorRequest) -> HttpResponse:
    return render(request, "charts/guide.html", {"rules": chosen_rules(request)})
