"""The order in which the chart's situations are taught."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from trainer.blackjack.cards import TEN
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.skills.strategy.catalogue import Form, Way, catalogue
from trainer.skills.strategy.situations import EVEN_MONEY, INSURANCE, ChartCategory, ChartSituation
from trainer.strategy.edge import error_costs, frequencies, insurance_frequencies
from trainer.strategy.odds import insurance_value
from trainer.strategy.rows import Kind, Row

# A group's share of the hands grows as this power of its size. Below 1 favours small groups.
_GROUP_SHARE = 0.75
# Forgetting falls steeply with practice, so ten times the stake needs far less than ten times
# the practice. Even a hand that costs nothing is worth knowing.
_STAKE_POWER = 0.4
_LEAST_WEIGHT = 0.4


def interleave(
    situations: Iterable[ChartSituation],
    ways: Mapping[ChartSituation, Sequence[Way]],
    bits: Sequence[int],
) -> list[ChartSituation]:
    """The same situations, so mixed that any start of the list has every kind of hand and move.

    They are sorted into groups, such as soft doubles, each of which keeps the order given. The
    head of every group comes first, and the rest are spaced evenly. `bits` are the categories
    that were asked for, if any.
    """
    groups = defaultdict(list)
    for rank, situation in enumerate(situations):
        groups[group_of(situation, ways[situation], bits)].append((rank, situation))
    spaced = [
        (index / len(group) ** _GROUP_SHARE, rank, situation)
        for group in groups.values()
        for index, (rank, situation) in enumerate(group)
    ]
    return [situation for _, _, situation in sorted(spaced)]


def group_of(
    situation: ChartSituation, ways: Sequence[Way], bits: Sequence[int]
) -> tuple[object, ...]:
    if situation.row is None or situation.move is Move.SURRENDER:
        return (situation.move,)
    if bits or ways[0].form is Form.FIRST_TWO:
        chosen = [bit for bit in bits if any(way.bits & bit for way in ways)]
        return (*chosen, situation.row.kind, situation.move)
    # Such as soft 18 v 4 with no double on offer: the exceptions to what the cell says first.
    return ()


def is_obvious(situation: ChartSituation, rules: Rules) -> bool:
    """Hitting 8 or less, and standing on hard 18 or more or on any 20, unless something tempts."""
    row = situation.row
    spot = ChartCategory.SURRENDER.bit | ChartCategory.DOUBLE.bit
    if row is None or any(way.bits & spot for way in catalogue(rules)[situation]):
        return False
    if situation.move is Move.HIT:
        return row.kind is Kind.HARD and row.number <= 8
    return situation.move is Move.STAND and (
        (row.kind is Kind.HARD and row.number >= 18)
        or row == Row(Kind.SOFT, 20)
        or (row == Row(Kind.PAIR, TEN) and situation.upcard not in (5, 6))
    )


def arising(rules: Rules) -> dict[ChartSituation, float]:
    """How many times a round each situation arises in real play."""
    often = {ChartSituation(*key): frequency for key, frequency in frequencies(rules).items()}
    return often | dict(zip((INSURANCE, EVEN_MONEY), insurance_frequencies(rules), strict=True))


def stakes_of(rules: Rules) -> dict[ChartSituation, float]:
    """How often each situation arises, times the cost of the likely error: the next best move."""
    costs = {ChartSituation(*key): min(each.values()) for key, each in error_costs(rules).items()}
    costs[INSURANCE] = costs[EVEN_MONEY] = -insurance_value(rules.decks, ())
    return {situation: often * costs[situation] for situation, often in arising(rules).items()}


def weights_of(stakes: NDArray[np.float64], obvious: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Obvious hands have the highest stakes and are seldom missed, so they do not set the scale."""
    telling = stakes[~obvious]
    usual = telling.mean() if telling.any() else 1
    return np.maximum((stakes / usual) ** _STAKE_POWER, _LEAST_WEIGHT)
