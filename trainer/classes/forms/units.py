"""Choosing a ready-made unit, and when it is due."""

from datetime import datetime

from django import forms
from django.utils import timezone

from trainer.classes.forms.assignments import MomentField
from trainer.classes.forms.classes import OnceForm
from trainer.classes.units import UNITS


class UnitForm(OnceForm):
    name = forms.ChoiceField(choices=[(name, unit.title) for name, unit in UNITS.items()])
    first_due = MomentField("The first part is due", "Optional. Every part opens at once.")
    days_apart = forms.IntegerField(
        label="Days between parts", initial=2, min_value=0, max_value=60
    )

    def clean_first_due(self) -> datetime | None:
        due: datetime | None = self.cleaned_data["first_due"]
        if due and due < timezone.now():
            raise forms.ValidationError("That time has passed.")
        return due
