"""Rules in words, and the explanation of a move."""

from functools import lru_cache
from typing import Any, NamedTuple

from django import template

from trainer.blackjack.cards import UPCARDS, face
from trainer.blackjack.hands import Matchup, Move
from trainer.blackjack.rules import Rules
from trainer.strategy.advice import cost_in_words, reason, rule_of_thumb
from trainer.strategy.chart import chart_for
from trainer.strategy.grading import chart_move, grade
from trainer.strategy.rows import row_of

register = template.Library()
register.filter(face)
register.filter(cost_in_words)

# Each part of a rules key in plain words, and as players shorten it.
_PARTS = {
    "h17": ("dealer hits soft 17", "H17"),
    "s17": ("dealer stands on soft 17", "S17"),
    "das": ("double after split", "DAS"),
    "ndas": ("no double after split", "no DAS"),
    "ls": ("late surrender", "surrender"),
    "ns": ("no surrender", "no surrender"),
    "es": ("early surrender", "early surrender"),
    "es10": ("early surrender except against an ace", "ES10"),
    "enhc": ("no hole card", "no hole card"),
    "6to5": ("blackjack pays 6 to 5", "6:5"),
    "d9": ("double on 9 to 11 only", "D9"),
    "d10": ("double on 10 or 11 only", "D10"),
    "sp2": ("split once only", "SP2"),
    "sp3": ("split to three hands", "SP3"),
    "rsa": ("resplit aces", "RSA"),
    "hsa": ("hit split aces", "HSA"),
    "sas": ("surrender after split", "SAS"),
}
# Two lines on a phone's felt.
_FELT_CHARACTERS = 78
_INSURANCE_RULE = (
    "Never take insurance or even money. It gains only when over a third of the unseen cards "
    "are tens, and a full shoe has 4 in 13."
)
_INSURANCE_REASON = (
    "Insurance is a side bet that the dealer has blackjack, and even money is the same bet made "
    "on your own blackjack. It pays 2 to 1, but loses more than twice as often as it wins."
)


@lru_cache(maxsize=256)
def _words(key: str, *, short: bool) -> str:
    decks, *parts = key.split("-")
    shoe = "1 deck" if decks == "1d" else f"{decks.removesuffix('d')} decks"
    return " · ".join([shoe, *(_PARTS[part][short] for part in parts)])


@register.filter
def rules_in_words(rules: Rules | str) -> str:
    return _words(str(rules), short=False)


@register.filter
def rules_in_short(rules: Rules | str) -> str:
    return _words(str(rules), short=True)


@register.filter
def rules_on_felt(rules: Rules | str) -> str:
    words = rules_in_words(rules)
    words = words if len(words) <= _FELT_CHARACTERS else rules_in_short(rules)
    # A second line never starts with a dot.
    return words.replace(" ·", "\N{NO-BREAK SPACE}·")


@register.filter
def total_in_words(matchup: Matchup, offered: tuple[Move, ...] = ()) -> str:
    """The hand as the chart reads it: a pair, where splitting is on offer."""
    hand = matchup.hand
    return "Blackjack" if hand.is_natural else row_of(hand, offered).label


class Bar(NamedTuple):
    move: Move
    figure: str
    tone: str
    # Percentages of the plot's width.
    start: str
    width: str


@register.inclusion_tag("ui/odds.html")
def odds_bars(
    odds: dict[Move, float], right: Move | None = None, wrong: Move | None = None
) -> dict[str, Any]:
    """Each move's odds as a bar from zero, best first, in chips per 100 bet."""
    low, high = min(0, *odds.values()), max(0, *odds.values())
    scale = 100 / ((high - low) or 1)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)
    # The two moves being compared must never look equal.
    gap = abs(odds[right or ranked[0]] - odds[wrong or ranked[min(1, len(ranked) - 1)]]) * 100
    digits = 1 if gap >= 0.1 or not gap else 2 if gap >= 0.01 else 3
    return {
        "zero": f"{-low * scale:.1f}",
        "bars": [
            Bar(
                move=move,
                figure=f"{odds[move] * 100:+.{digits}f}".replace("-", "−") if odds[move] else "0",
                tone="good" if move == right else "bad" if move == wrong else "",
                start=f"{(min(odds[move], 0) - low) * scale:.1f}",
                width=f"{abs(odds[move]) * scale:.1f}",
            )
            for move in ranked
        ],
    }


@register.simple_tag
def why(matchup: Matchup, rules: Rules | str, move: str = "") -> str:
    """The reason for the chart's move, as an answer to `move` if one was made."""
    if matchup.insurance:
        return _INSURANCE_REASON
    made = Move(move) if move else None
    return reason(matchup.hand, matchup.upcard.value, Rules.parse(str(rules)), made)


@register.inclusion_tag("ui/explanation.html")
def explain(
    matchup: Matchup, rules: Rules | str, move: str = "", *, with_reason: bool = True
) -> dict[str, Any]:
    """The rule of thumb, the chart row, the odds, and what `move` costs if it is a mistake."""
    rules = Rules.parse(str(rules))
    right = chart_move(matchup, rules)
    result = grade(matchup, Move(move or right), rules)
    context = {
        "grade": result,
        "wrong": None if result.correct else Move(move),
        "reason": why(matchup, rules, move) if with_reason else "",
    }
    if matchup.insurance:
        return context | {"rule": _INSURANCE_RULE}

    chart, offered = chart_for(rules), matchup.moves(rules)
    row = row_of(matchup.hand, offered)
    return context | {
        "rule": rule_of_thumb(row, chart, offered, after_split=matchup.hand.after_split),
        "row": row,
        "cells": [
            (face(upcard), chart.play(row, upcard), upcard == matchup.upcard.value)
            for upcard in UPCARDS
        ],
    }
