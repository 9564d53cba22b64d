"""The trip's date and the minutes a day."""

from datetime import date, timedelta
from typing import Any

from django import forms

from trainer.learning.plan import MOST_MINUTES

_FURTHEST = timedelta(days=730)


class GoalForm(forms.Form):
    trip = forms.DateField(
        label="Trip date",
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        help_text="Leave it empty if you have none.",
    )
    minutes = forms.IntegerField(label="Minutes a day", min_value=5, max_value=MOST_MINUTES)

    def __init__(self, *args: Any, today: date, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.today = today

    def clean_trip(self) -> date | None:
        trip: date | None = self.cleaned_data["trip"]
        if trip and not self.today <= trip <= self.today + _FURTHEST:
            raise forms.ValidationError("Choose a day from today to two years ahead.")
        return trip
