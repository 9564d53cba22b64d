"""The shoe, its cut card and the discard tray."""

from collections.abc import Iterable
from random import Random
from typing import Protocol, Self

from trainer.blackjack.cards import DECK, Card

# A quarter of one deck would seldom finish a round at a full table.
_FEWEST_BEHIND_CUT_CARD = 20


class OutOfCardsError(Exception):
    """The shoe and the discard tray are both empty."""


class CardSource(Protocol):
    def draw(self) -> Card: ...


class Shoe:
    def __init__(
        self,
        decks: int,
        rng: Random,
        cards: Iterable[Card],
        discards: Iterable[Card] = (),
        *,
        cut_card_out: bool = False,
    ) -> None:
        """A shoe that deals `cards` in the order given."""
        self.size = decks * len(DECK)
        self.behind_cut_card = max(self.size // 4, _FEWEST_BEHIND_CUT_CARD)
        self.cards = list(cards)
        self.discards = list(discards)
        self.cut_card_out = cut_card_out
        self._rng = rng

    @classmethod
    def shuffled(cls, decks: int, rng: Random) -> Self:
        shoe = cls(decks, rng, DECK * decks)
        shoe.shuffle()
        return shoe

    def shuffle(self) -> None:
        """Take the discards back, shuffle, and put the cut card in."""
        self.cards += self.discards
        self.discards = []
        self._rng.shuffle(self.cards)
        self.cut_card_out = False

    def draw(self) -> Card:
        if not self.cards:
            if not self.discards:
                raise OutOfCardsError
            self.shuffle()
            # The cards on the felt missed this shuffle, so a full one is still due.
            self.cut_card_out = True
        if len(self.cards) <= self.behind_cut_card:
            self.cut_card_out = True
        return self.cards.pop(0)


class FreshShoe:
    """A shoe for a single round at a time, which shuffles only as many cards as are drawn."""

    def __init__(self, decks: int, rng: Random) -> None:
        self._cards = list(DECK * decks)
        self._random = rng.random
        self.refill()

    def refill(self) -> None:
        self._left = len(self._cards)

    def draw(self) -> Card:
        if not self._left:
            raise OutOfCardsError
        # One step of a Fisher-Yates shuffle: drawn cards gather at the end of the list.
        cards, picked = self._cards, int(self._random() * self._left)
        self._left = last = self._left - 1
        cards[picked], cards[last] = cards[last], cards[picked]
        return cards[last]
