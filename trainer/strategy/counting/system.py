"""The Hi-Lo count. Everything else reads its tags from here."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor

from trainer.blackjack.cards import DECK, Card

# By card value. They add up to zero over a deck, so a fresh shoe's count is zero.
TAGS = {1: -1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 0, 8: 0, 9: 0, 10: -1}


def count_of(cards: Iterable[Card]) -> int:
    return sum(TAGS[card.value] for card in cards)


def true_count(running: int, decks_left: Fraction) -> int:
    """Rounded down, so -1.5 is -2."""
    return floor(running / decks_left)


def half_decks(cards: int) -> Fraction:
    """In decks, to the nearest half and never less than one half."""
    return Fraction(max(1, floor(Fraction(2 * cards, len(DECK)) + Fraction(1, 2))), 2)


def signed(count: int) -> str:
    """A count as counters write it, with a sign unless it is zero."""
    return f"{count:+}".replace("-", "−") if count else "0"


def decks_in_words(decks: Fraction) -> str:
    """Such as "2½ decks"."""
    number = f"{floor(decks) or ''}½" if decks.denominator > 1 else str(decks)
    return f"{number} deck" if 0 < decks <= 1 else f"{number} decks"
