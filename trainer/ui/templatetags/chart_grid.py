"""Tables shaped like the chart, and their legends. `trainer.ui.grid` shows how to use them."""

from collections.abc import Iterable
from typing import Any

from django import template

from trainer.blackjack.cards import UPCARDS, face
from trainer.ui.grid import Grid, Square

register = template.Library()


@register.inclusion_tag("ui/grid.html")
def chart_grid(grid: Grid) -> dict[str, Any]:
    return {"grid": grid, "upcards": [face(upcard) for upcard in UPCARDS]}


@register.inclusion_tag("ui/legend.html")
def grid_legend(squares: Iterable[Square]) -> dict[str, Any]:
    return {"squares": squares}
