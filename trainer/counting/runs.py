"""The cards of a countdown."""

from dataclasses import dataclass
from random import Random

from trainer.blackjack.cards import DECK, Card
from trainer.strategy.counting.system import count_of

SEEDS = 2**31
# Seconds for each deck, slowest first.
SPEEDS = (90, 60, 45, 35, 30, 25, 20, 15)
# A replay stops for the count after so many cards. One, two and three all divide it.
STRETCH = 12


@dataclass(frozen=True)
class Run:
    seed: int
    decks: int
    at_once: int

    @property
    def _dealt(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        rng = Random(self.seed)
        cards = tuple(rng.sample(DECK * self.decks, len(DECK) * self.decks))
        held = rng.randint(3, 5 + 2 * self.decks)
        return cards[held:], cards[:held]

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._dealt[0]

    @property
    def held_back(self) -> tuple[Card, ...]:
        """A whole deck counts to zero, so without these the answer would be known."""
        return self._dealt[1]

    @property
    def count(self) -> int:
        return count_of(self.cards)

    def flashes(self, start: int = 0, stop: int | None = None) -> list[tuple[Card, ...]]:
        cards = self.cards[start:stop]
        return [cards[at : at + self.at_once] for at in range(0, len(cards), self.at_once)]

    def milliseconds(self, seconds: int) -> int:
        """For one flash, at so many seconds a deck."""
        return round(1000 * seconds * self.at_once / len(DECK))
