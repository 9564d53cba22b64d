"""Tables shaped like the chart, and their legends. `trainer.web.grid` shows how to use them."""

from collections.abc import Iterable
from typing import Any

from django import template

from trainer.blackjack.cards import UPCARDS, face
from trainer.web.grid import Grid, Square

register = template.Library()


@register.inclusion_tag("web/grid.html")
def chart_grid(grid: Grid) -> dict[str, Any]:
    return {"grid": grid, "upcards": [face(upcard) for upcard in UPCARDS]}


@register.inclusion_tag("web/legend.html")
def grid_legend(squares: Iterable[Square]) -> dict[str, Any]:
    return {"squares": squares}
