"""How many hands a simulated learner needs under our schedule, and under two others.

The learner is the ACT-R memory model of Pavlik and Anderson (2005), with its usual parameters.
The schedule sees only whether each answer was right. docs/learning.md has the method.
"""

import math
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from statistics import mean

import numpy as np

from trainer.blackjack.rules import DEFAULT_RULES
from trainer.learning.memory import Memory
from trainer.learning.schedule import next_question
from trainer.skills.focus import EVERYTHING, syllabus
from trainer.skills.strategy.situations import ChartSituation
from trainer.skills.strategy.skill import STRATEGY, on_chart
from trainer.skills.strategy.syllabus import arising

SEEDS = range(10)
# The share of the situations that each always gets right.
PLAYERS = {"beginner": 0.55, "rusty": 0.85}
MASTERY = 0.95
HANDS_A_DAY = 100
HAND_SECONDS = 5
NIGHT_SECONDS = 2160
MOST_DAYS = 600
FIRST_DAY = date(2026, 1, 1)

DECAY_SCALE = 0.217
DECAY_FLOOR = 0.177
THRESHOLD = -0.704
NOISE = 0.255


class Learner:
    def __init__(self, everything: Sequence[ChartSituation], known: float, rng: Random) -> None:
        self.rng = rng
        self.now = 0.0
        self.count = len(everything)
        unknown = rng.sample(
            sorted(everything, key=lambda each: each.key), round(self.count * (1 - known))
        )
        # For each situation still to be learned: when it was shown, and each showing's decay.
        self.times = {situation: np.empty(0) for situation in unknown}
        self.decays = dict(self.times)

    def strength(self, situation: ChartSituation) -> float:
        """e to the power of the activation."""
        return float(((self.now - self.times[situation]) ** -self.decays[situation]).sum())

    def answer(self, situation: ChartSituation) -> bool:
        correct = True
        if situation in self.times:
            strength = self.strength(situation)
            correct = self.rng.random() < recall(strength)
            self.times[situation] = np.append(self.times[situation], self.now)
            decay = DECAY_SCALE * strength + DECAY_FLOOR
            self.decays[situation] = np.append(self.decays[situation], decay)
        self.now += HAND_SECONDS
        return correct

    def mean_recall(self) -> float:
        return 1 - sum(1 - recall(self.strength(each)) for each in self.times) / self.count


def recall(strength: float) -> float:
    return 1 / (1 + math.exp((THRESHOLD - math.log(strength)) / NOISE)) if strength else 0.0


def all_situations() -> list[ChartSituation]:
    return on_chart(syllabus(STRATEGY, DEFAULT_RULES, EVERYTHING).situations)


# Plays one hand with the learner on the given day.
Teacher = Callable[[Learner, date], object]


def upcard(rng: Random) -> Teacher:
    stored = ""

    def play(learner: Learner, day: date) -> None:
        nonlocal stored
        memory = Memory.loads(stored)
        question = next_question(memory, DEFAULT_RULES, EVERYTHING, day, rng)
        [situation] = on_chart([question.situation])
        memory.record(question, correct=learner.answer(situation), day=day)
        stored = memory.dumps()

    return play


def uniform(rng: Random) -> Teacher:
    everything = all_situations()
    return lambda learner, day: learner.answer(rng.choice(everything))


def shoe(rng: Random) -> Teacher:
    """Each situation as often as it arises in play from a shoe."""
    often = arising(DEFAULT_RULES)
    everything, weights = list(often), list(accumulate(often.values()))
    return lambda learner, day: learner.answer(rng.choices(everything, cum_weights=weights)[0])


def hands_to_mastery(teaching: Callable[[Random], Teacher], known: float, seed: int) -> float:
    """Infinite for a learner who is not there after MOST_DAYS."""
    learner = Learner(all_situations(), known, Random(f"learner {seed}"))
    play = teaching(Random(f"teacher {seed}"))
    for days in range(MOST_DAYS):
        if learner.mean_recall() >= MASTERY:
            return days * HANDS_A_DAY
        for _ in range(HANDS_A_DAY):
            play(learner, FIRST_DAY + timedelta(days=days))
        learner.now += NIGHT_SECONDS
    return math.inf


def main() -> None:
    count = len(all_situations())
    print(f"A simulation: hands until mean recall of {count} situations is {MASTERY:.0%}")
    print(f"under {DEFAULT_RULES}, as the mean and range of {len(SEEDS)} seeds.")
    ratios = {}
    for player, known in PLAYERS.items():
        means = {}
        for teaching in (upcard, uniform, shoe):
            hands = [hands_to_mastery(teaching, known, seed) for seed in SEEDS]
            means[teaching] = mean(hands)
            print(f"{player:10}{teaching.__name__:9}{_summary(hands)}", flush=True)
        ratios[player] = means[uniform] / means[upcard]
    print(
        "Times fewer hands than uniform dealing: "
        f"beginner {ratios['beginner']:.2f}, rusty player {ratios['rusty']:.2f}"
    )


def _summary(hands: list[float]) -> str:
    if unfinished := hands.count(math.inf):
        return f"over {MOST_DAYS * HANDS_A_DAY:,} for {unfinished} of the seeds"
    return f"{mean(hands):,.0f} ({min(hands):,.0f} to {max(hands):,.0f})"


if __name__ == "__main__":
    main()
