"""A user at the drill, whose memory is stored and loaded between hands as the server does it."""

from datetime import date, timedelta
from random import Random

from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.learning.memory import Memory
from trainer.learning.schedule import next_question
from trainer.skills.focus import EVERYTHING
from trainer.skills.strategy.situations import classify

FIRST_DAY = date(2026, 3, 2)


class Student:
    def __init__(self, seed=0, rules=DEFAULT_RULES):
        self.rng = Random(seed)
        self.rules = rules
        self.today = FIRST_DAY
        self.memory = Memory()
        # Each answer's situation, question and whether it was right.
        self.history = []

    def sleep(self, days=1):
        self.today += timedelta(days=days)

    def answer(self, question, *, correct=True):
        if isinstance(question, str):
            question = Matchup.parse(question)
        situation, _ = classify(question, self.rules)
        self.memory.record(
            situation, correct=correct, day=self.today, question=question, rules=self.rules
        )
        self.memory = Memory.loads(self.memory.dumps())
        self.history.append((situation, question, correct))
        return situation

    def next(self, focus=EVERYTHING):
        return next_question(self.memory, self.rules, focus, self.today, self.rng)

    def drill(self, hands, focus=EVERYTHING, *, accuracy=1.0):
        """The situations dealt."""
        return [
            self.answer(self.next(focus), correct=self.rng.random() < accuracy)
            for _ in range(hands)
        ]

    def mastery(self, situation):
        return self.memory.mastery(situation, self.today)


def is_obvious(situation):
    return str(situation.row) in ("hard 5", "hard 6", "hard 7", "hard 19", "hard 20", "soft 20")
