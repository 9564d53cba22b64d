"""Taking the grades to a spreadsheet, Canvas or Moodle."""

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from trainer.accounts.visitors import VisitorRequest
from trainer.classes import exports, standings
from trainer.classes.forms.exports import ExportForm
from trainer.classes.models import Classroom
from trainer.classes.views.rights import for_teachers
from trainer.classes.views.sections import by_section
from trainer.ui.spreadsheets import csv_download


@for_teachers
@require_safe
def export(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    return _page(request, classroom, ExportForm(None, list(classroom.assignments.all())))


def _page(request: VisitorRequest, classroom: Classroom, form: ExportForm) -> HttpResponse:
    sections = by_section(request, classroom)
    students = sections.students
    table = standings.work_table(students, form.assignments, timezone.now())
    rows = [
        (*row, sum(not works[place].standing.is_finished for works in table))
        for place, row in enumerate(form.rows())
    ]
    field = exports.moodle_identifier(students)
    context = {
        "classroom": classroom,
        "form": form,
        "rows": rows,
        "has_unfinished": any(unfinished for *_, unfinished in rows),
        "sections": sections,
        "size": len(students),
        "moodle_identifier": exports.IDENTIFIERS[field],
        "not_in_moodle": sum(not getattr(student, field) for student in students),
        "not_in_canvas": sum(not (s.canvas_id or s.id_number or s.username) for s in students),
    }
    return render(request, "classes/export.html", context, status=400 if form.errors else 200)


@for_teachers
@require_safe
def download(request: VisitorRequest, classroom: Classroom, shape: str) -> HttpResponseBase:
    """With no choices, it gives every assignment out of 100 and leaves unfinished work blank."""
    if shape not in exports.SHAPES:
        raise Http404
    assignments = list(classroom.assignments.all())
    scale = exports.Scale(dict.fromkeys(assignments, exports.POINTS))
    if "missing" in request.GET:
        form = ExportForm(request.GET, assignments)
        if not form.is_valid():
            return _page(request, classroom, form)
        scale = form.scale
    sections = by_section(request, classroom)
    rows = standings.work_table(sections.students, list(scale.points), timezone.now())
    table = list(zip(sections.students, rows, strict=True))
    is_plain = shape == "plain"
    name = f"{classroom.name} {sections.chosen} {'grades' if is_plain else shape}"
    return csv_download(name, exports.SHAPES[shape](table, scale), bom=is_plain)
