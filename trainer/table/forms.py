"""The bet, and the table's options."""

import re
from typing import Any

from django import forms

from trainer.blackjack.seats import MAX_SEATS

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
