"""What the coach makes of a move, given the chips that the user had for it."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from trainer.blackjack.hands import Matchup, Move
from trainer.blackjack.round import RAISES, Action
from trainer.blackjack.rules import Rules
from trainer.strategy.chart import chart_for
from trainer.strategy.grading import grade


class Finding(StrEnum):
    CORRECT = "correct"
    BEATS_CHART = "beats-chart"
    # The best move left to someone who could not pay in full for the chart's.
    SHORT_OF_CHIPS = "short-of-chips"
    # A double or a split that is right at full price, but not for the few chips that were left.
    TOO_FEW_CHIPS = "too-few-chips"
    MISTAKE = "mistake"

    @classmethod
    def _missing_(cls, value: object) -> "Finding | None":
        """Rounds saved by earlier releases have another name for it."""
        return cls.SHORT_OF_CHIPS if value == "made-do" else None


class Remark(NamedTuple):
    finding: Finding
    matchup: Matchup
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
            Matchup.parse(saved["question"]),
            Move(saved["move"]),
            Move(saved["chart_move"]),
            saved["fallback"] and Move(saved["fallback"]),
            saved["cost"],
        )

    def save(self) -> dict[str, Any]:
        saved = self._asdict()
        return saved | {"question": str(saved.pop("matchup"))}

    @property
    def is_mistake(self) -> bool:
        return self.finding in (Finding.MISTAKE, Finding.TOO_FEW_CHIPS)


def is_short(action: Action, rules: Rules) -> bool:
    """Whether the rules allow a double or a split that the user cannot pay for in full."""
    return action.share < 1 and any(move in RAISES for move in action.matchup.moves(rules))


def remark_on(action: Action, move: Move, bet: int, rules: Rules) -> Remark:
    """`bet` is what lies on the hand."""
    result = grade(action.matchup, move, rules)
    right, odds = result.chart_move, result.odds
    raises = right in RAISES or (result.correct and move in RAISES)
    fallback = _fallback(action, rules) if raises and action.share < 1 else None
    paid_for, cost = _paid_for(odds, action), 0.0
    if result.correct and move in RAISES and fallback and paid_for[fallback] > paid_for[move]:
        finding = Finding.TOO_FEW_CHIPS
        cost = (paid_for[fallback] - paid_for[move]) * bet
    elif result.correct:
        finding = Finding.BEATS_CHART if result.beats_chart else Finding.CORRECT
    elif fallback and odds[move] >= odds[fallback]:
        finding = Finding.SHORT_OF_CHIPS
    else:
        finding = Finding.MISTAKE
        best = max(paid_for[good] for good in (right, fallback) if good in paid_for)
        cost = max(0.0, best - paid_for[move]) * bet
    return Remark(finding, action.matchup, move, right, fallback, cost)


def _fallback(action: Action, rules: Rules) -> Move:
    free = tuple(move for move in action.moves if move not in RAISES)
    return chart_for(rules).move(action.matchup.hand, action.matchup.upcard.value, free)


def _paid_for(odds: dict[Move, float], action: Action) -> dict[Move, float]:
    """The odds of the moves on offer, with only as much put up as the user can pay."""
    share = float(action.share)
    if action.matchup.insurance:
        declined = odds[Move.DECLINE]
        return odds | {Move.INSURE: declined + share * (odds[Move.INSURE] - declined)}
    return {move: odds[move] * ((1 + share) / 2 if move in RAISES else 1) for move in action.moves}
