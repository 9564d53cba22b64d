"""The chart decides the grade, and the odds explain it."""

from math import inf
from typing import NamedTuple

from trainer.blackjack.hands import Hand, Matchup, Move
from trainer.blackjack.rules import Rules
from trainer.strategy.chart import chart_for
from trainer.strategy.odds import odds_for


class Grade(NamedTuple):
    chart_move: Move
    correct: bool
    # In initial bets. Above zero exactly when the move is not correct.
    cost: float
    # Not the chart's move, but at least as good for these very cards.
    beats_chart: bool
    odds: dict[Move, float]


def grade(matchup: Matchup, move: Move, rules: Rules) -> Grade:
    """`move` must be one of those on offer."""
    hand, upcard, chart = matchup.hand, matchup.upcard.value, chart_for(rules)
    if matchup.insurance:
        right, odds = chart.insurance, odds_for(rules).insurance(hand)
    else:
        odds = odds_for(rules).of(hand, upcard)
        right = chart.move(hand, upcard, odds)
    cost = max(0.0, odds[right] - odds[move])
    return Grade(right, cost == 0, cost, cost == 0 and move != right, odds)


def chart_move(matchup: Matchup, rules: Rules) -> Move:
    chart = chart_for(rules)
    if matchup.insurance:
        return chart.insurance
    return chart.move(matchup.hand, matchup.upcard.value)


def odds_agree(hand: Hand, upcard: int, rules: Rules) -> bool:
    """Whether the chart's move is strictly the best for these very cards."""
    odds = odds_for(rules).of(hand, upcard)
    right = odds.pop(chart_for(rules).move(hand, upcard, odds))
    return right > max(odds.values(), default=-inf)
