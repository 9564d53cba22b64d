"""The situations that a drill draws from, and the text key that names them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from trainer.blackjack.cards import UPCARDS, CardError, read_values, symbol
from trainer.skills.strategy.situations import ChartCategory, ChartSituation
from trainer.strategy.cells import Cell, row_key
from trainer.strategy.rows import ROWS

# Room for every cell written out singly. The keys that we write stay under 700 characters.
MAX_TEXT = 4000

_CATEGORY_OF = {category.replace("-", ""): category for category in ChartCategory}
_ROW_OF = {row_key(row).lower(): row for row in ROWS}


class FocusError(ValueError):
    """Text or a choice that names no focus. The message is fit to show to the user."""


@dataclass(frozen=True)
class Focus:
    """Everything, the user's mistakes, any categories, or picked cells with or without insurance.

    Keys: `all`, `mistakes`, `soft,pairs`, and `hard16-9TA,pair8,insurance`, where a row is
    followed by its picked upcards, or stands alone for all ten.
    """

    categories: tuple[ChartCategory, ...] = ()
    cells: frozenset[Cell] = frozenset()
    is_mistakes: bool = False

    @staticmethod
    def of_categories(categories: Iterable[ChartCategory]) -> "Focus":
        """Hands in any of these categories. With none, that is everything."""
        chosen = {ChartCategory(category) for category in categories}
        return Focus(tuple(category for category in ChartCategory if category in chosen))

    @staticmethod
    def of_cells(cells: Iterable[Cell], *, insurance: bool = False) -> "Focus":
        focus = Focus((ChartCategory.INSURANCE,) if insurance else (), frozenset(cells))
        if focus == EVERYTHING:
            raise FocusError("Pick at least one cell of the chart.")
        return focus

    @staticmethod
    @lru_cache(maxsize=128)
    def parse(text: str) -> "Focus":
        if len(text) > MAX_TEXT:
            raise FocusError(f"A focus is at most {MAX_TEXT:,} characters long.")
        parts = [part.strip() for part in text.split(",") if part.strip()]
        if not parts:
            raise FocusError(f"The focus is empty. {_choices()}")

        alone: set[Focus] = set()
        categories: set[ChartCategory] = set()
        cells: set[Cell] = set()
        for part in parts:
            name = re.sub(r"[\s_-]", "", part.lower())
            if name in _ALONE:
                alone.add(_ALONE[name])
            elif name in _CATEGORY_OF:
                categories.add(_CATEGORY_OF[name])
            else:
                cells.update(_read_cells(part))

        if alone:
            if len(alone) > 1 or categories or cells:
                raise FocusError("The focuses all and mistakes cannot be combined with another.")
            return alone.pop()
        if not cells:
            return Focus.of_categories(categories)
        if categories - {ChartCategory.INSURANCE}:
            raise FocusError("Choose categories or chart cells. Only insurance goes with cells.")
        return Focus.of_cells(cells, insurance=bool(categories))

    @cached_property
    def key(self) -> str:
        if self.is_mistakes:
            return "mistakes"
        parts = []
        for row in ROWS if self.cells else ():
            upcards = "".join(symbol(upcard) for upcard in UPCARDS if (row, upcard) in self.cells)
            if upcards:
                whole = len(upcards) == len(UPCARDS)
                parts.append(row_key(row) if whole else f"{row_key(row)}-{upcards}")
        return ",".join([*parts, *self.categories]) or "all"

    def __str__(self) -> str:
        return self.key

    @property
    def label(self) -> str:
        if self.is_mistakes:
            return "My mistakes"
        if len(self.categories) > 2:
            return f"{len(self.categories)} categories"
        parts = [category.label for category in self.categories]
        if len(self.cells) > 1:
            parts.insert(0, f"{len(self.cells)} chart cells")
        elif self.cells:
            parts.insert(0, next(iter(self.cells)).label)
        return " + ".join(parts) or "Everything"

    def holds(self, situation: ChartSituation, bits: int) -> bool:
        """Whether a hand so classified is inside. Any hand could be one of a user's mistakes."""
        if not self.categories and not self.cells:
            return True
        return situation.cell in self.cells or any(bits & each.bit for each in self.categories)


EVERYTHING = Focus()
MISTAKES = Focus(is_mistakes=True)

_ALONE = {"all": EVERYTHING, "mistakes": MISTAKES}


def _read_cells(part: str) -> list[Cell]:
    name, dash, typed = "".join(part.lower().split()).partition("-")
    row = _ROW_OF.get(name.replace("pair10", "pairt"))
    try:
        upcards = read_values(typed) if dash else UPCARDS
    except CardError:
        upcards = ()
    if row is None or not upcards:
        raise FocusError(f"There is no focus {part[:40]!r}. {_choices()}")
    return [Cell(row, upcard) for upcard in upcards]


def _choices() -> str:
    return (
        f"Choose all, mistakes, any of {', '.join(ChartCategory)}, or chart cells such as hard16-T."
    )
