"""A student's pages for an assignment."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from trainer.accounts.entering import next_path
from trainer.accounts.visitors import VisitorRequest, user_of
from trainer.charts.lookups import load_rules
from trainer.classes import attempts, standings
from trainer.classes.models import Assignment, Attempt
from trainer.practice.drill_page import DrillPage
from trainer.practice.models import Drill, Learner
from trainer.practice.report import report


def _work(request: VisitorRequest, assignment_id: int) -> standings.Work:
    user = user_of(request)
    theirs = Assignment.objects.filter(classroom__students__user=user)
    assignment = get_object_or_404(theirs.select_related("classroom"), pk=assignment_id)
    student = get_object_or_404(user.enrolments, classroom=assignment.classroom)
    return standings.work_of(student, assignment, timezone.now())


def _attempts(request: VisitorRequest) -> QuerySet[Attempt]:
    return Attempt.objects.filter(student__user=user_of(request))


@login_required
@require_safe
def work(request: VisitorRequest, assignment_id: int) -> HttpResponse:
    work = _work(request, assignment_id)
    assignment = work.assignment
    context = {"work": work, "assignment": assignment, "classroom": assignment.classroom}
    if work.attempts and not (assignment.is_exam and work.open_attempt):
        load_rules(assignment.rules)
        latest = Drill.objects.get(attempt=work.attempts[-1].pk)
        if latest.as_exam and latest.as_exam.answers_hidden:
            context["is_hidden"] = True
        else:
            context["report"] = report(latest)
    return render(request, "classes/work.html", context)


@login_required
@require_POST
def start(request: VisitorRequest, assignment_id: int, number: int) -> HttpResponse:
    work = _work(request, assignment_id)
    attempt_id = attempts.start(
        student=work.student, assignment=work.assignment, number=number, now=work.now
    )
    if attempt_id is None:
        return redirect("classes:work", assignment_id)
    return redirect("classes:play", attempt_id)


class WorkPage(attempts.AssignedWork, DrillPage):
    def __init__(self, request: VisitorRequest, attempt: Attempt) -> None:
        assignment = attempt.assignment
        drill = Drill(pk=attempt.drill_id, rules=assignment.rules, focus=assignment.focus)
        super().__init__(request, drill)
        self.attempt, self.title = attempt, assignment.title
        self.title_url = reverse("classes:work", args=[assignment.pk])

    def context(self, learner: Learner, drill: Drill) -> dict[str, Any]:
        attempt, assignment, hint = self.attempt, self.attempt.assignment, ""
        if assignment.is_exam:
            hint = "You get your score at the end."
        elif assignment.target:
            hint = f"Goal: {assignment.needed} right in your latest {assignment.scored_hands}."
            hint += f" You have {attempt.right}." if attempt.answered else ""
        # Practice with a goal runs on past its number of hands.
        length = max(assignment.hands, drill.answered + (not drill.correcting))
        return {"hint": hint, "length": length}

    def ended(self, drill: Drill) -> HttpResponse:
        if self.request.method == "POST":
            attempts.release_allowed(user_of(self.request), now=timezone.now())
        return redirect(self.title_url)


@login_required
def play(request: VisitorRequest, attempt_id: int) -> HttpResponse:
    theirs = _attempts(request).select_related("assignment__classroom")
    page = WorkPage(request, get_object_or_404(theirs, pk=attempt_id))
    if page.attempt.assignment.classroom.is_archived:
        return redirect(page.title_url)
    return page.respond()


@login_required
@require_POST
def hand_in(request: VisitorRequest, attempt_id: int) -> HttpResponse:
    attempt, now = get_object_or_404(_attempts(request), pk=attempt_id), timezone.now()
    attempts.hand_in(Attempt.objects.filter(pk=attempt.pk), now=now)
    attempts.release_allowed(user_of(request), now=now)
    return redirect("classes:work", attempt.assignment_id)


@login_required
@require_POST
def give_up_retakes(request: VisitorRequest, assignment_id: int) -> HttpResponse:
    work = _work(request, assignment_id)
    attempts.give_up_retakes(student=work.student, assignment=work.assignment, now=work.now)
    return redirect("classes:work", assignment_id)


@login_required
@require_POST
def see_answers(request: VisitorRequest) -> HttpResponse:
    """Time alone can allow an exam's answers, but only a post can add them to progress."""
    attempts.release_allowed(user_of(request), now=timezone.now())
    return redirect(next_path(request, reverse("classes:home")))
