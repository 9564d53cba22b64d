"""A table's edge and other figures as pages write them, and the addresses of its pages."""

from django import template

from trainer.blackjack.wording import rules_unlike
from trainer.charts.links import page_url
from trainer.strategy.edge import house_edge

register = template.Library()
register.filter(house_edge)
register.filter(rules_unlike)
register.simple_tag(page_url)


@register.filter
def edge_figure(percent: float) -> str:
    """To two decimals, or to three where that would show nothing but zeros."""
    return f"{percent:.{3 if abs(percent) < 0.005 else 2}f}%".replace("-", "−")


@register.filter
def edge_size(percent: float) -> str:
    """A change in the edge, without its direction."""
    return "under 0.001%" if abs(percent) < 0.0005 else edge_figure(abs(percent))


@register.filter
def figure(number: float, style: str) -> str:
    """`{{ chance|figure:".1%" }}`, with a true minus sign."""
    return format(number, style).replace("-", "−")
