"""A teacher's pages for students: the list, one student, login cards and the projector."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from trainer.accounts.views import posted
from trainer.accounts.visitors import VisitorRequest
from trainer.classes import cards, codes, standings, teaching
from trainer.classes.forms.classes import StudentForm
from trainer.classes.insights import Insights, concerns
from trainer.classes.models import Classroom, Enrolment
from trainer.classes.views.rights import for_teachers, require_active
from trainer.hosting.addresses import is_shareable, shareable_url
from trainer.practice.models import Decision
from trainer.ui.htmx import render_part
from trainer.ui.problems import Problem

MISTAKES_PER_PAGE = 25
# Drawing a QR code takes a few milliseconds.
CARDS_PER_PAGE = 100
ARRIVALS_SHOWN = 40
CONCERNS_SHOWN = 6


@for_teachers
@require_safe
def index(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    now = timezone.now()
    students = standings.students_of(classroom)
    worrying = concerns(standings.work_table(students, list(classroom.assignments.all()), now))
    context = {
        "classroom": classroom,
        "students": [(student, cards.waiting_code(student, now)) for student in students],
        "has_class_accounts": any(student.is_class_account for student in students),
        "concerns": [
            (concern, Insights.of_student(concern.student).most_missed()[:3])
            for concern in worrying[:CONCERNS_SHOWN]
        ],
        "more_concerns": len(worrying[CONCERNS_SHOWN:]),
    }
    return render(request, "classes/students.html", context)


@for_teachers
@require_safe
def detail(request: VisitorRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student, now = get_object_or_404(classroom.students, pk=student_id), timezone.now()
    assignments = list(classroom.assignments.all())
    mistakes = Decision.objects.mistakes().filter(drill__attempt__student=student)
    mistakes = mistakes.select_related("drill__attempt__assignment").order_by("-pk")
    context = {
        "classroom": classroom,
        "student": student,
        "works": standings.work_table([student], assignments, now)[0],
        "insights": Insights.of_student(student),
        "mistakes": Paginator(mistakes, MISTAKES_PER_PAGE).get_page(request.GET.get("page")),
        "no_code": cards.refusal(student),
        "has_code": bool(cards.waiting_code(student, now)),
    }
    return render(request, "classes/student.html", context)


@for_teachers
def edit(request: VisitorRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = get_object_or_404(classroom.students, pk=student_id)
    form = StudentForm(posted(request), instance=student)
    if form.is_valid():
        return redirect(form.save())
    context = {"classroom": classroom, "student": student, "form": form}
    return render(request, "classes/student_form.html", context)


@for_teachers
def remove(request: VisitorRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = classroom.students.filter(pk=student_id).first()
    if request.method == "POST":
        if student:
            teaching.remove_student(student, now=timezone.now())
            messages.success(request, f"{student.name} is no longer in the class.")
        return redirect("classes:students", classroom.pk)
    if student is None:
        raise Http404
    context = {"classroom": classroom, "student": student}
    return render(request, "classes/remove_student.html", context)


@for_teachers
def card(request: VisitorRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    """One student's card. A post gives them a new code."""
    student = get_object_or_404(classroom.students, pk=student_id)
    if reason := cards.refusal(student):
        raise Problem("There is no code for this student", reason, status=403)
    if request.method == "POST":
        cards.issue([student], timezone.now())
        return redirect(request.path)
    return _sheet(request, classroom, [student], {"student": student})


@for_teachers
def all_cards(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    """Every unused card. A post gives a code to each student with neither one nor a password."""
    students, now = standings.students_of(classroom), timezone.now()
    stranded = [
        student
        for student in students
        if student.is_class_account
        and not (student.user.has_usable_password() or cards.waiting_code(student, now))
    ]
    if request.method == "POST":
        cards.issue([student for student in stranded if not cards.refusal(student)], now)
        return redirect(request.path)
    return _sheet(request, classroom, students, {"stranded": len(stranded)})


def _sheet(
    request: VisitorRequest, classroom: Classroom, students: list[Enrolment], extra: dict[str, Any]
) -> HttpResponse:
    now = timezone.now()
    waiting = [(each, code) for each in students if (code := cards.waiting_code(each, now))]
    page = Paginator(waiting, CARDS_PER_PAGE).get_page(request.GET.get("page"))
    address = shareable_url(request, reverse("classes:card"))
    context = {
        "classroom": classroom,
        "page": page,
        "cards": [(student, code, f"{address}{code}/") for student, code in page],
        "address": address,
        "is_shareable": is_shareable(address),
    }
    return render(request, "classes/cards.html", context | extra)


@for_teachers
@require_safe
def invite(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    address = shareable_url(request, reverse("classes:enter_code"))
    joined = classroom.students.filter(is_class_account=False).order_by("-pk")
    context = {
        "classroom": classroom,
        "address": address,
        "link": f"{address}{codes.ticket(classroom.code)}/",
        "is_shareable": is_shareable(address),
        "size": classroom.students.count(),
        "arrivals": joined.values_list("name", flat=True)[:ARRIVALS_SHOWN],
    }
    return render_part(request, "classes/invite.html", "arrivals", context)


@for_teachers
@require_POST
def change_code(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    require_active(classroom)
    this = Classroom.objects.filter(pk=classroom.pk)
    match request.POST.get("change"):
        case "replace":
            this.update(code=codes.new_class_code(), is_joinable=True)
        case "open" | "close" as change:
            this.update(is_joinable=change == "open")
    return redirect("classes:invite", classroom.pk)
