"""What can be dealt under given rules: each situation, and the ways that it comes up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from trainer.blackjack.cards import ACE, UPCARDS, VALUES, in_shoe
from trainer.blackjack.hands import Hand, Move
from trainer.blackjack.rules import Rules
from trainer.skills.strategy.situations import (
    EVEN_MONEY,
    INSURANCE,
    SITUATIONS,
    ChartCategory,
    ChartSituation,
    classify_hand,
)
from trainer.strategy.chart import chart_for
from trainer.strategy.grading import odds_agree
from trainer.strategy.odds import odds_for
from trainer.strategy.rows import Row, row_of


class Form(IntEnum):
    """How a hand came about. A stored memory holds these numbers."""

    FIRST_TWO = 0
    MULTI_CARD = 1
    AFTER_SPLIT = 2
    UNSPLITTABLE_PAIR = 3

    @staticmethod
    def of(hand: Hand, offered: Sequence[Move]) -> "Form":
        if len(hand.values) > 2:
            return Form.MULTI_CARD
        if not hand.after_split:
            return Form.FIRST_TWO
        if hand.is_pair and Move.SPLIT not in offered:
            return Form.UNSPLITTABLE_PAIR
        return Form.AFTER_SPLIT


class Way(NamedTuple):
    """One form of a situation, and the bits of the categories that it counts under.

    Multi-card hands are too many to check in advance. Theirs is the whole row's list, shared by
    all rules, and `playable` sifts it.
    """

    form: Form
    bits: int
    hands: tuple[Hand, ...]
    by_the_chart: bool = True


def _multi_card_hands() -> dict[Row, tuple[Hand, ...]]:
    by_row = defaultdict(list)
    for size in (3, 4, 5):
        for values in combinations_with_replacement(VALUES, size):
            hand = Hand(values)
            # Three of a value at most, which leaves even one deck a fourth for the upcard.
            if hand.total < 21 and all(values.count(value) <= 3 for value in values):
                by_row[row_of(hand, (Move.HIT, Move.STAND))].append(hand)
    return {row: tuple(hands) for row, hands in by_row.items()}


_MULTI_CARD = _multi_card_hands()
_TWO_CARDS = [Hand(values) for values in combinations_with_replacement(VALUES, 2)]
_FIRST_TWO = tuple(hand for hand in _TWO_CARDS if not hand.is_natural)
_NATURALS = tuple(hand for hand in _TWO_CARDS if hand.is_natural)
_AFTER_SPLIT = {
    split: [Hand((split, drawn), 2) for drawn in VALUES]
    + [Hand((split, split), hands) for hands in (3, 4)]
    for split in VALUES
}


@lru_cache(maxsize=32)
def catalogue(
    rules: Rules, *, by_the_chart: bool = True
) -> Mapping[ChartSituation, tuple[Way, ...]]:
    """Every situation with a hand whose odds back the chart, and that chart play leads to.

    Without `by_the_chart` any play may lead to it, as a hit on A,4 v 5 does at the table.
    """
    found: dict[tuple[ChartSituation, Form, int], list[Hand]] = defaultdict(list)
    odds_of = odds_for(rules).of
    for upcard in UPCARDS:
        for hand in (*_FIRST_TWO, *_split_hands(upcard, rules, by_the_chart)):
            odds = odds_of(hand, upcard)
            if len(offered := tuple(odds)) == 1:
                continue
            situation, bits = classify_hand(hand, upcard, rules)
            if odds.pop(situation.move) > max(odds.values()):
                found[situation, Form.of(hand, offered), bits].append(hand)

    ways: dict[ChartSituation, list[Way]] = defaultdict(list)
    for (situation, form, bits), two_card_hands in found.items():
        ways[situation].append(Way(form, bits, tuple(two_card_hands)))
    for upcard in UPCARDS:
        for hands in _MULTI_CARD.values():
            if example := next(playable(hands, upcard, rules, by_the_chart), None):
                situation, bits = classify_hand(example, upcard, rules)
                ways[situation].append(Way(Form.MULTI_CARD, bits, hands, by_the_chart))
    for situation, hands in ((INSURANCE, _FIRST_TWO), (EVEN_MONEY, _NATURALS)):
        ways[situation].append(Way(Form.FIRST_TWO, ChartCategory.INSURANCE.bit, hands))
    return {each: tuple(ways[each]) for each in SITUATIONS if each in ways}


def _split_hands(upcard: int, rules: Rules, by_the_chart: bool) -> Iterator[Hand]:
    chart = chart_for(rules)
    for split, hands in _AFTER_SPLIT.items():
        if by_the_chart and chart.move(Hand((split, split)), upcard) is not Move.SPLIT:
            continue
        most = rules.max_hands if split != ACE or rules.resplit_aces else 2
        for hand in hands:
            # Each of the player's other hands starts with a card of this value too.
            needed = hand.hands + hand.is_pair + (upcard == split)
            if hand.hands <= most and needed <= in_shoe(split, rules.decks):
                yield hand


def playable(
    hands: Iterable[Hand], upcard: int, rules: Rules, by_the_chart: bool
) -> Iterator[Hand]:
    """Those multi-card hands that can be dealt, each in an order that could be drawn."""
    for hand in hands:
        values = _as_drawn(hand.values, upcard, rules, by_the_chart)
        if values and odds_agree(hand, upcard, rules):
            yield Hand(values)


def _as_drawn(
    values: tuple[int, ...], upcard: int, rules: Rules, by_the_chart: bool
) -> tuple[int, ...] | None:
    """An order close to the one given, with a hit before every draw: the chart's, if asked."""
    if len(values) == 2:
        return values
    for last in reversed(range(len(values))):
        before = Hand(values[:last] + values[last + 1 :])
        if before.total == 21:
            continue
        if not by_the_chart or chart_for(rules).move(before, upcard) is Move.HIT:
            start = _as_drawn(before.values, upcard, rules, by_the_chart)
            if start:
                return (*start, values[last])
    return None
