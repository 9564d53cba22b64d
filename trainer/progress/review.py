"""A user's mistakes, grouped by situation."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import F, Max, Q, QuerySet, Sum, TextChoices
from django.db.models.lookups import GreaterThan

from trainer.accounts.models import User
from trainer.practice.models import Decision, DecisionQuerySet, Learner, Tally
from trainer.skills.registry import SITUATION_NAMED
from trainer.skills.skill import Category, Situation


class Order(TextChoices):
    COST = "cost", "Costliest"
    COUNT = "count", "Most often"
    DATE = "date", "Latest"


class Status(TextChoices):
    ALL = "all", "All"
    OPEN = "open", "Open"
    LEARNED = "learned", "Learned"


_SORTED_BY = {Order.COST: "-lost", Order.COUNT: "-times", Order.DATE: "-last"}


class Group(NamedTuple):
    situation: Situation
    times: int
    # In initial bets, added up.
    cost: float
    is_open: bool


def groups(
    learner: Learner,
    *,
    order: Order = Order.COST,
    status: Status = Status.ALL,
    category: Category | None = None,
) -> list[Group]:
    sums = (
        _missed(learner)
        .filter(_within(category))
        .values("situation_key")
        .annotate(times=Sum("count"), lost=Sum("cost"), last=Max("last_at"))
        .order_by(_SORTED_BY[order], "-last", "situation_key")
        .values_list("situation_key", "times", "lost")
    )
    still_open = set(learner.memory.open_mistakes())
    found = [
        Group(situation, times, cost, situation in still_open)
        for key, times, cost in sums
        if (situation := SITUATION_NAMED.get(key))
        if category is None or category.skill is situation.skill
    ]
    if status is Status.ALL:
        return found
    return [group for group in found if group.is_open == (status is Status.OPEN)]


def answers_in(user: User | None, these: Iterable[Situation]) -> DecisionQuerySet:
    """The latest first."""
    keys = [situation.key for situation in these]
    return Decision.objects.released().filter(user=user, situation_key__in=keys).latest_first()


def mistakes_in(
    user: User | None, these: Iterable[Situation], category: Category | None
) -> DecisionQuerySet:
    return answers_in(user, these).mistakes().filter(_within(category))


def with_latest(
    user: User | None, some: Sequence[Group], category: Category | None
) -> list[tuple[Group, Decision]]:
    misses = mistakes_in(user, [group.situation for group in some], category)
    times = misses.order_by().values("situation_key").annotate(last=Max("at")).values("last")
    latest = {each.situation: each for each in misses.filter(at__in=times).oldest_first()}
    return [(group, latest[group.situation]) for group in some if group.situation in latest]


def scores_in(user: User | None, these: Sequence[Situation]) -> dict[Situation, tuple[int, int]]:
    """Right and in all, for each situation."""
    tallies = Tally.objects.filter(user=user, situation_key__in=[each.key for each in these])
    counts = {
        (key, correct): count
        for key, correct, count in tallies.values_list("situation_key", "correct").annotate(
            Sum("count")
        )
    }
    return {
        each: (right := counts.get((each.key, True), 0), right + counts.get((each.key, False), 0))
        for each in these
    }


def _missed(learner: Learner) -> QuerySet[Tally]:
    return Tally.objects.filter(user=learner.user_id, correct=False)


def _within(category: Category | None) -> Q:
    return Q(GreaterThan(F("categories").bitand(category.bit), 0)) if category else Q()
