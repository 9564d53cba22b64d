"""Chips, drawn and written, and a round in words."""

from functools import lru_cache

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from trainer.blackjack.cards import face
from trainer.blackjack.chips import CHIP, format_chips
from trainer.blackjack.rules import Rules
from trainer.blackjack.seats import Outcome
from trainer.blackjack.view import CardView, DealerView, HandView
from trainer.strategy.advice import total_in_words
from trainer.strategy.explanation import explain
from trainer.table.coaching import Remark

register = template.Library()
register.filter(format_chips)

DENOMINATIONS = (1, 5, 25, 100)
_TALLEST_STACK = 4
_OUTCOMES = {
    Outcome.BLACKJACK: "Blackjack",
    Outcome.EVEN_MONEY: "Even money",
    Outcome.WIN: "Win",
    Outcome.PUSH: "Push",
    Outcome.LOSE: "Lose",
    Outcome.BUST: "Bust",
    Outcome.SURRENDER: "Surrender",
    Outcome.VOID: "Void",
}


@register.filter
def amount(tenths: float) -> str:
    """Such as `1,007.5`, with no sign."""
    return intcomma(format_chips(round(abs(tenths))), use_l10n=False)


@register.filter
def signed(tenths: int) -> str:
    return f"{'+' if tenths > 0 else '−' if tenths else ''}{amount(tenths)}"


@register.filter
def in_chips(tenths: float) -> str:
    """Such as `1 chip` or `7.5 chips`."""
    return f"{amount(tenths)} {'chip' if round(abs(tenths)) == CHIP else 'chips'}"


@register.filter
def tone(tenths: int) -> str:
    return "good" if tenths > 0 else "bad" if tenths else ""


@register.simple_tag
def rack(bet: int | str) -> list[tuple[int, int]]:
    """Each chip, and the bet with that chip added. A bet that was refused counts as none."""
    return [(chip, chip + (bet if isinstance(bet, int) else 0)) for chip in DENOMINATIONS]


@register.simple_tag
@lru_cache(maxsize=256)
def chip_stack(tenths: int) -> SafeString:
    """An amount as a dealer would stack it, with the largest chips at the bottom."""
    left, chips = max(tenths // CHIP, 1), []
    for chip in reversed(DENOMINATIONS):
        count, left = divmod(left, chip)
        chips += [chip] * min(count, _TALLEST_STACK)
    return format_html(
        '<svg class="chip-stack" viewBox="0 0 40 32" aria-hidden="true">{}</svg>',
        format_html_join(
            "",
            '<use class="chip-{}" href="#chip-lying" y="{}"/>',
            ((chip, -4 * height) for height, chip in enumerate(chips[:_TALLEST_STACK])),
        ),
    )


@register.filter
def total(hand: HandView | DealerView) -> str:
    return f"Soft {hand.total}" if hand.is_soft and hand.total < 21 else str(hand.total)


@register.filter
def outcome(hand: HandView) -> str:
    return _OUTCOMES[hand.outcome] if hand.outcome else ""


@register.filter
def ranks_spoken(cards: tuple[CardView, ...]) -> str:
    return ", ".join(card.rank_name for card, _ in cards if card)


@register.filter
def hand_played(remark: Remark, rules: Rules) -> str:
    """Such as "Soft 18 v 9"."""
    matchup = remark.matchup
    return f"{total_in_words(matchup, matchup.moves(rules))} v {face(matchup.upcard.value)}"


@register.filter
def move_made(remark: Remark, rules: Rules) -> str:
    return remark.matchup.name_of(remark.move, rules)


@register.filter
def rule_of_thumb(remark: Remark, rules: Rules) -> str:
    """Its first sentence, which is all that the coach's space holds."""
    rule = explain(remark.matchup, rules).rule
    return rule.partition(". ")[0].removesuffix(".") + "."
