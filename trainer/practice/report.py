"""How a drill or an exam went."""

from collections import Counter
from statistics import median
from typing import NamedTuple

from trainer.practice.models import Decision, Drill
from trainer.practice.tallies import thinking_time
from trainer.skills.strategy.situations import ChartCategory


class Score(NamedTuple):
    category: ChartCategory
    right: int
    total: int


class Report(NamedTuple):
    scores: list[Score]
    misses: list[Decision]
    # The median seconds a hand, or None if no hand was timed.
    pace: float | None


def by_category(counts: Counter[tuple[int, bool]]) -> list[Score]:
    """From answers counted by category bits and whether right. Empty categories are left out."""
    scores = []
    for category in ChartCategory:
        marks: Counter[bool] = Counter()
        for (bits, correct), count in counts.items():
            if bits & category.bit:
                marks[correct] += count
        if marks:
            scores.append(Score(category, marks[True], marks.total()))
    return scores


def report(drill: Drill) -> Report:
    decisions = list(drill.decisions.order_by("turn"))
    times = [taken for decision in decisions if (taken := thinking_time(decision)) is not None]
    return Report(
        scores=by_category(Counter((each.categories, each.correct) for each in decisions)),
        misses=[decision for decision in decisions if not decision.correct],
        pace=median(times) / 1000 if times else None,
    )
