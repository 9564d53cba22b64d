"""What the coach makes of a move, given the chips that the user had for it."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from trainer.blackjack.hands import Move, Question
from trainer.blackjack.round import RAISES, Turn
from trainer.blackjack.rules import Rules
from trainer.strategy.chart import chart_for
from trainer.strategy.grading import grade


class Finding(StrEnum):
    CORRECT = "correct"
    BEATS_CHART = "beats-chart"
    # The best move left to someone who could not pay in full for the chart's.
    MADE_DO = "made-do"
    MISTAKE = "mistake"


class Remark(NamedTuple):
    finding: Finding
    question: Question
    move: Move
    chart_move: Move
    # The chart's next choice, where the user could not pay in full for its first.
    fallback: Move | None
    # As in `blackjack.chips`, for the bet that was really at stake.
    cost: float

    @classmethod
    def load(cls, saved: dict[str, Any]) -> Self:
        return cls(
            Finding(saved["finding"]),
            Question.parse(saved["question"]),
            Move(saved["move"]),
            Move(saved["chart_move"]),
            saved["fallback"] and Move(saved["fallback"]),
            saved["cost"],
        )

    def save(self) -> dict[str, Any]:
        return self._asdict() | {"question": str(self.question)}

    @property
    def is_mistake(self) -> bool:
        return self.finding is Finding.MISTAKE


def is_short(turn: Turn, rules: Rules) -> bool:
    """Whether the rules allow a double or a split that the user cannot pay for in full."""
    return turn.share < 1 and any(move in RAISES for move in turn.question.moves(rules))


def remark_on(turn: Turn, move: Move, bet: int, rules: Rules) -> Remark:
    """`bet` is what lies on the hand."""
    result = grade(turn.question, move, rules)
    right, odds = result.chart_move, result.odds
    fallback = _fallback(turn, rules) if right in RAISES and turn.share < 1 else None
    cost = 0.0
    if result.correct:
        finding = Finding.BEATS_CHART if result.beats_chart else Finding.CORRECT
    elif fallback and odds[move] >= odds[fallback]:
        finding = Finding.MADE_DO
    else:
        finding = Finding.MISTAKE
        paid_for = _paid_for(odds, turn)
        best = max(paid_for[good] for good in (right, fallback) if good in paid_for)
        cost = max(0.0, best - paid_for[move]) * bet
    return Remark(finding, turn.question, move, right, fallback, cost)


def _fallback(turn: Turn, rules: Rules) -> Move:
    free = tuple(move for move in turn.moves if move not in RAISES)
    return chart_for(rules).move(turn.question.hand, turn.question.upcard.value, free)


def _paid_for(odds: dict[Move, float], turn: Turn) -> dict[Move, float]:
    """The odds of the moves on offer, with only as much put up as the user can pay."""
    share = float(turn.share)
    if turn.question.insurance:
        declined = odds[Move.DECLINE]
        return odds | {Move.INSURE: declined + share * (odds[Move.INSURE] - declined)}
    return {move: odds[move] * ((1 + share) / 2 if move in RAISES else 1) for move in turn.moves}
