"""Accuracy by category and by day, for the answers that a user picks out."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Sum, TextChoices

from trainer.accounts.models import User
from trainer.blackjack.rules import Rules
from trainer.learning.situations import Category
from trainer.practice.models import DayTally
from trainer.practice.report import Score
from trainer.web.templatetags.ui import percent


class Period(TextChoices):
    TODAY = "today", "Today"
    MONTH = "30-days", "30 days"
    ALL = "all", "All time"


_DAYS_IN = {Period.TODAY: 1, Period.MONTH: 30}


class Count(NamedTuple):
    right: int = 0
    total: int = 0
    # How many of them count towards the pace, and their time in all.
    timed: int = 0
    milliseconds: int = 0

    @classmethod
    def sum(cls, counts: Collection["Count"]) -> "Count":
        return cls(*map(sum, zip(*counts, strict=True)))

    @property
    def pace(self) -> float | None:
        """Mean seconds a hand."""
        return self.milliseconds / self.timed / 1000 if self.timed else None

    @property
    def accuracy_in_words(self) -> str:
        return percent(self.right, self.total)

    @property
    def pace_in_words(self) -> str:
        return "–" if self.pace is None else f"{self.pace:.1f} s"


class Selection(NamedTuple):
    """Whose answers, from when, and under which rules or, for None, all."""

    user: User | None
    today: date
    period: Period = Period.ALL
    rules: Rules | None = None

    @property
    def lookups(self) -> dict[str, Any]:
        """Filters that suit both decisions and day tallies."""
        lookups: dict[str, Any] = {"user": self.user}
        if self.period in _DAYS_IN:
            lookups["day__gt"] = self.today - timedelta(days=_DAYS_IN[self.period])
        if self.rules:
            lookups["rules"] = self.rules.key
        return lookups


def scores(selection: Selection) -> list[Score]:
    """One for every category, even with no answers."""
    tallies = DayTally.objects.filter(**selection.lookups)
    sums = list(tallies.values_list("categories").annotate(Sum("right"), Sum("total")))
    return [
        Score(
            category,
            right=sum(right for bits, right, _ in sums if bits & category.bit),
            total=sum(total for bits, _, total in sums if bits & category.bit),
        )
        for category in Category
    ]


def by_day(selection: Selection) -> dict[date, Count]:
    """The days with answers, in order."""
    tallies = DayTally.objects.filter(**selection.lookups)
    sums = tallies.values_list("day").annotate(*map(Sum, Count._fields)).order_by("day")
    return {day: Count(*counts) for day, *counts in sums}


def days_in_a_row(days: Collection[date], today: date) -> int:
    """A run that reached yesterday is alive until today ends."""
    last = today if today in days else today - timedelta(days=1)
    run = 0
    while last - timedelta(days=run) in days:
        run += 1
    return run


def rules_played(user: User | None) -> list[str]:
    tallies = DayTally.objects.filter(user=user)
    return list(tallies.values_list("rules", flat=True).order_by("rules").distinct())
