"""The situations of one focus under one set of rules, in the order that they are taught."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trainer.blackjack.cards import TEN
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.skills.focus import Focus
from trainer.skills.strategy.catalogue import Form, Way, catalogue
from trainer.skills.strategy.situations import (
    EVEN_MONEY,
    INSURANCE,
    NUMBERS,
    ChartCategory,
    ChartSituation,
)
from trainer.strategy.edge import error_costs, frequencies, insurance_frequencies
from trainer.strategy.odds import insurance_value
from trainer.strategy.rows import Kind, Row

Mask = NDArray[np.bool_]

# A strand's share of the hands grows as this power of its size. Below 1 favours small strands.
_STRAND_SHARE = 0.75


@dataclass(frozen=True, eq=False)
class Syllabus:
    """Each array has one element per situation."""

    situations: tuple[ChartSituation, ...]
    numbers: NDArray[np.intp]
    obvious: Mask
    insurance: Mask
    # Whether the focus deals it as a first two cards, where the move is the cell's first choice.
    first_two: Mask


def ways_in(focus: Focus, situation: ChartSituation, rules: Rules) -> list[Way]:
    ways = catalogue(rules).get(situation) or _catalogue_for(focus, rules).get(situation, ())
    return [way for way in ways if focus.holds(situation, way.bits)]


def _catalogue_for(focus: Focus, rules: Rules) -> Mapping[ChartSituation, tuple[Way, ...]]:
    # A mistake at the table may follow an earlier one, and it too must be drilled to be closed.
    return catalogue(rules, by_the_chart=False) if focus.is_mistakes else catalogue(rules)


@lru_cache(maxsize=320)
def syllabus(rules: Rules, focus: Focus) -> Syllabus:
    forms = {
        situation: {way.form for way in ways}
        for situation in _catalogue_for(focus, rules)
        if (ways := ways_in(focus, situation, rules))
    }
    stakes = _stakes(rules)
    by_stake = sorted(forms, key=lambda situation: -stakes.get(situation, 0))
    # A user who picked a cell, or missed it, did not find it obvious.
    picked = bool(focus.cells) or focus.is_mistakes
    obvious = set() if picked else {each for each in forms if _is_obvious(each, rules)}
    order = [
        *interleave((each for each in by_stake if each not in obvious), rules, focus),
        *interleave((each for each in by_stake if each in obvious), rules, focus),
    ]
    return Syllabus(
        situations=tuple(order),
        numbers=np.array([NUMBERS[each] for each in order], dtype=np.intp),
        obvious=np.array([each in obvious for each in order], dtype=np.bool_),
        insurance=np.array([each.row is None for each in order], dtype=np.bool_),
        first_two=np.array([Form.FIRST_TWO in forms[each] for each in order], dtype=np.bool_),
    )


def interleave(
    situations: Iterable[ChartSituation], rules: Rules, focus: Focus
) -> list[ChartSituation]:
    """The same situations, so mixed that any start of the list has every kind of hand and move.

    They are sorted into strands, such as soft doubles, each of which keeps the order given. The
    head of every strand comes first, and the rest are spaced evenly.
    """
    strands = defaultdict(list)
    for rank, situation in enumerate(situations):
        strands[_strand(situation, rules, focus)].append((rank, situation))
    placed = [
        (place / len(strand) ** _STRAND_SHARE, rank, situation)
        for strand in strands.values()
        for place, (rank, situation) in enumerate(strand)
    ]
    return [situation for _, _, situation in sorted(placed)]


def _strand(situation: ChartSituation, rules: Rules, focus: Focus) -> tuple[object, ...]:
    ways = ways_in(focus, situation, rules)
    chosen = [each for each in focus.categories if any(way.bits & each.bit for way in ways)]
    if situation.row is None or situation.move is Move.SURRENDER:
        return (situation.move,)
    if focus.categories or ways[0].form is Form.FIRST_TWO:
        return (*chosen, situation.row.kind, situation.move)
    # Such as soft 18 v 4 with no double on offer: the exceptions to what the cell says first.
    return ()


def _is_obvious(situation: ChartSituation, rules: Rules) -> bool:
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


def _stakes(rules: Rules) -> dict[ChartSituation, float]:
    """How often each situation arises, times the cost of the likely error: the next best move."""
    costs = {ChartSituation(*key): min(each.values()) for key, each in error_costs(rules).items()}
    costs[INSURANCE] = costs[EVEN_MONEY] = -insurance_value(rules.decks, ())
    return {situation: often * costs[situation] for situation, often in arising(rules).items()}
