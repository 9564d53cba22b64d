"""Parts of the progress and review pages."""

from django import template

from trainer.blackjack.rules import Rules
from trainer.learning.memory import Mastery
from trainer.practice.models import Learner
from trainer.progress import review
from trainer.progress.mastery import SQUARES
from trainer.skills.focus import Focus
from trainer.skills.strategy.situations import ChartCategory, ChartSituation
from trainer.ui.grid import Square

register = template.Library()


@register.simple_tag(takes_context=True)
def open_mistakes(context: template.RequestContext, rules: Rules | str) -> review.OpenMistakes:
    user = context["request"].visitor.user
    return review.open_mistakes(Learner.of(user), Rules.parse(str(rules)))


@register.filter
def focus_on(situation: ChartSituation) -> str:
    """The key of the narrowest focus that holds it."""
    return Focus.of_cells([situation.cell]).key if situation.cell else ChartCategory.INSURANCE


@register.filter
def square_of(standing: Mastery) -> Square:
    return SQUARES[standing]


@register.filter
def as_percent(value: float) -> str:
    """A part of the house edge. One above zero is never shown as none."""
    if 0 < value < 0.005:
        return "<0.01%"
    return f"{value:z.2f}%".replace("-", "−")


@register.filter
def in_chips(bets: float) -> str:
    """Initial bets as chips, where a bet is 100."""
    chips = round(100 * bets)
    return f"{chips:,} chip{'s' * (chips > 1)}" if chips else "under 1 chip"
