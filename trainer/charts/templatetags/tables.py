"""A table's edge, rules and odds in words, and the addresses of its pages."""

from django import template
from django.urls import reverse

from trainer.blackjack.cards import ACE, TEN
from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import Rules
from trainer.blackjack.wording import rules_in_words
from trainer.strategy.edge import house_edge
from trainer.strategy.odds import odds_for

register = template.Library()
register.filter(house_edge)


@register.simple_tag
def page_url(name: str, rules: Rules | str, **query: object) -> str:
    """`{% page_url "chart" rules cell="hard16-T" %}`"""
    texts = {key: str(value) for key, value in {"rules": rules, **query}.items()}
    return reverse(f"charts:{name}", query=texts)


@register.filter
def edge_figure(percent: float) -> str:
    """To two decimals, or to three where that would show nothing but zeros."""
    return f"{percent:.{3 if abs(percent) < 0.005 else 2}f}%".replace("-", "−")


@register.filter
def edge_size(percent: float) -> str:
    """A change in the edge, without its direction."""
    return "under 0.001%" if abs(percent) < 0.0005 else edge_figure(abs(percent))


@register.filter
def rules_unlike(rules: Rules, other: Rules) -> str:
    """In words, those of the rules that the other table does not have."""
    theirs = rules_in_words(other).split(" · ")
    return " · ".join(words for words in rules_in_words(rules).split(" · ") if words not in theirs)


@register.filter
def blackjack_caveat(matchup: Matchup, rules: Rules) -> str:
    """How the odds treat a dealer blackjack, where the upcard could make one."""
    upcard = matchup.upcard.value
    if upcard not in (ACE, TEN):
        return ""
    if odds_for(rules).includes_natural(matchup.hand, upcard):
        return "The dealer may still have a blackjack, and these figures allow for it."
    return "These figures are for after the dealer has checked and found no blackjack."
