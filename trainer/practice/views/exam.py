"""Exams that users set for themselves."""

from datetime import datetime
from random import Random
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from trainer.accounts.models import User
from trainer.accounts.visitors import VisitorRequest
from trainer.charts.choice import chosen_rules
from trainer.learning.exams import exam_plan
from trainer.practice import drills
from trainer.practice.drill_page import DrillPage
from trainer.practice.forms import ExamForm
from trainer.practice.models import Drill, Learner
from trainer.practice.recording import locked, release
from trainer.practice.report import report
from trainer.skills.focus import Focus

_PAST_EXAMS_SHOWN = 10


def _exams(user: User | None) -> QuerySet[Drill]:
    return Drill.objects.filter(user=user, kind=Drill.Kind.EXAM, assigned=False)


@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: VisitorRequest) -> HttpResponse:
    rules = chosen_rules(request)
    form = ExamForm(request.POST if request.method == "POST" else None, rules=rules)
    if form.is_valid():
        focus = form.cleaned_data["categories"]
        plan = exam_plan(rules, focus, form.cleaned_data["hands"], Random())
        with locked(request.visitor.keep()) as learner:
            # One at a time, so that a double submit starts one exam.
            exam = _exams(learner.user).filter(finished=None).first() or drills.start(
                learner=learner,
                rules=rules,
                focus=focus,
                plan=plan,
                seconds_per_hand=form.cleaned_data["seconds"],
                now=timezone.now(),
            )
        return redirect("practice:exam", exam.pk)

    exams = _exams(request.visitor.user)
    # A new guest gets an id now, so that a double submit makes one guest.
    request.visitor.key  # noqa: B018
    past = exams.exclude(finished=None).order_by("-pk")[:_PAST_EXAMS_SHOWN]
    context = {
        "form": form,
        "rules": rules,
        "open": exams.filter(finished=None).first(),
        "past": [
            (exam, Focus.parse(exam.focus), exam.user.day_of(exam.started))
            for exam in past.select_related("user")
        ],
    }
    return render(request, "practice/exam_setup.html", context)


class OwnExam(DrillPage):
    title = "Exam"
    title_url = "/exam/"

    def context(self, learner: Learner, drill: Drill) -> dict[str, Any]:
        return {"hint": "Your answers are marked at the end."}

    def taken(self, result: drills.Result, now: datetime) -> None:
        if result.drill.finished:
            release(learner=result.learner, drill=result.drill)

    def ended(self, drill: Drill) -> HttpResponse:
        if self.request.method == "POST":
            return redirect(self.url)
        context = {"drill": drill, "focus": Focus.parse(drill.focus), "report": report(drill)}
        return render(self.request, "practice/exam_report.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def exam(request: VisitorRequest, drill_id: int) -> HttpResponse:
    return OwnExam(request, get_object_or_404(_exams(request.visitor.user), pk=drill_id)).respond()


@require_POST
def end(request: VisitorRequest, drill_id: int) -> HttpResponse:
    drill = get_object_or_404(_exams(request.visitor.user), pk=drill_id)
    with locked(request.visitor.keep()) as learner:
        drill.refresh_from_db()
        drills.finish(drill=drill, now=timezone.now())
        release(learner=learner, drill=drill)
    return redirect("practice:exam", drill.pk)
