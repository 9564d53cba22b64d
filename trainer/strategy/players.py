"""Ways of playing, as the chance of each move on each hand."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import VALUES
from trainer.blackjack.hands import Hand, Move, legal_moves
from trainer.blackjack.rules import Rules
from trainer.strategy.chart import chart_for
from trainer.strategy.chart_play import HANDS_ON, HIT_OR_STAND
from trainer.strategy.course_costs import dealer_stands
from trainer.strategy.positions import CARDS, HANDS, Floats
from trainer.strategy.rows import Kind, Row, row_of


@dataclass(frozen=True)
class ChartPlayer:
    rules: Rules

    def choose(
        self, row: Row, upcard: int, offered: Collection[Move], *, after_split: bool = False
    ) -> dict[Move, float]:
        return {chart_for(self.rules).choose(row, upcard, offered, after_split=after_split): 1}

    def insures(self, *, natural: bool) -> float:
        return 0

    def opens(self, hand: Hand, upcard: int) -> dict[Move, float]:
        offered = legal_moves(hand, upcard, self.rules)
        if len(offered) == 1:
            return {offered[0]: 1}
        return self.choose(row_of(hand, offered), upcard, offered, after_split=hand.after_split)

    def hits(self) -> Floats:
        """(hand, upcard): the chance of hitting a hand that can only hit or stand."""
        hits = np.zeros((len(HANDS.totals), CARDS))
        for row, hands in HANDS_ON.items():
            hits[hands] = [self.choose(row, up, HIT_OR_STAND).get(Move.HIT, 0) for up in VALUES]
        return hits


@dataclass(frozen=True)
class DealerMimic(ChartPlayer):
    """Hits to 17, by the table's soft 17 rule, and does nothing else."""

    def choose(
        self, row: Row, upcard: int, offered: Collection[Move], *, after_split: bool = False
    ) -> dict[Move, float]:
        return {Move.STAND if dealer_stands(row, self.rules) else Move.HIT: 1}


@dataclass(frozen=True)
class NeverBust(ChartPlayer):
    """Follows the chart, but takes no card on a hard 12 or more."""

    def choose(
        self, row: Row, upcard: int, offered: Collection[Move], *, after_split: bool = False
    ) -> dict[Move, float]:
        if {Kind.HARD: row.number, Kind.PAIR: 2 * row.number, Kind.SOFT: 0}[row.kind] > 11:
            offered = [move for move in offered if move not in (Move.HIT, Move.DOUBLE)]
        return super().choose(row, upcard, offered, after_split=after_split)


class Error(NamedTuple):
    """Where the chart says `right`, `move` is made in this share of the hands that offer it."""

    row: Row
    upcard: int
    right: Move
    move: Move
    share: float


@dataclass(frozen=True)
class ErringPlayer(ChartPlayer):
    errors: frozenset[Error] = frozenset()
    # How often insurance is taken, without a natural and with one.
    insurance: tuple[float, float] = (0, 0)

    @cached_property
    def _errors(self) -> dict[tuple[Row, int, Move], Error]:
        return {error[:3]: error for error in self.errors}

    def choose(
        self, row: Row, upcard: int, offered: Collection[Move], *, after_split: bool = False
    ) -> dict[Move, float]:
        [right] = super().choose(row, upcard, offered, after_split=after_split)
        error = self._errors.get((row, upcard, right))
        if error and error.move in offered:
            return {right: 1 - error.share, error.move: error.share}
        return {right: 1}

    def insures(self, *, natural: bool) -> float:
        return self.insurance[natural]
