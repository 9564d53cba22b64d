"""The simulator's settings, which its address holds."""

from typing import Any

from django import forms
from django.db.models import TextChoices

from trainer.counting.forms import SettingsForm
from trainer.strategy.bankrolls import MOST_CHIPS, MOST_ROUNDS

SEEDS = 1_000_000


class Way(TextChoices):
    CHART = "chart", "By the chart"
    DEALER = "dealer", "As the dealer does"
    NEVER_BUST = "never-bust", "Never bust"
    MINE = "mine", "As my own record shows"


def _whole(label: str, initial: int, most: int) -> forms.IntegerField:
    message = f"Use a whole number from 1 to {most:,}."
    return forms.IntegerField(
        label=label,
        initial=initial,
        min_value=1,
        max_value=most,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), message),
    )


class SimulatorForm(SettingsForm):
    play = forms.ChoiceField(label="Way of playing", choices=Way, initial=Way.CHART)
    bet = _whole("Bet", 10, MOST_CHIPS)
    bankroll = _whole("Bankroll", 500, MOST_CHIPS)
    rounds = _whole("Rounds", 500, MOST_ROUNDS)
    seed = _whole("Seed", 1, SEEDS)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("bankroll", MOST_CHIPS) < given.get("bet", 0):
            self.add_error("bankroll", "It must cover one bet.")
        return given
