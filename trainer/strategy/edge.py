"""The house edge with chart play, and how often real play brings up each situation."""

from collections import defaultdict
from collections.abc import Mapping
from types import MappingProxyType

import numpy as np

from trainer.blackjack.cards import ACE, VALUES
from trainer.blackjack.hands import Move, legal_moves
from trainer.blackjack.rules import Rules
from trainer.strategy.cache import RulesCache
from trainer.strategy.chart import TWO_CARD_HANDS, chart_for
from trainer.strategy.chart_play import (
    HANDS_ON,
    HIT_OR_STAND,
    Opening,
    chance_of_deal,
    chart_hits,
    drawn_hands,
    list_openings,
)
from trainer.strategy.odds import SURRENDER_REFUND, goes_on, odds_for, worth
from trainer.strategy.paybacks import hit_paybacks
from trainer.strategy.positions import Floats
from trainer.strategy.rows import Row, row_of

# A row, an upcard and the chart's move among those on offer.
Situation = tuple[Row, int, Move]


def house_edge(rules: Rules) -> float:
    """In percent of the initial bet."""
    return _house_edges(rules)


def frequencies(rules: Rules) -> Mapping[Situation, float]:
    """How many times a round each situation is faced. A forced stand is no decision."""
    return _tallies(rules).frequencies


def error_costs(rules: Rules) -> Mapping[Situation, dict[Move, float]]:
    """Each other move's mean cost as it is graded, over the hands in real play that offer it."""
    return _tallies(rules).error_costs


def insurance_frequencies(rules: Rules) -> tuple[float, float]:
    """Offers a round: of insurance, and of even money on a natural."""
    offers = {False: 0.0, True: 0.0}
    for hand in TWO_CARD_HANDS:
        offers[hand.is_natural] += chance_of_deal(hand, ACE, rules.decks)
    return offers[False], offers[True]


def _house_edge(rules: Rules) -> float:
    chart, best_play = chart_for(rules), odds_for(rules).paybacks
    paybacks = best_play._replace(hit=hit_paybacks(rules.decks, best_play.stand, chart_hits(chart)))

    winnings = 0.0
    for hand, _, move, weights in list_openings(chart):
        for at, weight in weights.items():
            if hand.is_natural:
                winnings += weight * float(rules.natural_pays) * paybacks.no_natural[at]
                continue
            # The hands that a split makes are openings of their own.
            if move is not Move.SPLIT:
                winnings += weight * worth(move, paybacks, rules, at)
            # A natural found at the peek takes the one bet, less any early surrender's refund.
            if not hand.after_split:
                saved = SURRENDER_REFUND if move is Move.SURRENDER and rules.early_surrender else 0
                winnings -= weight * (1 - goes_on(paybacks, rules, at)) * (1 - saved)
    return -100 * float(winnings)


class Tally:
    """Every decision of chart play, added up by situation."""

    def __init__(self, rules: Rules) -> None:
        self._chart, self._odds = chart_for(rules), odds_for(rules)
        self._faced: dict[Situation, float] = defaultdict(float)
        self._offered: dict[tuple[Situation, Move], float] = defaultdict(float)
        self._lost: dict[tuple[Situation, Move], float] = defaultdict(float)

        openings = list(list_openings(self._chart))
        for opening in openings:
            self._add_opening(opening)
        self._add_drawn_hands(drawn_hands(self._chart, openings))

        costs: dict[Situation, dict[Move, float]] = {situation: {} for situation in self._faced}
        for (situation, move), times in self._offered.items():
            costs[situation][move] = self._lost[situation, move] / times
        self.frequencies = MappingProxyType(dict(self._faced))
        self.error_costs = MappingProxyType(costs)

    def _add(self, situation: Situation, times: float, costs: dict[Move, float]) -> None:
        self._faced[situation] += times
        for move, cost in costs.items():
            self._offered[situation, move] += times
            self._lost[situation, move] += times * cost

    def _add_opening(self, opening: Opening) -> None:
        hand, upcard, move, weights = opening
        offered = legal_moves(hand, upcard, self._odds.rules)
        if len(offered) == 1:
            return
        if self._odds.includes_natural(hand, upcard):
            times = sum(weights.values())
        else:
            times = sum(n * self._odds.paybacks.no_natural.item(at) for at, n in weights.items())
        odds = self._odds.of(hand, upcard)
        right = odds.pop(move)
        costs = {other: max(0.0, right - value) for other, value in odds.items()}
        self._add((row_of(hand, offered), upcard, move), times, costs)

    def _add_drawn_hands(self, faced: Floats) -> None:
        """The hands of three or more cards. `faced` is (hand, upcard)."""
        paybacks, unsplit = self._odds.paybacks, slice(len(faced))
        hit_gains = paybacks.hit[unsplit] - paybacks.stand[unsplit]
        hit_gains /= goes_on(paybacks, self._odds.rules, unsplit)
        lost = faced * np.where(chart_hits(self._chart), hit_gains, -hit_gains).clip(min=0)
        for row, hands in HANDS_ON.items():
            sums = zip(VALUES, faced[hands].sum(axis=0), lost[hands].sum(axis=0), strict=True)
            for upcard, times, cost in sums:
                move = self._chart.choose(row, upcard, HIT_OR_STAND)
                other = Move.STAND if move is Move.HIT else Move.HIT
                if times > 0:
                    self._add((row, upcard, move), float(times), {other: float(cost / times)})


_house_edges = RulesCache(_house_edge, size=512)
_tallies = RulesCache(Tally, size=32)
