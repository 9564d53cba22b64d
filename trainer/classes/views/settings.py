"""A class's name, its teachers, and its end."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from trainer.accounts.views import posted
from trainer.accounts.visitors import VisitorRequest
from trainer.classes import teaching
from trainer.classes.forms.classes import ClassForm, DeleteClassForm, TeacherForm
from trainer.classes.models import Classroom
from trainer.classes.views.rights import for_teachers, require_owner


@for_teachers
def settings(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    is_adding = "username" in request.POST
    details = ClassForm(
        request.POST if request.method == "POST" and not is_adding else None,
        initial={"name": classroom.name, "time_zone": classroom.time_zone},
    )
    teacher = TeacherForm(classroom, request.POST if is_adding else None)
    if details.is_valid():
        Classroom.objects.filter(pk=classroom.pk).update(**details.cleaned_data)
        messages.success(request, "Your changes are saved.")
        if "time_zone" in details.changed_data and classroom.assignments.exclude(
            opens=None, due=None
        ):
            messages.warning(
                request,
                "Opening and due times have not moved, so they read differently on the new "
                "clock. Edit any that should move.",
            )
        return redirect(request.path)
    if teacher.is_valid():
        classroom.teachers.add(added := teacher.cleaned_data["username"])
        messages.success(request, f"{added.username} now teaches this class too.")
        return redirect(request.path)
    context = {
        "classroom": classroom,
        "details": details,
        "teacher_form": teacher,
        "teachers": classroom.teachers.order_by("username"),
        "is_owner": classroom.owner_id == request.user.pk,
    }
    return render(request, "classes/settings.html", context)


@for_teachers
@require_POST
def change_teacher(request: VisitorRequest, classroom: Classroom, teacher_id: int) -> HttpResponse:
    """Remove a co-teacher, or hand the class over. The owner always stays one of the teachers."""
    change = request.POST.get("change")
    is_leaving = change == "remove" and teacher_id == request.user.pk
    with transaction.atomic():
        classroom.lock()
        classroom.refresh_from_db()
        teacher = classroom.teachers.exclude(pk=classroom.owner_id).filter(pk=teacher_id).first()
        if teacher and not is_leaving:
            require_owner(request, classroom)
        if teacher and change == "remove":
            classroom.teachers.remove(teacher)
            messages.success(request, f"{teacher.username} no longer teaches {classroom.name}.")
            if is_leaving:
                return redirect("classes:home")
        elif teacher and change == "hand-over":
            classroom.owner = teacher
            classroom.save(update_fields=["owner"])
            messages.success(request, f"{teacher.username} now owns this class.")
    return redirect("classes:settings", classroom.pk)


@for_teachers
def archive(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    if request.method != "POST":
        return render(request, "classes/archive.html", {"classroom": classroom})
    teaching.archive(classroom, now=timezone.now())
    return redirect(classroom)


@for_teachers
@require_POST
def restore(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    Classroom.objects.filter(pk=classroom.pk).update(is_archived=False)
    messages.success(request, "The class is restored.")
    return redirect(classroom)


@for_teachers
def delete(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    require_owner(request, classroom)
    form = DeleteClassForm(classroom, posted(request))
    if not form.is_valid():
        return render(request, "classes/delete.html", {"classroom": classroom, "form": form})
    teaching.delete_class(classroom, now=timezone.now())
    messages.success(request, f"{classroom.name} is deleted.")
    return redirect("classes:home")
