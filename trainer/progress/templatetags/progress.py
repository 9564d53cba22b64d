"""Parts of the progress and review pages."""

from django import template

from trainer.learning.memory import Mastery
from trainer.progress.mastery import SQUARES
from trainer.ui.grid import Square

register = template.Library()


@register.filter
def square_of(mastery: Mastery) -> Square:
    return SQUARES[mastery]


@register.filter
def as_percent(value: float) -> str:
    """A part of the house edge. One above zero is never shown as none."""
    if 0 < value < 0.005:
        return "<0.01%"
    return f"{value:z.2f}%".replace("-", "−")


@register.filter
def as_chance(chance: float) -> str:
    """A sample never makes anything certain."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


@register.filter
def in_chips(bets: float) -> str:
    """Initial bets as chips, where a bet is 100."""
    chips = round(100 * bets)
    return f"{chips:,} chip{'s' * (chips > 1)}" if chips else "under 1 chip"
