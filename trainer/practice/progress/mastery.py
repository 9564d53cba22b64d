"""How well a user knows each cell of the chart."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.urls import reverse

from trainer.blackjack.rules import Rules
from trainer.learning.dealing import situations
from trainer.learning.focus import MISTAKES
from trainer.learning.memory import Memory, Standing
from trainer.learning.situations import Cell, Situation
from trainer.strategy.chart import chart_for
from trainer.web.grid import Grid, Square, build_grid

SQUARES = {
    Standing.KNOWN: Square(css="heat-4", label="Known"),
    Standing.LEARNING: Square(css="heat-2", label="Learning"),
    Standing.MISSED: Square(css="heat-1", label="Missed"),
    Standing.UNSEEN: Square(css="heat-unseen", label="Not seen"),
}


class HeatMap(NamedTuple):
    grid: Grid
    legend: list[Square]


def heat_map(memory: Memory, rules: Rules, today: date) -> HeatMap:
    chart, seen = chart_for(rules), set(memory.seen())
    standings: dict[Cell | None, dict[Situation, Standing]] = defaultdict(dict)
    for situation in situations(rules, MISTAKES):
        if situation in seen:
            standings[situation.cell][situation] = memory.standing(situation, today)
    address = reverse("practice:cell", args=["KEY"]) + f"?rules={rules}"
    cells: Counter[Standing] = Counter()

    def square_at(cell: Cell) -> Square:
        play = chart.play(*cell)
        standing = _of_cell(standings[cell].values(), Situation(*cell, play.move) in seen)
        cells[standing] += 1
        square = SQUARES[standing]
        label = f"{play.label}. {square.label}"
        return Square(play, square.css, label, address.replace("KEY", cell.key))

    grid = build_grid(square_at)
    legend = [Square(css=s.css, label=f"{s.label}: {cells[each]}") for each, s in SQUARES.items()]
    return HeatMap(grid, legend)


def _of_cell(standings: Collection[Standing], first_choice_seen: bool) -> Standing:
    """A cell such as Ds holds two situations, and is as weak as the weaker of those seen."""
    if not standings:
        return Standing.UNSEEN
    if Standing.MISSED in standings:
        return Standing.MISSED
    if Standing.LEARNING in standings or not first_choice_seen:
        return Standing.LEARNING
    return Standing.KNOWN
