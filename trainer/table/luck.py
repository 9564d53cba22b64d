"""A sitting's luck, against the luck that other players would have had with the same bets."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple, Self

from trainer.blackjack.chips import CHIP
from trainer.strategy.bankrolls import MOST_CHIPS, MOST_ROUNDS
from trainer.strategy.outcomes import USUAL_DEVIATION
from trainer.table.models import STARTING_CHIPS, Sitting

# Fewer rounds, or a few bets that dwarf the rest, do not make a bell curve.
LEAST_ROUNDS = 10
# In standard deviations either way: what holds nine in ten, and what the picture shows.
_USUAL, _SHOWN = NormalDist().inv_cdf(0.95), 3


class Spread(NamedTuple):
    """Amounts are as in `blackjack.chips`."""

    luck: int
    deviation: float
    # The simulator's settings that come nearest to the sitting.
    settings: dict[str, int]

    @classmethod
    def of(cls, sitting: Sitting, luck: int) -> Self | None:
        if not sitting.squared_bets or sitting.wagered**2 / sitting.squared_bets < LEAST_ROUNDS:
            return None
        bet = min(round(sqrt(sitting.squared_bets / sitting.rounds) / CHIP), MOST_CHIPS)
        rounds, bankroll = min(sitting.rounds, MOST_ROUNDS), max(STARTING_CHIPS // CHIP, bet)
        settings = {"bet": bet, "bankroll": bankroll, "rounds": rounds}
        return cls(luck, USUAL_DEVIATION * sqrt(sitting.squared_bets), settings)

    @property
    def usual(self) -> int:
        """In whole chips."""
        return round(_USUAL * self.deviation / CHIP)

    @property
    def rarity(self) -> int:
        """How many players in 100 are further out on the same side."""
        return max(1, round(100 * NormalDist().cdf(-abs(self.luck) / self.deviation)))

    @property
    def band(self) -> tuple[str, str]:
        """Where the usual luck starts and how wide it is, in percent of the picture."""
        return _place(-_USUAL), f"{100 * _USUAL / _SHOWN:.1f}"

    @property
    def place(self) -> str:
        return _place(self.luck / self.deviation)


def _place(deviations: float) -> str:
    return f"{min(max(50 + 50 * deviations / _SHOWN, 2), 98):.1f}"
