"""Setting up an exam."""

from typing import Any

from django import forms

from trainer.blackjack.rules import Rules
from trainer.skills.focus import EVERYTHING, Focus
from trainer.skills.strategy.dealing import why_empty
from trainer.skills.strategy.situations import ChartCategory

MOST_EXAM_HANDS = 200
SECONDS_PER_HAND = (2, 120)


class ExamForm(forms.Form):
    hands = forms.IntegerField(
        label="Number of hands", initial=30, min_value=1, max_value=MOST_EXAM_HANDS
    )
    seconds = forms.IntegerField(
        label="Seconds per hand",
        required=False,
        min_value=SECONDS_PER_HAND[0],
        max_value=SECONDS_PER_HAND[1],
        help_text="Leave it empty for no limit. A hand that runs out of time is wrong.",
    )
    categories = forms.TypedMultipleChoiceField(
        label="What it covers",
        required=False,
        choices=[(category.value, category.label) for category in ChartCategory],
        coerce=ChartCategory,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick nothing to cover everything.",
    )

    def __init__(self, *args: Any, rules: Rules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules

    def clean_categories(self) -> Focus:
        chosen = self.cleaned_data["categories"]
        focus = Focus.of_categories(chosen) if chosen else EVERYTHING
        if reason := why_empty(self.rules, focus):
            raise forms.ValidationError(reason)
        return focus
