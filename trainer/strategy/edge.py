"""Whole rounds from a full shoe, played by the chart: the house edge, and what a player faces."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import perm
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import ACE, VALUES, in_shoe
from trainer.blackjack.hands import Hand, Move, legal_moves
from trainer.blackjack.rules import Rules
from trainer.strategy.cache import RulesCache
from trainer.strategy.chart import TWO_CARD_HANDS, Chart, chart_for, ways_to_deal
from trainer.strategy.dealer import no_natural
from trainer.strategy.odds import SURRENDER_REFUND, goes_on, odds_for, worth
from trainer.strategy.paybacks import hit_paybacks
from trainer.strategy.positions import (
    CARDS,
    HANDS,
    POSITIONS,
    Bools,
    Floats,
    draw_chances,
    number_of,
)
from trainer.strategy.rows import ROWS, Kind, Row, row_of
from trainer.strategy.splits import split_hands, split_limit

# A row, an upcard and the chart's move among those on offer.
Situation = tuple[Row, int, Move]

_HIT_OR_STAND = (Move.HIT, Move.STAND)
# The numbers of the hands on each total's row.
_HANDS_ON = {
    row: np.flatnonzero((HANDS.totals == row.number) & (HANDS.soft == (row.kind is Kind.SOFT)))
    for row in ROWS
    if row.kind is not Kind.PAIR
}


class Opening(NamedTuple):
    """A two-card hand, dealt or made by a split, and the chart's move on it."""

    hand: Hand
    upcard: int
    move: Move
    # How many times a round it would come up if the dealer never peeked, by (position, upcard).
    weights: dict[tuple[int, int], float]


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
        offers[hand.is_natural] += _chance_of_deal(hand, ACE, rules.decks)
    return offers[False], offers[True]


def _house_edge(rules: Rules) -> float:
    chart, best_play = chart_for(rules), odds_for(rules).paybacks
    paybacks = best_play._replace(hit=hit_paybacks(rules.decks, best_play.stand, _hits(chart)))

    winnings = 0.0
    for hand, _, move, weights in _openings(chart):
        for at, weight in weights.items():
            if hand.is_natural:
                winnings += weight * float(rules.natural_pays) * paybacks.no_natural[at]
                continue
            # The hands that a split makes are openings of their own.
            if move is not Move.SPLIT:
                winnings += weight * worth(move, paybacks, rules, at)
            if not hand.after_split:
                saved = SURRENDER_REFUND if move is Move.SURRENDER and rules.early_surrender else 0
                winnings -= weight * (1 - goes_on(paybacks, rules, at)) * (1 - saved)
    return -100 * float(winnings)


def _chance_of_deal(hand: Hand, upcard: int, decks: int) -> float:
    return in_shoe(upcard, decks) * ways_to_deal(hand, upcard, decks) / perm(52 * decks, 3)


def _openings(chart: Chart) -> Iterator[Opening]:
    for hand in TWO_CARD_HANDS:
        for upcard in VALUES:
            chance = _chance_of_deal(hand, upcard, chart.rules.decks)
            move = chart.move(hand, upcard)
            yield Opening(hand, upcard, move, {(number_of(hand.values), upcard - 1): chance})
            if move is Move.SPLIT:
                yield from _split_openings(chart, hand.values[0], upcard, chance)


def _split_openings(chart: Chart, pair: int, upcard: int, chance: float) -> Iterator[Opening]:
    """A chart that splits a pair once splits it again for as long as it may."""
    rules = chart.rules
    made = split_hands(rules.decks, split_limit(pair, 1, rules))
    counts = [(Hand((pair, second), rules.max_hands), made.played) for second in VALUES]
    counts += [(Hand((pair, pair), hands), count) for hands, count in made.resplit.items()]
    for hand, count in counts:
        second = hand.values[1]
        positions = POSITIONS.split[:, pair - 1, second - 1].tolist()
        times = count[:, pair - 1, second - 1, upcard - 1].tolist()
        weights = {(at, upcard - 1): chance * n for at, n in zip(positions, times, strict=True)}
        if any(times):
            yield Opening(hand, upcard, chart.move(hand, upcard), weights)


def _hits(chart: Chart) -> Bools:
    """(hand, upcard): where the chart hits a hand that can only hit or stand."""
    hits = np.zeros((len(HANDS.totals), CARDS), bool)
    for row, hands in _HANDS_ON.items():
        hits[hands] = [chart.choose(row, upcard, _HIT_OR_STAND) is Move.HIT for upcard in VALUES]
    return hits


class Tally:
    """Every decision of chart play, added up by situation."""

    def __init__(self, rules: Rules) -> None:
        self._chart, self._odds = chart_for(rules), odds_for(rules)
        self._faced: dict[Situation, float] = defaultdict(float)
        self._offered: dict[tuple[Situation, Move], float] = defaultdict(float)
        self._lost: dict[tuple[Situation, Move], float] = defaultdict(float)

        openings = list(_openings(self._chart))
        for opening in openings:
            self._add_opening(opening)
        self._add_drawn_hands(_drawn_hands(self._chart, openings))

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
        paybacks, unsplit = self._odds.paybacks, slice(len(faced))
        hit_gains = paybacks.hit[unsplit] - paybacks.stand[unsplit]
        hit_gains /= goes_on(paybacks, self._odds.rules, unsplit)
        hits = _hits(self._chart)
        lost = faced * np.where(hits, hit_gains, -hit_gains).clip(min=0)
        for row, hands in _HANDS_ON.items():
            sums = zip(VALUES, faced[hands].sum(axis=0), lost[hands].sum(axis=0), strict=True)
            for upcard, times, cost in sums:
                move, other = _HIT_OR_STAND[:: 1 if hits[hands[0], upcard - 1] else -1]
                if times > 0:
                    self._add((row, upcard, move), float(times), {other: float(cost / times)})


def _drawn_hands(chart: Chart, openings: list[Opening]) -> Floats:
    """(hand, upcard): how many times a round a hit leads to each hand."""
    rules = chart.rules
    opening_hits = np.zeros((len(POSITIONS.hand) + 1, CARDS))  # (position, upcard)
    for opening in openings:
        if opening.move is Move.HIT:
            for at, weight in opening.weights.items():
                opening_hits[at] += weight

    hits = _hits(chart)
    reached = np.zeros_like(opening_hits)
    for level in POSITIONS.levels:
        hitting = opening_hits[level] + reached[level] * hits[POSITIONS.hand[level]]
        # Few positions hit, so leaving out the rest saves most of the work.
        some = hitting.any(axis=1)
        onward = hitting[some, None, :] * draw_chances(rules.decks, POSITIONS.out[level[some]])
        np.add.at(reached, POSITIONS.after[level[some]], onward)

    reached = reached[:-1] * (no_natural(rules.decks, POSITIONS.out) if rules.peek else 1)
    by_hand = np.zeros(hits.shape)
    np.add.at(by_hand, POSITIONS.hand, reached)
    # The line through a split's two weights can dip just below zero for a very rare hand.
    return by_hand.clip(min=0)


_house_edges = RulesCache(_house_edge, size=512)
_tallies = RulesCache(Tally, size=16)
