"""A teacher's pages for assignments."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from trainer.accounts.views import posted
from trainer.accounts.visitors import VisitorRequest, user_of
from trainer.charts.choice import chosen_rules
from trainer.charts.lookups import load_rules
from trainer.classes import attempts, standings, teaching
from trainer.classes.forms.assignments import AssignmentForm, ExtensionForm
from trainer.classes.models import Assignment, Classroom, Enrolment, Extension
from trainer.classes.views.rights import for_teachers, require_active
from trainer.practice import drills
from trainer.practice.models import Drill
from trainer.practice.recording import locked
from trainer.skills.focus import EVERYTHING
from trainer.ui.addresses import drill_url


@for_teachers
@require_safe
def index(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    finishers = Count("attempts__student", filter=Q(attempts__is_finished=True), distinct=True)
    assignments = classroom.assignments.annotate(finished=finishers).order_by("-pk")
    context = {
        "classroom": classroom,
        "assignments": [(each, each.has_opened(timezone.now())) for each in assignments],
        "size": classroom.students.count(),
    }
    return render(request, "classes/assignments.html", context)


@for_teachers
def new(request: VisitorRequest, classroom: Classroom, kind: str) -> HttpResponse:
    if kind not in Assignment.Kind.values:
        raise Http404
    last = classroom.assignments.last()
    rules = last.rules if last else chosen_rules(request).key
    draft = Assignment(classroom=classroom, kind=kind, rules=rules, focus=EVERYTHING.key, hands=30)
    draft.target = 80 if draft.is_exam else None
    return _create(request, draft)


@for_teachers
def copy(request: VisitorRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    """The form for a new assignment in this class, filled in from one of any of the user's."""
    theirs = Assignment.objects.filter(classroom__teachers=user_of(request))
    source = get_object_or_404(theirs, pk=assignment_id)
    copied = {name: getattr(source, name) for name in (*teaching.GRADED, *teaching.UNGRADED)}
    for name in ("opens", "due"):
        if copied[name] and copied[name] < timezone.now():
            copied[name] = None
    return _create(request, Assignment(classroom=classroom, kind=source.kind, **copied))


def _create(request: VisitorRequest, draft: Assignment) -> HttpResponse:
    require_active(draft.classroom)
    form = AssignmentForm(posted(request), draft)
    if form.is_valid():
        if draft.due and draft.due < timezone.now():
            messages.warning(request, "Its due time has passed, so all work on it will be late.")
        return redirect(teaching.create_assignment(draft))
    context = {"classroom": draft.classroom, "assignment": draft, "form": form}
    return render(request, "classes/assignment_form.html", context)


@for_teachers
def edit(request: VisitorRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = get_object_or_404(classroom.assignments, pk=assignment_id)
    form = AssignmentForm(posted(request), assignment)
    if not form.is_valid():
        context = {"classroom": classroom, "assignment": assignment, "form": form}
        return render(request, "classes/assignment_form.html", context)
    is_whole = teaching.change_assignment(assignment, now=timezone.now())
    # The form was opened before the first student began.
    if not is_whole or (form.is_locked and "hands" in request.POST):
        messages.warning(
            request, "A student has begun, so changes that could alter grades were not saved."
        )
    else:
        messages.success(request, "Your changes are saved.")
    return redirect(assignment)


@for_teachers
@require_safe
def detail(request: VisitorRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = get_object_or_404(classroom.assignments, pk=assignment_id)
    rows = standings.work_table(standings.students_of(classroom), [assignment], timezone.now())
    works = [work for [work] in rows]
    finished = [standing for work in works if (standing := work.standing).is_finished]
    context = {
        "classroom": classroom,
        "assignment": assignment,
        "works": works,
        "finished": len(finished),
        "right": sum(standing.right for standing in finished),
        "out_of": sum(standing.out_of for standing in finished),
        "passed": sum(not standing.is_below_mark for standing in finished),
        "under_way": sum(bool(work.open_attempt) for work in works),
        "has_hidden_answers": not assignment.answers_shown
        and assignment.attempts.filter(is_finished=True, drill__exam__answers_hidden=True).exists(),
        "classes": user_of(request).taught_classes.filter(is_archived=False).order_by("name"),
    }
    return render(request, "classes/assignment.html", context)


@for_teachers
def preview(request: VisitorRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    """The page that a student gets. Starting from it plays the hands as the teacher's own."""
    assignment, now = get_object_or_404(classroom.assignments, pk=assignment_id), timezone.now()
    rules = load_rules(assignment.rules)
    if request.method != "POST":
        opened = max(now, assignment.opens or now)
        work = standings.Work(assignment, Enrolment(classroom=classroom), (), None, opened)
        context = {
            "classroom": classroom,
            "assignment": assignment,
            "work": work,
            "situations": attempts.plan_of(assignment),
        }
        return render(request, "classes/preview.html", context)
    if not assignment.is_exam:
        return redirect(drill_url(assignment.rules, assignment.focus))
    with locked(user_of(request)) as learner:
        own = learner.user.drills.filter(kind=Drill.Kind.EXAM, assigned=False, finished=None)
        plan = sorted(assignment.plan.split())
        exam = next((each for each in own if sorted(each.exam.plan.split()) == plan), None)
        exam = exam or drills.start(
            learner=learner,
            rules=rules,
            focus=assignment.covers,
            plan=attempts.shuffled_plan(assignment),
            seconds_per_hand=assignment.seconds_per_hand,
            now=now,
        )
    return redirect("practice:exam", exam.pk)


@for_teachers
@require_POST
def collect(request: VisitorRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    exams = classroom.assignments.filter(kind=Assignment.Kind.EXAM)
    exam = get_object_or_404(exams, pk=assignment_id)
    attempts.collect(exam, now=timezone.now())
    messages.success(request, "Every open attempt is handed in.")
    return redirect(exam)


@for_teachers
@require_POST
def show_answers(request: VisitorRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    exams = classroom.assignments.filter(kind=Assignment.Kind.EXAM)
    exam = get_object_or_404(exams, pk=assignment_id)
    exam.answers_shown = True
    exam.save(update_fields=["answers_shown"])
    attempts.release_for_class(exam, now=timezone.now())
    messages.success(request, "Students who have finished can now see the answers.")
    return redirect(exam)


@for_teachers
def extend(
    request: VisitorRequest, classroom: Classroom, assignment_id: int, student_id: int
) -> HttpResponse:
    assignment = get_object_or_404(classroom.assignments, pk=assignment_id)
    student = get_object_or_404(classroom.students, pk=student_id)
    work = standings.work_of(student, assignment, timezone.now())
    extension = work.extension or Extension(assignment=assignment, student=student)
    form = ExtensionForm(posted(request), extension)
    if form.is_valid():
        attempts.extend(extension, now=work.now)
        messages.success(request, f"Saved for {student.name}.")
        return redirect(assignment)
    context = {"classroom": classroom, "assignment": assignment, "work": work, "form": form}
    return render(request, "classes/extend.html", context)


@for_teachers
def delete(request: VisitorRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = classroom.assignments.filter(pk=assignment_id).first()
    if request.method == "POST":
        if assignment:
            teaching.delete_assignment(assignment, now=timezone.now())
            messages.success(request, f"{assignment.title} is deleted.")
        return redirect("classes:assignments", classroom.pk)
    if assignment is None:
        raise Http404
    context = {"classroom": classroom, "assignment": assignment}
    return render(request, "classes/delete_assignment.html", context)
