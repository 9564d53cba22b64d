"""Real cards for the values that a skill has chosen."""

from collections.abc import Sequence
from random import Random

from trainer.blackjack.cards import DECK, VALUES, Card

_CARDS_OF = {value: [card for card in DECK if card.value == value] for value in VALUES}


def cards_of(values: Sequence[int], rng: Random) -> tuple[Card, ...]:
    """No two are the same, so one deck has to hold them."""
    cards: list[Card] = []
    for value in values:
        cards.append(rng.choice([card for card in _CARDS_OF[value] if card not in cards]))
    return tuple(cards)


def ranks_spoken(cards: Sequence[Card]) -> str:
    return ", ".join(card.rank_name for card in cards)
