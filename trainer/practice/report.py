"""How a drill or an exam went."""

from statistics import median
from typing import NamedTuple

from trainer.learning.situations import Category
from trainer.practice.models import Decision, Drill
from trainer.practice.tallies import thinking_time


class Score(NamedTuple):
    category: Category
    right: int
    total: int


class Report(NamedTuple):
    scores: list[Score]
    misses: list[Decision]
    # The median seconds a hand, or None if no hand was timed.
    pace: float | None


def report(drill: Drill) -> Report:
    decisions = list(drill.decisions.order_by("turn"))
    times = [taken for decision in decisions if (taken := thinking_time(decision)) is not None]
    scores = []
    for category in Category:
        marks = [decision.correct for decision in decisions if decision.categories & category.bit]
        if marks:
            scores.append(Score(category, sum(marks), len(marks)))
    return Report(
        scores=scores,
        misses=[decision for decision in decisions if not decision.correct],
        pace=median(times) / 1000 if times else None,
    )
