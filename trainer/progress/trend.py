"""Accuracy and pace over time, in few enough points for a phone."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from django.utils.dateformat import format as format_date

from trainer.practice.drills import DRILL_LENGTH
from trainer.practice.models import Decision
from trainer.practice.tallies import thinking_time
from trainer.progress.accuracy import Count, Selection

MOST_POINTS = 30
# Fewer days than this make no line, so their answers are plotted in runs.
LEAST_DAYS = 3


class Point(NamedTuple):
    # On any even scale.
    at: int
    label: str
    # Its name on the axis.
    tick: str
    answers: Count


class Trend(NamedTuple):
    # What one point covers, such as "day".
    step: str
    heading: str
    points: list[Point]

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return [
            (label, f"{got.right:,} of {got.total:,}", got.accuracy_in_words, got.pace_in_words)
            for _, label, _, got in self.points
        ]


def trend(selection: Selection, days: Mapping[date, Count]) -> Trend:
    if len(days) >= LEAST_DAYS:
        return _by_date(days, selection.today)
    return _by_hands(selection, Count.sum(days.values()).total)


def _by_date(days: Mapping[date, Count], today: date) -> Trend:
    first, last = min(days), max(days)
    width = ceil(((last - first).days + 1) / MOST_POINTS)
    spans = defaultdict(list)
    for day, count in days.items():
        # Counted back from the last day, so that the newest point is a full one.
        spans[(last - day).days // width].append(count)

    def name(day: date) -> str:
        return format_date(day, "j M" if first.year == today.year else "j M Y")

    points: list[Point] = []
    for back, counts in sorted(spans.items(), reverse=True):
        end = last - timedelta(days=back * width)
        start = max(end - timedelta(days=width - 1), first)
        label = name(end) if start == end else f"{name(start)} to {name(end)}"
        points.append(Point(-back, label, name(end if points else start), Count.sum(counts)))
    return Trend("day" if width == 1 else f"{width} days", "Date", points)


def _by_hands(selection: Selection, total: int) -> Trend:
    runs = range(0, total, DRILL_LENGTH)[-MOST_POINTS:]
    latest = (
        Decision.objects.released()
        .filter(skill=selection.skill.name, **selection.lookups)
        .latest_first()
    )
    skipped = runs[0] if runs else 0
    answers = list(latest.only("correct", "milliseconds")[: total - skipped])[::-1]
    points = []
    for start in runs:
        run = answers[start - skipped : start - skipped + DRILL_LENGTH]
        times = [taken for each in run if (taken := thinking_time(each)) is not None]
        count = Count(sum(each.correct for each in run), len(run), len(times), sum(times))
        end = start + len(run)
        points.append(Point(start, f"{start + 1:,} to {end:,}", f"hand {end:,}", count))
    return Trend(f"{DRILL_LENGTH} hands", "Hands", points)
