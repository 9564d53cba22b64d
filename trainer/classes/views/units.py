"""Setting a ready-made unit."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from trainer.accounts.views import posted
from trainer.accounts.visitors import VisitorRequest
from trainer.charts.choice import chosen_rules
from trainer.classes.forms.units import UnitForm
from trainer.classes.models import Classroom
from trainer.classes.units import UNITS, assign
from trainer.classes.views.rights import for_teachers, require_active


@for_teachers
def units(request: VisitorRequest, classroom: Classroom) -> HttpResponse:
    require_active(classroom)
    form, rules = UnitForm(posted(request)), chosen_rules(request)
    if form.is_valid():
        assign(classroom=classroom, rules=rules, **form.cleaned_data)
        unit = UNITS[form.cleaned_data["name"]]
        messages.success(request, f"{unit.title} is assigned, in {len(unit.steps)} parts.")
        return redirect(classroom)
    context = {"classroom": classroom, "form": form, "rules": rules, "units": UNITS.items()}
    return render(request, "classes/units.html", context)
