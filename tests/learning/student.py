"""A user at the drill, whose memory is stored and loaded between hands as the server does it."""

from datetime import date, timedelta
from random import Random

from trainer.blackjack.rules import DEFAULT_RULES
from trainer.learning.memory import Memory
from trainer.learning.schedule import next_question
from trainer.skills.focus import EVERYTHING, syllabus
from trainer.skills.strategy.skill import STRATEGY, on_chart

FIRST_DAY = date(2026, 3, 2)


class Student:
    """It plays strategy, and names hands and situations as the chart does."""

    def __init__(self, seed=0, rules=DEFAULT_RULES):
        self.rng = Random(seed)
        self.rules = rules
        self.today = FIRST_DAY
        self.memory = Memory()
        # Each answer's situation, matchup and whether it was right.
        self.history = []

    def sleep(self, days=1):
        self.today += timedelta(days=days)

    def answer(self, matchup, *, correct=True):
        question = STRATEGY.parse(str(matchup), self.rules)
        self.memory.record(question, correct=correct, day=self.today)
        self.memory = Memory.loads(self.memory.dumps())
        [situation] = on_chart([question.situation])
        self.history.append((situation, question.matchup, correct))
        return situation

    def next(self, focus=EVERYTHING):
        return next_question(self.memory, self.rules, focus, self.today, self.rng).matchup

    def drill(self, hands, focus=EVERYTHING, *, accuracy=1.0):
        """The situations dealt."""
        return [
            self.answer(self.next(focus), correct=self.rng.random() < accuracy)
            for _ in range(hands)
        ]

    def mastery(self, situation):
        return self.memory.mastery(STRATEGY.situation_of(situation), self.today)

    def seen(self):
        return on_chart(self.memory.seen())

    def open_mistakes(self):
        return on_chart(self.memory.open_mistakes())


def situations(rules, focus):
    return on_chart(syllabus(STRATEGY, rules, focus).situations)


def is_obvious(situation):
    return str(situation.row) in ("hard 5", "hard 6", "hard 7", "hard 19", "hard 20", "soft 20")
