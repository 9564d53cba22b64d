"""The pace of an attempt: the median time of its scored hands."""

from decimal import Decimal
from statistics import median

from trainer.practice.models import Decision

# Far slower than any pace that can be set, and small enough to store.
_SLOWEST_MS = 999_900


def pace_of(drill_id: int, hands: int) -> int | None:
    """In tenths of a second, as it is shown, over the latest hands. None if none was timed.

    A long wait counts like any other time. Were it left out as a break, stalling would pay.
    """
    latest = Decision.objects.filter(drill=drill_id).order_by("-turn")[:hands]
    times = [taken for taken in latest.values_list("milliseconds", flat=True) if taken is not None]
    return int(min(median(times), _SLOWEST_MS) + 50) // 100 if times else None


def in_seconds(tenths: int | None) -> Decimal | None:
    return None if tenths is None else Decimal(tenths).scaleb(-1)


def is_too_slow(tenths: int | None, pace: Decimal | None) -> bool:
    """Whether an attempt misses the pace that is set, if any is."""
    return pace is not None and (tenths is None or tenths > pace * 10)
