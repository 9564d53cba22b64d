"""Where a round from a full shoe goes when the player follows the chart."""

from collections.abc import Iterator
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


def chance_of_deal(hand: Hand, upcard: int, decks: int) -> float:
    return in_shoe(upcard, decks) * ways_to_deal(hand, upcard, decks) / perm(52 * decks, 3)


def list_openings(chart: Chart) -> Iterator[Opening]:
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
    counts = [(Hand((pair, second), rules.max_hands), made.played) for second in VALUES]
    counts += [(Hand((pair, pair), hands), count) for hands, count in made.resplit.items()]
    for hand, count in counts:
        second = hand.values[1]
        positions = POSITIONS.split[:, pair - 1, second - 1].tolist()
        times = count[:, pair - 1, second - 1, upcard - 1].tolist()
        weights = {(at, upcard - 1): chance * n for at, n in zip(positions, times, strict=True)}
        if any(times):
            yield Opening(hand, upcard, chart.move(hand, upcard), weights)


def chart_hits(chart: Chart) -> Bools:
    """(hand, upcard): where the chart hits a hand that can only hit or stand."""
    hits = np.zeros((len(HANDS.totals), CARDS), bool)
    for row, hands in HANDS_ON.items():
        hits[hands] = [chart.choose(row, upcard, HIT_OR_STAND) is Move.HIT for upcard in VALUES]
    return hits


def drawn_hands(chart: Chart, openings: list[Opening]) -> Floats:
    """(hand, upcard): how many times a round a hit leads to each hand."""
    rules = chart.rules
    opening_hits = np.zeros((len(POSITIONS.hand) + 1, CARDS))  # (position, upcard)
    for opening in openings:
        if opening.move is Move.HIT:
            for at, weight in opening.weights.items():
                opening_hits[at] += weight

    hits = chart_hits(chart)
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
