"""Rules in words, and the explanation of a move."""

from typing import Any

from django import template
from django.template.loader import render_to_string

from trainer.blackjack.cards import face
from trainer.blackjack.hands import Matchup, Move
from trainer.blackjack.rules import Rules
from trainer.blackjack.wording import rules_in_short, rules_in_words, rules_on_felt
from trainer.strategy import explanation
from trainer.strategy.advice import cost_in_words, total_in_words, with_article
from trainer.ui.bars import odds_bars

register = template.Library()
register.filter(face)
register.filter(with_article)
register.filter(cost_in_words)
register.filter(total_in_words)
register.filter(rules_in_words)
register.filter(rules_in_short)
register.filter(rules_on_felt)
register.inclusion_tag("ui/odds.html")(odds_bars)


@register.filter(is_safe=True)
def one_line(text: str) -> str:
    return " ".join(text.split())


@register.simple_tag
def why(matchup: Matchup, rules: Rules | str, move: str = "") -> str:
    return render_to_string("ui/reason.txt", explain(matchup, rules, move))


@register.inclusion_tag("ui/explanation.html")
def explain(
    matchup: Matchup, rules: Rules | str, move: str = "", *, with_reason: bool = True
) -> dict[str, Any]:
    found = explanation.explain(matchup, Rules.parse(str(rules)), Move(move) if move else None)
    return {"explanation": found, "brief": not with_reason}
