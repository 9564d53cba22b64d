"""The drill, and its summary."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import replace_url

from trainer.accounts.models import User
from trainer.accounts.visitors import VisitorRequest
from trainer.blackjack.rules import Rules
from trainer.charts.choice import chosen_focus, chosen_rules, remember_choice
from trainer.learning.schedule import NothingToDeal
from trainer.practice import drills, stage
from trainer.practice.addresses import drill_url
from trainer.practice.models import Drill, Learner
from trainer.practice.recording import locked
from trainer.practice.report import report
from trainer.skills.focus import Focus
from trainer.skills.strategy.dealing import situations
from trainer.skills.strategy.situations import ChartCategory
from trainer.ui.htmx import is_htmx, render_part


@require_http_methods(["GET", "HEAD", "POST"])
def drill(request: VisitorRequest) -> HttpResponse:
    rules, focus, now = chosen_rules(request), chosen_focus(request), timezone.now()
    # Worked out here, and not under the write lock.
    situations(rules, focus)
    try:
        response = (_answer if request.method == "POST" else _show)(request, rules, focus, now)
    except NothingToDeal as reason:
        if finished := _posted_to_finished(request):
            return _conclude(request, finished)
        if request.method == "POST":
            return redirect(drill_url(rules.key, focus.key))
        context = {"reason": reason, **_picker(request, rules, focus)}
        return render(request, "practice/nothing.html", context)
    remember_choice(request, rules, focus)
    return response


def _show(request: VisitorRequest, rules: Rules, focus: Focus, now: datetime) -> HttpResponse:
    learner = Learner.of(request.visitor.user)
    current = _current(request, learner, rules, focus, now)
    return stage.show(request, learner, current, _frame(request, rules, focus))


def _answer(request: VisitorRequest, rules: Rules, focus: Focus, now: datetime) -> HttpResponse:
    turn, move = request.POST.get("turn", ""), request.POST.get("move", "")
    frame = _frame(request, rules, focus)
    if request.visitor.user is None:
        # Only an answer that counts makes a guest.
        learner = Learner.of(None)
        current = _current(request, learner, rules, focus, now)
        if refused := drills.refusal(learner=learner, drill=current, turn=turn, move=move, now=now):
            return stage.respond(request, learner, current, frame, drills.Outcome(refused))

    with locked(request.visitor.keep()) as learner:
        current = _current(request, learner, rules, focus, now)
        outcome = drills.answer(learner=learner, drill=current, turn=turn, move=move, now=now)
    if current.finished:
        return _conclude(request, current)
    if current.pk is None and (finished := _posted_to_finished(request)):
        return _conclude(request, finished)
    return stage.respond(request, learner, current, frame, outcome)


def _current(
    request: VisitorRequest, learner: Learner, rules: Rules, focus: Focus, now: datetime
) -> Drill:
    visitor = request.visitor
    return drills.current_drill(
        learner=learner, user=visitor.user, key=visitor.key, rules=rules, focus=focus, now=now
    )


def _posted_to_finished(request: VisitorRequest) -> Drill | None:
    """A last answer sent twice should lead to the summary both times."""
    number = request.POST.get("turn", "").partition(".")[0]
    if not (number.isascii() and number.isdigit() and len(number) < 18):
        return None
    return _finished(request.visitor.user).filter(pk=number).first()


def _finished(user: User | None) -> QuerySet[Drill]:
    return Drill.objects.filter(user=user, kind=Drill.Kind.DRILL, assigned=False).exclude(
        finished=None
    )


def _frame(request: VisitorRequest, rules: Rules, focus: Focus) -> stage.Frame:
    return stage.Frame(
        url=drill_url(rules.key, focus.key),
        title=focus.label,
        template="practice/drill.html",
        context={} if is_htmx(request) else _picker(request, rules, focus),
    )


def _picker(request: VisitorRequest, rules: Rules, focus: Focus) -> dict[str, Any]:
    return {
        "rules": rules,
        "focus": focus,
        "categories": [
            (category, bool(situations(rules, Focus.of_categories([category]))))
            for category in ChartCategory
        ],
        "totals_on": request.visitor.recall(stage.SHOW_TOTAL_COOKIE),
    }


def _conclude(request: VisitorRequest, finished: Drill) -> HttpResponse:
    url = reverse("practice:summary", args=[finished.pk])
    return replace_url(_summary(request, finished), url) if is_htmx(request) else redirect(url)


@require_safe
def summary(request: VisitorRequest, drill_id: int) -> HttpResponse:
    return _summary(request, get_object_or_404(_finished(request.visitor.user), pk=drill_id))


def _summary(request: VisitorRequest, finished: Drill) -> HttpResponse:
    context = {
        "drill": finished,
        "focus": Focus.parse(finished.focus),
        "report": report(finished),
        "last": stage.last_decision(finished),
    }
    return render_part(request, "practice/summary.html", "summary", context)


@require_POST
def totals(request: VisitorRequest) -> HttpResponse:
    if request.POST.get("show"):
        request.visitor.remember(stage.SHOW_TOTAL_COOKIE, "on")
    else:
        request.visitor.forget(stage.SHOW_TOTAL_COOKIE)
    return redirect(drill_url(chosen_rules(request).key, chosen_focus(request).key))
