"""Running counts, so that no page has to count decisions."""

from functools import cache

from trainer.accounts.models import User
from trainer.practice.models import DayTally, Decision, Tally
from trainer.practice.statements import add_to
from trainer.skills.strategy.situations import ChartCategory

# A longer wait is a break, not thought, and is left out of the pace.
LONGEST_THOUGHT_MS = 60_000
CATEGORY_COLUMNS = {
    category: (f"{category.name.lower()}_right", f"{category.name.lower()}_total")
    for category in ChartCategory
}


def thinking_time(decision: Decision) -> int | None:
    taken = decision.milliseconds
    return taken if taken is not None and taken <= LONGEST_THOUGHT_MS else None


def count(decision: Decision) -> None:
    whose = {"user_id": decision.user_id, "rules": decision.rules}
    add_to(
        Tally,
        key={
            **whose,
            "situation_key": decision.situation_key,
            "categories": decision.categories,
            "move": decision.move,
            "correct": decision.correct,
        },
        add={"count": 1, "cost": decision.cost},
        latest={"last_at": decision.at},
    )
    taken = thinking_time(decision)
    add_to(
        DayTally,
        key={**whose, "day": decision.day},
        add={
            "total": 1,
            "right": int(decision.correct),
            "timed": int(taken is not None),
            "milliseconds": taken or 0,
            **_by_category(decision.categories, decision.correct),
        },
    )


@cache
def _by_category(bits: int, correct: bool) -> dict[str, int]:
    counts = {}
    for category, (right, total) in CATEGORY_COLUMNS.items():
        counts[total] = int(bool(bits & category.bit))
        counts[right] = counts[total] * correct
    return counts


def clear(user: User) -> None:
    user.tallies.all().delete()
    user.day_tallies.all().delete()
