"""Accuracy by category."""

from django.db.models import QuerySet, Sum

from trainer.learning.situations import Category
from trainer.practice.models import DayTally
from trainer.practice.report import Score


def scores(days: QuerySet[DayTally]) -> list[Score]:
    """One for every category, even with no answers."""
    sums = list(days.values_list("categories").annotate(Sum("right"), Sum("total")))
    return [
        Score(
            category,
            right=sum(right for bits, right, _ in sums if bits & category.bit),
            total=sum(total for bits, _, total in sums if bits & category.bit),
        )
        for category in Category
    ]
