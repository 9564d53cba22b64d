"""Links to drills, and decisions in words."""

from django import template

from trainer.blackjack.cards import face
from trainer.blackjack.hands import Move, Question
from trainer.blackjack.rules import Rules
from trainer.practice import addresses
from trainer.web.templatetags.strategy import total_in_words

register = template.Library()


@register.simple_tag
def drill_url(rules: Rules | str, focus: str) -> str:
    """`focus` is a focus key or a category."""
    return addresses.drill_url(str(rules), str(focus))


@register.filter
def move_in_words(move: str, question: Question) -> str:
    return "even money" if move == Move.INSURE and question.hand.is_natural else str(move)


@register.filter
def hand_in_words(question: Question) -> str:
    """Such as "Soft 18 v 9"."""
    if question.insurance:
        return "Even money" if question.hand.is_natural else "Insurance"
    return f"{total_in_words(question)} v {face(question.upcard.value)}"


@register.filter
def spoken(question: Question) -> str:
    """For a screen reader."""
    cards = ", ".join(card.name.partition(" ")[0] for card in question.cards)
    split = f" after splitting to {question.hands} hands" if question.hands > 1 else ""
    return f"You have {cards}{split}. The dealer shows {question.upcard.name.partition(' ')[0]}."
