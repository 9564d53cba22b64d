"""The bet, and the table's options."""

import re
from typing import Any

from django import forms

from trainer.blackjack.seats import MAX_SEATS
from trainer.counting.forms import PlanForm, choice
from trainer.strategy.counting.ramp import STEPS, Ramp
from trainer.table.counting import Counting

_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")


class BetField(forms.IntegerField):
    """A number of chips. The table decides whether it takes that many."""

    default_error_messages = {
        "required": "Type a bet, or pick some chips.",
        "invalid": "Bet a whole number of chips, such as 10.",
    }

    def to_python(self, value: Any) -> int | None:
        typed = (value or "").strip()
        return super().to_python(typed.replace(",", "") if _THOUSANDS.fullmatch(typed) else typed)


class OptionsForm(forms.Form):
    other_seats = forms.TypedChoiceField(
        label="Other players",
        coerce=int,
        choices=[(count, count or "None") for count in range(MAX_SEATS)],
        help_text="They play by the chart, and join or leave at the next deal.",
    )
    holds_coaching = forms.BooleanField(label="Hold coaching until the round ends", required=False)


class CountingForm(PlanForm):
    speed = forms.ChoiceField(
        label="Dealing",
        choices=[(each, each.capitalize()) for each in ("slow", "steady", "fast")],
        initial="steady",
    )
    other_seats = choice("Other players", {n: str(n or "None") for n in range(MAX_SEATS)}, 2)

    @staticmethod
    def fields_of(counting: Counting, other_seats: int) -> dict[str, object]:
        bets = {f"at{step}": Ramp.parse(counting.ramp).at(step) for step in STEPS}
        chosen = {name: getattr(counting, name) for name in ("penetration", "unit", "speed")}
        return bets | chosen | {"other_seats": other_seats}

    @property
    def counting(self) -> Counting:
        given = self.cleaned_data
        return Counting(given["penetration"], given["unit"], str(self.ramp), given["speed"])
