"""Made-up history, played through the real schedule and recording with a moved clock."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction

from trainer.accounts.models import User
from trainer.blackjack.hands import Matchup, Move
from trainer.blackjack.rules import Rules
from trainer.charts.warming import warm
from trainer.practice import drills
from trainer.practice.models import Learner
from trainer.practice.recording import locked
from trainer.skills.focus import EVERYTHING
from trainer.skills.strategy.situations import ChartSituation, classify
from trainer.strategy.grading import grade

# The move, and the seconds spent on it.
Player = Callable[[Matchup, Rules], tuple[Move, float]]


class Visit(NamedTuple):
    start: datetime
    rules: Rules
    hands: int


class SampleLearner:
    """Starts unsure of the close calls, and grows surer and quicker with each showing."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._doubts: dict[ChartSituation, float] = {}
        self._played = 0

    def __call__(self, matchup: Matchup, rules: Rules) -> tuple[Move, float]:
        situation, _ = classify(matchup, rules)
        odds = dict(grade(matchup, situation.move, rules).odds)
        best = odds.pop(situation.move)
        tempting = max(odds, key=odds.__getitem__)
        closeness = 1 / (1 + 8 * max(best - odds[tempting], 0)) ** 2
        doubt = self._doubts.get(situation, 0.8 * closeness)
        self._doubts[situation] = max(0.75 * doubt, 0.06 * closeness)
        self._played += 1
        seconds = (1.4 + 2 * doubt + 1200 / (600 + self._played)) * self._rng.uniform(0.6, 1.4)
        return tempting if self._rng.random() < doubt else situation.move, seconds


def daily(*, hands: int, a_day: int, rules: Rules, now: datetime) -> list[Visit]:
    """One visit a day, the last of which ends before `now`."""
    last = now - a_day * timedelta(seconds=10)
    return [
        Visit(last - timedelta(days=ago), rules, min(a_day, hands - ago * a_day))
        for ago in reversed(range(-(-hands // a_day)))
    ]


def play(*, user: User, player: Player, visits: Sequence[Visit]) -> None:
    for now, rules, hands in visits:
        warm(rules)
        with transaction.atomic():
            for played in range(0, hands, drills.DRILL_LENGTH):
                length = min(drills.DRILL_LENGTH, hands - played)
                with locked(user) as learner:
                    drill = drills.start(
                        learner=learner, rules=rules, focus=EVERYTHING, now=now, length=length
                    )
                now = play_out(user, drills.Activity(drill), player, now, length)


def play_out(
    user: User, activity: drills.Activity, player: Player, now: datetime, hands: int
) -> datetime:
    """Answer until the drill ends or has this many hands, and return the time by then."""
    drill = activity.drill
    while not drill.finished and (drill.answered < hands or drill.correcting):
        if drill.correcting:
            move, seconds = drills.enabled_moves(drill)[0], 3.0
        else:
            move, seconds = player(Matchup.parse(drill.pending), Rules.parse(drill.rules))
        now += timedelta(seconds=seconds)
        post = drills.Post(drills.token(drill, Learner()), move)
        drill = drills.answer(user=user, activity=activity, post=post, now=now).drill
    return now
