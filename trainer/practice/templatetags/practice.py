"""Links to drills, and decisions in words."""

from django import template

from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import Rules
from trainer.practice import addresses
from trainer.practice.models import Decision, Drill
from trainer.skills.strategy.situations import INSURANCE

register = template.Library()


@register.simple_tag
def drill_url(rules: Rules | str, focus: str) -> str:
    """`focus` is a focus key or a category."""
    return addresses.drill_url(str(rules), str(focus))


@register.filter
def move_in_words(move: str, asked: Drill | Decision) -> str:
    return asked.question.name_of(move, Rules.parse(asked.rules))


@register.filter
def in_words(decision: Decision) -> str:
    """Such as "Soft 18 v 4 with 3 cards", since that is why it could not be doubled."""
    label, question = decision.situation.label, decision.question
    if question.insurance and not question.is_even_money(Rules.parse(decision.rules)):
        return INSURANCE.label
    if len(question.cards) > 2:
        return f"{label} with {len(question.cards)} cards"
    return f"{label} after a split" if question.hands > 1 else label


@register.filter
def spoken(question: Matchup) -> str:
    """For a screen reader."""
    cards = ", ".join(card.rank_name for card in question.cards)
    split = f" after splitting to {question.hands} hands" if question.hands > 1 else ""
    return f"You have {cards}{split}. The dealer shows {question.upcard.rank_name}."
