"""Where a round from a full shoe goes when the player follows the chart."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import perm
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import VALUES, in_shoe
from trainer.blackjack.hands import Hand, Move
from trainer.strategy.chart import TWO_CARD_HANDS, Chart, ways_to_deal
from trainer.strategy.dealer import no_natural
from trainer.strategy.positions import (
    CARDS,
    HANDS,
    POSITIONS,
    Bools,
    Floats,
    Ints,
    draw_chances,
    number_of,
)
from trainer.strategy.rows import ROWS, Kind
from trainer.strategy.splits import split_hands, split_limit

HIT_OR_STAND = (Move.HIT, Move.STAND)
# The numbers of the hands on each total's row.
HANDS_ON = {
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


@cache
def chance_of_deal(hand: Hand, upcard: int, decks: int) -> float:
    return in_shoe(upcard, decks) * ways_to_deal(hand, upcard, decks) / perm(52 * decks, 3)


# New rules ask for these three several times running.
@lru_cache(maxsize=2)
def list_openings(chart: Chart) -> tuple[Opening, ...]:
    return tuple(_openings(chart))


def _openings(chart: Chart) -> Iterator[Opening]:
    for hand in TWO_CARD_HANDS:
        for upcard in VALUES:
            chance = chance_of_deal(hand, upcard, chart.rules.decks)
            move = chart.move(hand, upcard)
            yield Opening(hand, upcard, move, {(number_of(hand.values), upcard - 1): chance})
            if move is Move.SPLIT:
                yield from _split_openings(chart, hand.values[0], upcard, chance)


def _split_openings(chart: Chart, pair: int, upcard: int, chance: float) -> Iterator[Opening]:
    """A chart that splits a pair once splits it again for as long as it may."""
    rules = chart.rules
    made = split_hands(rules.decks, split_limit(pair, 1, rules))
    positions = POSITIONS.split[:, pair - 1].T.tolist()  # (second card, further pair cards out)
    # Played hands are read as if no more splits were allowed.
    for hands, count in ((rules.max_hands, made.played), *made.resplit.items()):
        counts = (chance * count[:, pair - 1, :, upcard - 1]).T.tolist()
        for second, (none, one), times in zip(VALUES, positions, counts, strict=True):
            if any(times):
                hand = Hand((pair, second), hands)
                weights = {(none, upcard - 1): times[0], (one, upcard - 1): times[1]}
                yield Opening(hand, upcard, chart.move(hand, upcard), weights)


@lru_cache(maxsize=2)
def chart_hits(chart: Chart) -> Bools:
    """(hand, upcard): where the chart hits a hand that can only hit or stand."""
    hits = np.zeros((len(HANDS.totals), CARDS), bool)
    for row, hands in HANDS_ON.items():
        hits[hands] = [chart.choose(row, upcard, HIT_OR_STAND) is Move.HIT for upcard in VALUES]
    return hits


@lru_cache(maxsize=2)
def drawn_positions(chart: Chart) -> tuple[Ints, Floats]:
    """The positions that hits lead to, and how often: (position, upcard), as `Opening.weights`."""
    hitting, reached = np.zeros((2, len(POSITIONS.hand) + 1, CARDS))  # (position, upcard)
    # Few positions hit, so leaving out the rest saves most of the work.
    opened, drawn = np.zeros((2, len(reached)), bool)
    for _, _, move, weights in list_openings(chart):
        if move is Move.HIT:
            for at, weight in weights.items():
                hitting[at], opened[at[0]] = weight + hitting.item(at), True

    hits = chart_hits(chart)
    may_hit = np.take(hits.any(axis=1), POSITIONS.hand)
    for level in POSITIONS.levels:
        some = level[opened[level] | drawn[level] & may_hit[level]]
        times = hitting[some] + reached[some] * hits[POSITIONS.hand[some]]
        onward = times[:, None, :] * draw_chances(chart.rules.decks, POSITIONS.out[some])
        drawn[POSITIONS.after[some]] = True
        for card, after in enumerate(POSITIONS.after[some].T):
            reached[after] += onward[:, card]
    positions = np.flatnonzero(drawn[:-1])
    return positions, reached[positions]


def drawn_hands(chart: Chart) -> Floats:
    """(hand, upcard): how many times a round a hit leads to each hand."""
    rules, (at, reached) = chart.rules, drawn_positions(chart)
    reached = reached * (no_natural(rules.decks, POSITIONS.out[at]) if rules.peek else 1)
    by_hand = [np.bincount(POSITIONS.hand[at], column, len(HANDS.totals)) for column in reached.T]
    # The line through a split's two weights can dip just below zero for a very rare hand.
    return np.column_stack(by_hand).clip(min=0)
