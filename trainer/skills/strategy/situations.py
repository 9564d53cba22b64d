"""The flashcards: what a question is an instance of, and the categories that it counts under."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from trainer.blackjack.cards import ACE, UPCARDS
from trainer.blackjack.hands import Hand, Matchup, Move, legal_moves
from trainer.blackjack.rules import Rules
from trainer.strategy.cells import CELLS, Cell
from trainer.strategy.chart import chart_for
from trainer.strategy.rows import PRINTED_ROWS, ROWS, Kind, Row, row_of


class Category(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    INSURANCE = "insurance"
    SURRENDER = "surrender"
    DOUBLE = "double"
    MULTI_CARD = "multi-card"
    AFTER_SPLIT = "after-split"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def bit(self) -> int:
        return _BITS[self]

    @classmethod
    def unpack(cls, bits: int) -> list["Category"]:
        return [category for category, bit in _BITS.items() if bits & bit]


_LABELS = {
    Category.HARD: "Hard totals",
    Category.SOFT: "Soft totals",
    Category.PAIRS: "Pairs",
    Category.INSURANCE: "Insurance",
    Category.SURRENDER: "Surrender spots",
    Category.DOUBLE: "Double spots",
    Category.MULTI_CARD: "Multi-card hands",
    Category.AFTER_SPLIT: "After a split",
}
# Decisions store these, so they never change.
_BITS = {
    Category.HARD: 1,
    Category.SOFT: 2,
    Category.PAIRS: 4,
    Category.INSURANCE: 8,
    Category.SURRENDER: 16,
    Category.DOUBLE: 32,
    Category.MULTI_CARD: 64,
    Category.AFTER_SPLIT: 128,
}
_HAND_TYPES = {Kind.HARD: Category.HARD, Kind.SOFT: Category.SOFT, Kind.PAIR: Category.PAIRS}
_SPOTS = {Move.SURRENDER: Category.SURRENDER, Move.DOUBLE: Category.DOUBLE}


class Situation(NamedTuple):
    """A row, an upcard and the chart's move among those on offer.

    It names no rules, so what a user knows carries from table to table. Its key is such as
    `hard16-T-surrender`. Insurance and even money have no row.
    """

    row: Row | None
    upcard: int
    move: Move
    even_money: bool = False

    @staticmethod
    def parse(key: str) -> "Situation":
        if key not in _SITUATION_OF:
            raise ValueError(f"{key[:40]!r} is not a situation such as hard16-T-surrender.")
        return _SITUATION_OF[key]

    @property
    def cell(self) -> Cell | None:
        return None if self.row is None else Cell(self.row, self.upcard)

    @property
    def key(self) -> str:
        if cell := self.cell:
            return f"{cell.key}-{self.move}"
        return "even-money" if self.even_money else "insurance"

    @property
    def label(self) -> str:
        if cell := self.cell:
            return cell.label
        return "Even money" if self.even_money else "Insurance"


INSURANCE = Situation(None, ACE, Move.DECLINE)
EVEN_MONEY = Situation(None, ACE, Move.DECLINE, even_money=True)

CELL_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
# A stored memory names a situation by its place here, so add only at the end.
SITUATIONS = (
    *(Situation(*cell, move) for cell in CELLS for move in CELL_MOVES),
    INSURANCE,
    EVEN_MONEY,
)
NUMBERS = {situation: number for number, situation in enumerate(SITUATIONS)}

_SITUATION_OF = {situation.key: situation for situation in SITUATIONS}


def classify(question: Matchup, rules: Rules) -> tuple[Situation, int]:
    """The situation of any question that has a choice, and the bits of its categories."""
    hand = question.hand
    if question.insurance:
        return EVEN_MONEY if hand.is_natural else INSURANCE, Category.INSURANCE.bit
    return classify_hand(hand, question.upcard.value, rules)


def classify_hand(hand: Hand, upcard: int, rules: Rules) -> tuple[Situation, int]:
    offered = legal_moves(hand, upcard, rules)
    row = row_of(hand, offered)
    bits = _BITS[_HAND_TYPES[row.kind]]
    for move, cells in _spots(rules).items():
        if move in offered and (row, upcard) in cells:
            bits |= _BITS[_SPOTS[move]]
    if len(hand.values) > 2:
        bits |= _BITS[Category.MULTI_CARD]
    if hand.after_split:
        bits |= _BITS[Category.AFTER_SPLIT]
    return Situation(row, upcard, chart_for(rules).move(hand, upcard)), bits


@lru_cache(maxsize=32)
def _spots(rules: Rules) -> dict[Move, frozenset[Cell]]:
    """For surrender and for double: the cells that say it, and the cells next to those."""
    chart = chart_for(rules)
    spots: dict[Move, set[Cell]] = {move: set() for move in _SPOTS}
    for cell in CELLS:
        move = chart.play(*cell).move
        if move in spots:
            spots[move].add(cell)
            if cell.row in PRINTED_ROWS:
                spots[move].update(_neighbours(cell))
    return {move: frozenset(cells) for move, cells in spots.items()}


def _neighbours(cell: Cell) -> Iterator[Cell]:
    """The cells to the left and right, and above and below among rows of the same kind."""
    down, across = ROWS.index(cell.row), UPCARDS.index(cell.upcard)
    for step in (-1, 1):
        if 0 <= across + step < len(UPCARDS):
            yield Cell(cell.row, UPCARDS[across + step])
        if 0 <= down + step < len(ROWS) and ROWS[down + step].kind is cell.row.kind:
            yield Cell(ROWS[down + step], cell.upcard)
