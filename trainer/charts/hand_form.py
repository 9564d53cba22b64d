"""The calculator's form: a hand and an upcard, as a person types them."""

from typing import Any

from django import forms

from trainer.blackjack.cards import CardError, read_ranks, read_values
from trainer.blackjack.hands import Hand, Matchup
from trainer.blackjack.holding import check_hand, read_upcard
from trainer.blackjack.rules import Rules
from trainer.charts.examples import with_suits


def _cards_field(label: str, example: str) -> forms.CharField:
    attrs = {"placeholder": example, "autocomplete": "off", "autocapitalize": "characters"}
    return forms.CharField(
        label=label,
        required=False,
        max_length=80,
        widget=forms.TextInput(attrs | {"spellcheck": "false"}),
        error_messages={"max_length": "That is more cards than a hand can hold."},
    )


class HandForm(forms.Form):
    """A hand that is not finished yet is no error: it has a `next_step` and no `matchup`."""

    cards = _cards_field("Your cards", "Such as A 7, or 10, 4, 2")
    upcard = _cards_field("Dealer shows", "Such as 9, or K")
    hands = forms.TypedChoiceField(
        label="Splits so far",
        help_text="After a split, give the card that you split first.",
        choices=[(1, "None"), *((n, f"This is one of {n} split hands") for n in (2, 3, 4))],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": "A player holds 1 to 4 hands."},
    )

    def __init__(self, *args: Any, rules: Rules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.matchup: Matchup | None = None
        self.next_step = ""

    def clean(self) -> None:
        if self.errors:
            return
        try:
            given = self.cleaned_data
            self.matchup = self._read(given["cards"], given["upcard"], given["hands"] or 1)
        except CardError as error:
            raise forms.ValidationError(str(error)) from error

    def _read(self, cards: str, upcard: str, hands: int) -> Matchup | None:
        ranks, shown = read_ranks(cards), read_ranks(upcard)
        value = read_upcard(upcard) if shown else None
        if len(ranks) < 2:
            self.next_step = "A hand needs a second card" if ranks else "Give your cards"
            return None
        check_hand(Hand(read_values(cards), hands), value, self.rules)
        if not shown:
            self.next_step = "Now give the dealer’s upcard"
            return None
        return with_suits(ranks, shown[0], hands)
