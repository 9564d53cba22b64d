"""Exams that users set for themselves."""

from random import Random

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from trainer.accounts.models import User
from trainer.accounts.visitors import VisitorRequest
from trainer.charts.choice import chosen_rules
from trainer.charts.lookups import load_rules
from trainer.practice import drills, stage
from trainer.practice.forms import ExamForm
from trainer.practice.models import Drill, Learner
from trainer.practice.recording import locked, release
from trainer.practice.report import report
from trainer.skills.focus import Focus
from trainer.skills.strategy.dealing import exam_plan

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


@require_http_methods(["GET", "HEAD", "POST"])
def exam(request: VisitorRequest, drill_id: int) -> HttpResponse:
    drill = get_object_or_404(_exams(request.visitor.user), pk=drill_id)
    load_rules(drill.rules)
    frame = stage.Frame(request.path, title="Exam", title_url=reverse("practice:exam_setup"))
    if request.method != "POST":
        if drill.finished:
            context = {"drill": drill, "focus": Focus.parse(drill.focus), "report": report(drill)}
            return render(request, "practice/exam_report.html", context)
        return stage.show(request, Learner.of(request.visitor.user), drill, frame)

    with locked(request.visitor.keep()) as learner:
        drill.refresh_from_db()
        outcome = drills.answer(
            learner=learner,
            drill=drill,
            turn=request.POST.get("turn", ""),
            move=request.POST.get("move", ""),
            now=timezone.now(),
        )
        if drill.finished:
            release(learner=learner, drill=drill)
            return redirect(frame.url)
    return stage.respond(request, learner, drill, frame, outcome)


@require_POST
def end(request: VisitorRequest, drill_id: int) -> HttpResponse:
    drill = get_object_or_404(_exams(request.visitor.user), pk=drill_id)
    load_rules(drill.rules)
    with locked(request.visitor.keep()) as learner:
        drill.refresh_from_db()
        drills.finish(drill=drill, now=timezone.now())
        release(learner=learner, drill=drill)
    return redirect("practice:exam", drill.pk)
