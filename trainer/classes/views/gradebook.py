"""Seeing the class: the gradebook, what is missed most, and the exports."""

from datetime import timedelta
from hashlib import sha256

from django.contrib import messages
from django.db.models import Sum
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from trainer.accounts.visitors import VisitorRequest
from trainer.classes import exports, standings, teaching
from trainer.classes.forms.classes import OnceForm
from trainer.classes.insights import LEGEND, Insights, focus_on
from trainer.classes.models import Assignment, Classroom, ClassTally
from trainer.classes.templatetags.classes import gradebook_rows
from trainer.classes.views.rights import for_teachers, require_active
from trainer.ui.htmx import is_htmx, render_part
from trainer.ui.spreadsheets import csv_download

REVIEW_HANDS = 30
REVIEW_TIME = timedelta(days=7)


def _table(classroom: Classroom, order: str) -> tuple[exports.Table, list[Assignment]]:
    students = standings.students_of(classroom)
    assignments = list(classroom.assignments.order_by(order))
    rows = standings.work_table(students, assignments, timezone.now())
    return list(zip(students, rows, strict=True)), assignments


@for_teachers
@require_safe
def gradebook(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    # Newest first, so that today's work is in view without scrolling.
    table, assignments = _table(classroom, "-pk")
    marks = [(student, [work.standing for work in works]) for student, works in table]
    rows = gradebook_rows(marks)
    version = sha256(repr([rows, [(a.title, a.due) for a in assignments]]).encode()).hexdigest()
    # Left alone, the page keeps the teacher's selection and a screen reader's place.
    if is_htmx(request) and request.GET.get("seen") == version:
        return HttpResponse(status=204)
    if is_htmx(request) and ("first-steps" in request.GET or not (table and assignments)):
        return HttpResponseClientRefresh()
    context = {
        "classroom": classroom,
        "size": len(table),
        "rows": rows,
        "version": version,
        "columns": [
            (assignment, sum(row[place].is_finished for _, row in marks))
            for place, assignment in enumerate(assignments)
        ],
    }
    return render_part(request, "classes/gradebook.html", "grades", context)


def _chosen(request: VisitorRequest, classroom: Classroom) -> Assignment | None:
    chosen = request.GET.get("assignment", "")
    if not chosen:
        return None
    if not (chosen.isascii() and chosen.isdigit() and len(chosen) < 18):
        raise Http404
    return get_object_or_404(classroom.assignments, pk=chosen)


@for_teachers
@require_safe
def insights(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    chosen, assignments = _chosen(request, classroom), list(classroom.assignments.all())
    context = {
        "classroom": classroom,
        "assignments": assignments,
        "chosen": chosen,
        "insights": Insights.of_class([chosen] if chosen else assignments),
        "legend": LEGEND,
        "form": OnceForm(),
    }
    return render(request, "classes/insights.html", context)


@for_teachers
@require_POST
def assign_missed(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    require_active(classroom)
    chosen, form = _chosen(request, classroom), OnceForm(request.POST)
    assignments = [chosen] if chosen else list(classroom.assignments.all())
    misses = Insights.of_class(assignments).most_missed()
    if not misses or not form.is_valid():
        return redirect("classes:insights", classroom.pk)
    # Where assignments differ in their rules: those under which most of these were missed.
    rules = (
        ClassTally.objects.filter(
            assignment__in=assignments,
            correct=False,
            situation_key__in=[miss.situation.key for miss in misses],
        )
        .values_list("assignment__rules")
        .annotate(times=Sum("count"))
        .order_by("-times", "assignment__rules")[0][0]
    )
    today = timezone.localtime()
    draft = Assignment(
        classroom=classroom,
        kind=Assignment.Kind.PRACTICE,
        title=f"Most missed, {today.day} {today:%b}",
        instructions="These are the hands that the class has missed most.",
        due=today.replace(hour=23, minute=59, second=0, microsecond=0) + REVIEW_TIME,
        rules=rules,
        focus=focus_on(misses).key,
        hands=REVIEW_HANDS,
        form_id=form.cleaned_data["form_id"],
    )
    messages.success(request, "It is assigned, and due in a week. Edit it to change that.")
    return redirect(teaching.create_assignment(draft))


@for_teachers
@require_safe
def export(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    students = list(classroom.students.all())
    field = exports.moodle_identifier(students)
    context = {
        "classroom": classroom,
        "size": len(students),
        "moodle_identifier": exports.IDENTIFIERS[field],
        "not_in_moodle": sum(not getattr(student, field) for student in students),
        "not_in_canvas": sum(not (s.canvas_id or s.id_number or s.username) for s in students),
    }
    return render(request, "classes/export.html", context)


@for_teachers
@require_safe
def download(request: VisitorRequest, classroom: Classroom, shape: str) -> StreamingHttpResponse:
    if shape not in exports.SHAPES:
        raise Http404
    is_plain = shape == "plain"
    name = f"{classroom.name} {'grades' if is_plain else shape}"
    return csv_download(name, exports.SHAPES[shape](*_table(classroom, "pk")), bom=is_plain)
