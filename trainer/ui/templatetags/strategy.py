"""Rules in words, and the explanation of a move."""

from django import template

from trainer.blackjack.cards import face
from trainer.blackjack.wording import rules_in_short, rules_in_words, rules_on_felt
from trainer.strategy.advice import cost_in_words, total_in_words, with_article
from trainer.ui.pictures import chart_row, odds_table

register = template.Library()
register.filter(face)
register.filter(with_article)
register.filter(cost_in_words)
register.filter(total_in_words)
register.filter(rules_in_words)
register.filter(rules_in_short)
register.filter(rules_on_felt)
register.simple_tag(odds_table, name="odds_bars")
register.simple_tag(chart_row)


@register.filter(is_safe=True)
def one_line(text: str) -> str:
    return " ".join(text.split())
