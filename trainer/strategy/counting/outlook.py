"""What a counter can expect: the edge at each true count, and the win and risk of a ramp."""

from functools import lru_cache
from math import inf, log, sqrt
from typing import NamedTuple

import numpy as np

from trainer.blackjack.rules import Rules
from trainer.strategy.counting.ramp import Ramp
from trainer.strategy.counting.shoes import NODES, starts, through_nodes
from trainer.strategy.counting.study import results_for

# True counts beyond these are counted with them.
LOWEST, HIGHEST = -4, 7


class AtCount(NamedTuple):
    """The rounds that begin at one true count, rounded down."""

    true_count: int
    share: float
    # The player's, for each unit bet.
    edge: float
    mean_square: float


class Outlook(NamedTuple):
    """For one round, in betting units."""

    bet: float
    win: float
    deviation: float

    def over(self, rounds: float) -> "Outlook":
        return Outlook(self.bet * rounds, self.win * rounds, self.deviation * sqrt(rounds))

    def bankroll(self, risk: float) -> float:
        """What is lost with this chance by a player who never stops or resizes their bets."""
        return -log(risk) * self.deviation**2 / (2 * self.win) if self.win > 0 else inf

    @property
    def rounds_to_even_out(self) -> float:
        """When the expected win has grown to one standard deviation."""
        return (self.deviation / self.win) ** 2 if self.win > 0 else inf


@lru_cache(maxsize=128)
def by_count(rules: Rules, penetration: float, *, indices: bool) -> tuple[AtCount, ...]:
    results = results_for(rules)
    chances, by_depth, counts, whole = starts(rules.decks, penetration)
    play = results.index_play if indices else results.chart_play
    edges, squares = (through_nodes(values, counts) for values in play.T)

    # Over all its counts, each depth must give chart play the edge of a full shoe. Mean shoes
    # fall short of that, and more so the deeper the deal, so the difference is put back.
    chart = results.chart_play[:, 0]
    short = by_depth * (chart[NODES == 0] - through_nodes(chart, counts))
    edges += short.sum(axis=1, keepdims=True)

    places = (whole.clip(LOWEST, HIGHEST) - LOWEST).ravel()
    sums = (np.bincount(places, (chances * each).ravel()) for each in (1, edges, squares))
    return tuple(
        AtCount(LOWEST + place, float(share), float(edge / share), float(square / share))
        for place, (share, edge, square) in enumerate(zip(*sums, strict=True))
        if share
    )


def outlook(rules: Rules, penetration: float, ramp: Ramp, *, indices: bool) -> Outlook:
    bet = win = square = 0.0
    for each in by_count(rules, penetration, indices=indices):
        units = ramp.at(each.true_count)
        bet += each.share * units
        win += each.share * units * each.edge
        square += each.share * units**2 * each.mean_square
    return Outlook(bet, win, sqrt(square - win**2))
