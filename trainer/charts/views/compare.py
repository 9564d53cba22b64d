"""Two tables side by side."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from trainer.accounts.visitors import VisitorRequest
from trainer.charts.choice import chosen_rules
from trainer.charts.forms import PRESETS
from trainer.charts.lookups import load_rules
from trainer.charts.views.chart import LEGEND
from trainer.skills.focus import Focus
from trainer.strategy.cells import Cell
from trainer.strategy.chart import chart_for
from trainer.strategy.edge import house_edge
from trainer.ui.grid import Square, build_grid, play_square


@require_safe
def compare(request: VisitorRequest) -> HttpResponse:
    """With no `other` table, it is the same one with the other soft 17 rule."""
    rules = chosen_rules(request)
    flipped = replace(rules, hits_soft_17=not rules.hits_soft_17)
    other = load_rules(request.GET.get("other") or flipped.key)
    first, second = chart_for(rules), chart_for(other)
    cells = [Cell(*cell) for cell in first.differences(second)]

    def square_at(cell: Cell) -> Square:
        before, play = first.play(*cell), second.play(*cell)
        square = play_square(play)
        if play is before:
            return Square(square.text, f"{square.css} faint")
        label = f"{play.label}. At table A: {before.label.lower()}"
        return Square(square.text, f"{square.css} marked", label)

    context = {
        "rules": rules,
        "other": other,
        "gap": house_edge(other) - house_edge(rules),
        "differences": [(cell, first.play(*cell), second.play(*cell)) for cell in cells],
        "focus": Focus.of_cells(cells).key if cells else "",
        "grid": build_grid(square_at),
        "legend": LEGEND,
        "presets": [(name, preset) for name, preset in PRESETS if preset != rules],
    }
    return render(request, "charts/compare.html", context)
