"""How a drill or an exam went."""

from collections import Counter
from statistics import median
from typing import NamedTuple

from trainer.practice.models import Decision, Drill
from trainer.practice.tallies import thinking_time
from trainer.skills.registry import CATEGORY_NAMED
from trainer.skills.skill import Category

# Answers, counted by skill, category bits and whether right.
Marks = Counter[tuple[str, int, bool]]


class Score(NamedTuple):
    category: Category
    right: int
    total: int


class Report(NamedTuple):
    scores: list[Score]
    misses: list[Decision]
    # The median seconds a hand, or None if no hand was timed.
    pace: float | None


def by_category(counts: Marks) -> list[Score]:
    """Empty categories are left out."""
    scores = []
    for category in CATEGORY_NAMED.values():
        marks: Counter[bool] = Counter()
        for (skill, bits, correct), count in counts.items():
            if skill == category.skill.name and bits & category.bit:
                marks[correct] += count
        if marks.total():
            scores.append(Score(category, marks[True], marks.total()))
    return scores


def report(drill: Drill) -> Report:
    decisions = list(drill.decisions.order_by("turn"))
    times = [taken for decision in decisions if (taken := thinking_time(decision)) is not None]
    return Report(
        scores=by_category(Counter((d.skill, d.categories, d.correct) for d in decisions)),
        misses=[decision for decision in decisions if not decision.correct and decision.question],
        pace=median(times) / 1000 if times else None,
    )
