"""The progress page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from trainer.accounts.visitors import VisitorRequest
from trainer.charts.choice import chosen_rules
from trainer.practice.models import DayTally
from trainer.practice.progress.accuracy import scores


@require_safe
def progress(request: VisitorRequest) -> HttpResponse:
    days = DayTally.objects.filter(user=request.visitor.user)
    context = {"rules": chosen_rules(request), "scores": scores(days)}
    return render(request, "progress/progress.html", context)
