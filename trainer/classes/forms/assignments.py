"""Setting an assignment, and giving one student more time."""

from datetime import datetime
from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from trainer.blackjack.rules import Rules
from trainer.charts.forms import RulesForm
from trainer.charts.lookups import load_rules
from trainer.classes.forms.classes import LineField, OnceForm
from trainer.classes.models import Assignment, Extension
from trainer.classes.teaching import GRADED, UNGRADED
from trainer.practice.forms import (
    MOST_EXAM_HANDS,
    SECONDS_PER_HAND,
    categories_field,
    why_too_quick,
)
from trainer.practice.tallies import LONGEST_THOUGHT_MS
from trainer.skills.focus import Focus, FocusError, why_empty
from trainer.strategy.cells import CELLS, Cell
from trainer.strategy.chart import chart_for
from trainer.strategy.course import topics
from trainer.strategy.course_rules import Topic
from trainer.strategy.rows import PRINTED_ROWS, ROWS
from trainer.ui.grid import Checkbox, Grid, build_grid, play_square

MOST_PRACTICE_HANDS = 1000
MOST_ATTEMPTS = 10
YEARS = range(2000, 2101)
_HAND_FIELDS = ("categories", "cells", "lessons")
_ONLY_FOR = {
    Assignment.Kind.PRACTICE: ("latest",),
    Assignment.Kind.EXAM: ("attempts_allowed", "seconds_per_hand", "answers"),
}


class MomentField(forms.DateTimeField):
    """A time on the class's clock. Validate and render it inside `timezone.override`."""

    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            required=False,
            widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
            # Never Django's 03/04/2027, which is two different days to two teachers.
            input_formats=["%Y-%m-%d %H:%M"],
            error_messages={"invalid": "Write a date and a time, such as 2027-03-04 16:00."},
        )

    def to_python(self, value: Any) -> datetime | None:
        try:
            moment = super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise forms.ValidationError("The clocks change then. Choose another time.") from error
        if moment and moment.year not in YEARS:
            raise forms.ValidationError(f"Choose a year from {YEARS[0]} to {YEARS[-1]}.")
        return moment


def _number(label: str, least: int, most: int, help_text: str = "") -> forms.IntegerField:
    """One with help text may be left empty, and the help says what that means."""
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, help_text=help_text, required=not help_text
    )


class InstructionsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _terms(assignment: Assignment) -> dict[str, object]:
    return {name: getattr(assignment, name) for name in (*UNGRADED, *GRADED)}


