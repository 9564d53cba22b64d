"""The house edge with chart play, and how often real play brings up each situation."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import chain
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import ACE, TEN, VALUES
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.strategy.cache import RulesCache
from trainer.strategy.chart import TWO_CARD_HANDS, chart_for
from trainer.strategy.chart_play import (
    HANDS_ON,
    HIT_OR_STAND,
    chance_of_deal,
    chart_hits,
    drawn_hands,
    drawn_positions,
    list_openings,
)
from trainer.strategy.odds import SURRENDER_REFUND, UNSPLIT_MOVES, goes_on, odds_for, worth
from trainer.strategy.positions import HANDS, POSITIONS
from trainer.strategy.rows import Row, row_of

# A row, an upcard and the chart's move among those on offer.
Situation = tuple[Row, int, Move]
Offer = frozenset[Move]


class Stake(NamedTuple):
    """One situation with one set of moves on offer, in real play."""

    # How many times a round it is faced.
    times: float
    # Each other move's mean cost as it is graded, in initial bets.
    costs: Mapping[Move, float]


def house_edge(rules: Rules) -> float:
    """In percent of the initial bet."""
    return _house_edges(rules)


def stakes(rules: Rules) -> Mapping[Situation, Mapping[Offer, Stake]]:
    """Every decision of chart play, by the moves on offer. A forced stand is no decision."""
    return _stakes(rules)


def frequencies(rules: Rules) -> dict[Situation, float]:
    """How many times a round each situation is faced."""
    return {
        situation: sum(stake.times for stake in by_offer.values())
        for situation, by_offer in stakes(rules).items()
    }


def error_costs(rules: Rules) -> dict[Situation, Mapping[Move, float]]:
    """Each other move's mean cost, over the hands in real play that offer it."""
    return {
        situation: _merged(by_offer.values()).costs for situation, by_offer in stakes(rules).items()
    }


def insurance_frequencies(rules: Rules) -> tuple[float, float]:
    """Offers a round: of insurance, and of even money on a natural."""
    offers = {False: 0.0, True: 0.0}
    for hand in TWO_CARD_HANDS:
        offers[hand.is_natural] += chance_of_deal(hand, ACE, rules.decks)
    return offers[False], offers[True]


def _house_edge(rules: Rules) -> float:
    chart, paybacks = chart_for(rules), odds_for(rules).paybacks
    # A hit is paid back where its hand comes to stand.
    drawn, reached = drawn_positions(chart)
    winnings = (reached * paybacks.stand[drawn])[~chart_hits(chart)[POSITIONS.hand[drawn]]].sum()
    paybacks = paybacks._replace(hit=np.zeros_like(paybacks.hit))
    worths = {move: worth(move, paybacks, rules, slice(POSITIONS.asked)) for move in UNSPLIT_MOVES}
    peeked = 1 - goes_on(paybacks, rules, ...)

    for hand, _, move, weights in list_openings(chart):
        for at, weight in weights.items():
            if hand.is_natural:
                winnings += weight * float(rules.natural_pays) * paybacks.no_natural[at]
                continue
            # The hands that a split makes are openings of their own.
            if move in worths:
                winnings += weight * worths[move].item(at)
            # A natural found at the peek takes the one bet, less any early surrender's refund.
            if not hand.after_split:
                saved = SURRENDER_REFUND if move is Move.SURRENDER and rules.early_surrender else 0
                winnings -= weight * peeked.item(at) * (1 - saved)
    return -100 * float(winnings)


def _work_out_stakes(rules: Rules) -> Mapping[Situation, Mapping[Offer, Stake]]:
    found: dict[Situation, dict[Offer, list[Stake]]] = defaultdict(lambda: defaultdict(list))
    for situation, stake in chain(_opening_stakes(rules), _drawn_stakes(rules)):
        found[situation][_offer(situation[2], *stake.costs)].append(stake)
    return MappingProxyType(
        {
            situation: {offer: _merged(parts) for offer, parts in by_offer.items()}
            for situation, by_offer in found.items()
        }
    )


@cache
def _offer(*moves: Move) -> Offer:
    """There are few offers, so all rules share them."""
    return frozenset(moves)


def _merged(parts: Collection[Stake]) -> Stake:
    if len(parts) == 1:
        return next(iter(parts))
    offered: dict[Move, float] = defaultdict(float)
    lost: dict[Move, float] = defaultdict(float)
    for times, costs in parts:
        for move, cost in costs.items():
            offered[move] += times
            lost[move] += times * cost
    return Stake(
        sum(part.times for part in parts), {move: lost[move] / offered[move] for move in lost}
    )


def _opening_stakes(rules: Rules) -> Iterator[tuple[Situation, Stake]]:
    odds = odds_for(rules)
    for hand, upcard, move, weights in list_openings(chart_for(rules)):
        values = odds.of(hand, upcard)
        if len(values) == 1:
            continue
        row, times = row_of(hand, values), sum(weights.values())
        if upcard in (ACE, TEN) and not odds.includes_natural(hand, upcard):
            times = sum(n * odds.paybacks.no_natural.item(at) for at, n in weights.items())
        right = values.pop(move)
        costs = {other: max(0.0, right - value) for other, value in values.items()}
        yield (row, upcard, move), Stake(times, costs)


def _drawn_stakes(rules: Rules) -> Iterator[tuple[Situation, Stake]]:
    """The hands of three or more cards."""
    chart, paybacks, unsplit = chart_for(rules), odds_for(rules).paybacks, slice(len(HANDS.totals))
    faced = drawn_hands(chart)
    hit_gains = paybacks.hit[unsplit] - paybacks.stand[unsplit]
    hit_gains /= goes_on(paybacks, rules, unsplit)
    lost = faced * np.where(chart_hits(chart), hit_gains, -hit_gains).clip(min=0)
    for row, hands in HANDS_ON.items():
        sums = zip(VALUES, faced[hands].sum(0).tolist(), lost[hands].sum(0).tolist(), strict=True)
        for upcard, times, cost in sums:
            move = chart.choose(row, upcard, HIT_OR_STAND)
            other = Move.STAND if move is Move.HIT else Move.HIT
            if times > 0:
                yield (row, upcard, move), Stake(times, {other: cost / times})


_house_edges = RulesCache(_house_edge, size=512)
_stakes = RulesCache(_work_out_stakes, size=32)
