"""Made-up history, played through the real schedule and recording with a moved clock."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from trainer.accounts.models import User
from trainer.blackjack.hands import Matchup, Move
from trainer.blackjack.rules import Rules
from trainer.charts.warming import warm
from trainer.practice import drills
from trainer.practice.models import Drill, Learner
from trainer.practice.recording import locked
from trainer.skills.focus import EVERYTHING
from trainer.skills.strategy.situations import ChartSituation, classify
from trainer.strategy.grading import grade

# The move, and the seconds spent on it.
Player = Callable[[Matchup, Rules], tuple[Move, float]]


class Sitting(NamedTuple):
    start: datetime
    rules: Rules
    hands: int


class SampleLearner:
    """Starts unsure of the close calls, and grows surer and quicker with each showing."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._doubts: dict[ChartSituation, float] = {}
        self._played = 0

    def __call__(self, question: Matchup, rules: Rules) -> tuple[Move, float]:
        situation, _ = classify(question, rules)
        odds = dict(grade(question, situation.move, rules).odds)
        best = odds.pop(situation.move)
        tempting = max(odds, key=odds.__getitem__)
        closeness = 1 / (1 + 8 * max(best - odds[tempting], 0)) ** 2
        doubt = self._doubts.get(situation, 0.8 * closeness)
        self._doubts[situation] = max(0.75 * doubt, 0.06 * closeness)
        self._played += 1
        seconds = (1.4 + 2 * doubt + 1200 / (600 + self._played)) * self._rng.uniform(0.6, 1.4)
        return tempting if self._rng.random() < doubt else situation.move, seconds


def daily(*, hands: int, a_day: int, rules: Rules, now: datetime) -> list[Sitting]:
    """One sitting a day, the last of which ends before `now`."""
    last = now - a_day * timedelta(seconds=10)
    return [
        Sitting(last - timedelta(days=ago), rules, min(a_day, hands - ago * a_day))
        for ago in reversed(range(-(-hands // a_day)))
    ]


def play(*, user: User, player: Player, sittings: Sequence[Sitting]) -> None:
    for now, rules, hands in sittings:
        warm(rules)
        with locked(user) as learner:
            for played in range(0, hands, drills.DRILL_LENGTH):
                length = min(drills.DRILL_LENGTH, hands - played)
                drill = drills.start(
                    learner=learner, rules=rules, focus=EVERYTHING, now=now, length=length
                )
                now = _play_out(learner, drill, player, now)


def next_press(drill: Drill, player: Player) -> tuple[Move, float]:
    """The player's answer, or after a mistake the right move, which goes on."""
    if drill.correcting:
        return drills.enabled_moves(drill)[0], 3.0
    return player(drill.question, Rules.parse(drill.rules))


def _play_out(learner: Learner, drill: Drill, player: Player, now: datetime) -> datetime:
    while not drill.finished:
        move, seconds = next_press(drill, player)
        now += timedelta(seconds=seconds)
        turn = drills.token(drill, learner)
        drills.answer(learner=learner, drill=drill, turn=turn, move=move, now=now)
    return now