class AssignmentForm(OnceForm, forms.ModelForm):  # type: ignore[type-arg]
    """Once it is valid, `.instance` holds all that was chosen, unsaved."""

    title = LineField(max_length=80)
    instructions = InstructionsField(
        label="Instructions (optional)",
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    opens = MomentField("Opens", "Leave it empty to open at once.")
    due = MomentField("Due", "Optional. Later work is marked late.")
    hands = _number("Number of hands", 1, MOST_PRACTICE_HANDS)
    target = _number(
        "Accuracy to reach (%)", 1, 100, "Optional. Students play on until they reach it."
    )
    latest = _number(
        "Over the latest (hands)", 1, MOST_PRACTICE_HANDS, "If empty, the number of hands."
    )
    pace = forms.DecimalField(
        label="Pace (seconds)",
        required=False,
        min_value=SECONDS_PER_HAND[0],
        max_value=LONGEST_THOUGHT_MS // 1000,
        decimal_places=1,
        help_text="Optional. A student’s median time for a hand must be this or less.",
    )
    attempts_allowed = _number("Attempts allowed", 1, MOST_ATTEMPTS)
    seconds_per_hand = _number("Seconds per hand", *SECONDS_PER_HAND, "If empty, no limit.")
    answers = forms.ChoiceField(
        label="Students see the answers",
        choices=Assignment.Answers.choices,
        widget=forms.RadioSelect,
        help_text="Until then they see only their score. Every attempt has the same situations.",
    )
    categories = categories_field("Categories")
    lessons = forms.TypedMultipleChoiceField(
        required=False,
        choices=[(topic.value, topic.label) for topic in Topic],
        coerce=Topic,
        widget=forms.CheckboxSelectMultiple,
        help_text="Students get a link to each. Practice on a single lesson shows the totals.",
    )
    cells = forms.TypedMultipleChoiceField(
        required=False, choices=[(cell.key, cell.label) for cell in CELLS], coerce=Cell.parse
    )
    # Of the saved terms, when the page was opened.
    version = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Assignment
        fields = [
            *("title", "instructions", "opens", "due", "hands", "target", "latest"),
            *("attempts_allowed", "seconds_per_hand", "pace", "answers"),
        ]

    def __init__(self, data: QueryDict | None, draft: Assignment) -> None:
        focus = draft.covers
        self._saved = _terms(draft)
        initial = {
            "version": sha256(repr(self._saved).encode()).hexdigest(),
            "categories": [each.name for each in focus.categories],
            "lessons": [topic.value for topic in focus.lessons],
            "cells": [cell.key for cell in focus.cells],
        }
        super().__init__(data, instance=draft, initial=initial)
        self.is_locked = bool(draft.pk) and draft.has_begun
        self.rules_form = RulesForm(data, rules=Rules.parse(draft.rules), prefix="rules")
        if draft.is_exam:
            self.fields["hands"] = _number("Number of hands", 1, MOST_EXAM_HANDS)
            self.fields["target"] = _number("Pass mark (%)", 1, 100)
        unused = {name for kind, names in _ONLY_FOR.items() if kind != draft.kind for name in names}
        if self.is_locked:
            unused |= {*GRADED, *_HAND_FIELDS}
        unused.add("form_id" if draft.pk else "version")
        self.fields = {name: field for name, field in self.fields.items() if name not in unused}

    def clean(self) -> None:
        chosen = self.cleaned_data
        opens, due = chosen.get("opens"), chosen.get("due")
        if opens and due and due <= opens:
            self.add_error("due", "It has to be due after it opens.")
        if self.is_locked and opens and opens > timezone.now():
            self.add_error("opens", "Students have begun, so it has opened already.")
        if chosen.get("answers") == Assignment.Answers.DUE and not due and "due" in chosen:
            self.add_error("due", "Students see the answers after the due time, so set one.")
        if latest := chosen.get("latest"):
            if latest > chosen.get("hands", latest):
                self.add_error("latest", "That is more than the number of hands.")
            elif all(name in chosen and not chosen[name] for name in ("target", "pace")):
                self.add_error("latest", "Set an accuracy to reach or a pace, or leave this empty.")
        pace, limit = chosen.get("pace"), chosen.get("seconds_per_hand")
        if pace and limit and pace >= limit:
            self.add_error("pace", "That is no quicker than the limit on each hand.")
        if "form_id" in chosen:
            self.instance.form_id = chosen["form_id"]
        if not self.is_locked:
            self._clean_rules_and_focus()
        for name in ("seconds_per_hand", "pace"):
            if reason := why_too_quick(self.instance.covers, chosen.get(name)):
                self.add_error(name, reason)

    def _clean_rules_and_focus(self) -> None:
        if not self.rules_form.is_valid():
            raise forms.ValidationError("Check the table’s rules, below.")
        categories, cells, lessons = (self.cleaned_data.get(name, []) for name in _HAND_FIELDS)
        # A review of what was missed may hold single situations, which the form cannot show.
        kept = () if set(_HAND_FIELDS) & set(self.changed_data) else self.instance.covers.situations
        try:
            focus = Focus.of(categories, cells, kept, lessons)
        except FocusError as error:
            self.add_error("categories", str(error))
            return
        rules = load_rules(self.rules_form.rules.key)
        if lacking := [topic.label for topic in focus.lessons if topic not in topics(rules)]:
            self.add_error("lessons", f"These rules have no lesson “{lacking[0]}”.")
        elif reason := why_empty(rules, focus):
            self.add_error("categories", reason)
        self.instance.rules, self.instance.focus = rules.key, focus.key

    def overwrites(self) -> list[str]:
        """The settings that it would change, if they were saved anew since its page was opened."""
        if self.cleaned_data["version"] in ("", self.initial["version"]):
            return []
        labels = {"rules": "Rules", "focus": "Hands"} | {field.name: field.label for field in self}
        terms = _terms(self.instance)
        return [str(labels[name]) for name in terms if terms[name] != self._saved[name]]

    def amount_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in GRADED if name in self.fields]

    def grid(self) -> Grid:
        chart = chart_for(load_rules(self.instance.rules))
        picked = set(self["cells"].value() or ())
        picked_rows = {cell.row for cell in CELLS if cell.key in picked}
        return build_grid(
            lambda cell: play_square(chart.play(*cell))._replace(
                checkbox=Checkbox("cells", cell.key, cell.key in picked)
            ),
            [row for row in ROWS if row in PRINTED_ROWS or row in picked_rows],
        )


class ExtensionForm(forms.ModelForm):  # type: ignore[type-arg]
    due = MomentField("Due for this student", "If empty, when it is due for the class.")
    seconds_per_hand = _number("Seconds per hand", 1, 600, "If empty, as for the class.")
    extra_attempts = _number("Extra attempts", 0, MOST_ATTEMPTS, "If empty, none.")

    class Meta:
        model = Extension
        fields = Extension.TERMS

    def __init__(self, data: QueryDict | None, extension: Extension) -> None:
        super().__init__(data, instance=extension)
        self.assignment = assignment = extension.assignment
        applies = (assignment.due, assignment.seconds_per_hand, assignment.is_exam)
        for name, is_used in zip(Extension.TERMS, applies, strict=True):
            if not is_used:
                del self.fields[name]

    def clean(self) -> None:
        for name in ("due", "seconds_per_hand"):
            given = self.cleaned_data.get(name)
            if given and given < getattr(self.assignment, name):
                self.add_error(name, "That is less time than the rest of the class has.")
