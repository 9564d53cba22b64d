"""Rules in words, and the explanation of a move."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from trainer.blackjack.cards import face
from trainer.blackjack.wording import rules_in_short, rules_in_words, rules_on_felt
from trainer.strategy.advice import cost_in_words, total_in_words, with_article
from trainer.strategy.chart import Play
from trainer.strategy.explanation import Explanation
from trainer.strategy.rows import Row
from trainer.ui.bars import odds_table

register = template.Library()
register.filter(face)
register.filter(with_article)
register.filter(cost_in_words)
register.filter(total_in_words)
register.filter(rules_in_words)
register.filter(rules_in_short)
register.filter(rules_on_felt)
register.simple_tag(odds_table, name="odds_bars")


@register.simple_tag
def chart_row(explanation: Explanation) -> str:
    """Every hand that is dealt ahead has one for each wrong move, so each is drawn once."""
    if not (explanation.row and explanation.cells):
        return ""
    return _chart_row(explanation.row, tuple(explanation.cells))


@lru_cache(maxsize=2048)
def _chart_row(row: Row, cells: tuple[tuple[str, Play, bool], ...]) -> str:
    return render_to_string("ui/chart_row.html", {"row": row, "cells": cells})


@register.filter(is_safe=True)
def one_line(text: str) -> str:
    return " ".join(text.split())
