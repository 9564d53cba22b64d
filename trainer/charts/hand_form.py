"""A hand and an upcard as a person types them, for the calculator and the commands."""

from typing import Any

from django import forms

from trainer.blackjack.cards import TEN, CardError, read_values
from trainer.blackjack.hands import Hand, Matchup
from trainer.blackjack.holding import check_hand
from trainer.blackjack.rules import Rules
from trainer.blackjack.typed import Total, read_hand, read_upcard
from trainer.charts.examples import cards_making, with_suits


class UnfinishedError(CardError):
    """Nothing is wrong so far. The message says what to give next."""


def read_matchup(cards: str, upcard: str, hands: int, rules: Rules) -> Matchup:
    ranks, shown = read_hand(cards), read_upcard(upcard) if upcard.strip() else ""
    value = read_values(shown)[0] if shown else None
    if isinstance(ranks, Total):
        ranks = cards_making(ranks, value or TEN, hands, rules)
    if not ranks:
        raise UnfinishedError("Give your cards")
    if len(ranks) == 1:
        (alone,) = read_values(ranks[0])
        as_total = f", or write “hard {alone}” for a total" if alone >= 5 else ""
        raise UnfinishedError(f"A hand needs a second card{as_total}")
    check_hand(Hand(read_values(" ".join(ranks)), hands), value, rules)
    if not shown:
        raise UnfinishedError("Now give the dealer’s upcard")
    return with_suits(ranks, shown, hands)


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

    cards = _cards_field("Your cards", "A 7, 10 4 2, or soft 18")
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
        self.is_total = False

    def clean(self) -> None:
        if self.errors:
            return
        cards, upcard, hands = (self.cleaned_data[name] for name in ("cards", "upcard", "hands"))
        try:
            self.matchup = read_matchup(cards, upcard, hands or 1, self.rules)
            self.is_total = isinstance(read_hand(cards), Total)
        except UnfinishedError as error:
            self.next_step = str(error)
        except CardError as error:
            raise forms.ValidationError(str(error)) from error
