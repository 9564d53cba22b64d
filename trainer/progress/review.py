"""A user's mistakes, grouped by situation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import F, Max, Q, QuerySet, Sum, TextChoices
from django.db.models.lookups import GreaterThan

from trainer.accounts.models import User
from trainer.blackjack.rules import Rules
from trainer.practice.models import Decision, DecisionQuerySet, Learner, Tally
from trainer.skills.focus import MISTAKES
from trainer.skills.strategy.dealing import situations
from trainer.skills.strategy.situations import ChartCategory, ChartSituation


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
    situation: ChartSituation
    times: int
    # In initial bets, added up.
    cost: float
    is_open: bool


class OpenMistakes(NamedTuple):
    # How many situations a drill under the current rules can deal.
    here: int
    # How many others there are, by the rules under which each was last missed.
    elsewhere: list[tuple[str, int]]


def groups(
    learner: Learner,
    *,
    order: Order = Order.COST,
    status: Status = Status.ALL,
    category: ChartCategory | None = None,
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
        Group(situation := ChartSituation.parse(key), times, cost, situation in still_open)
        for key, times, cost in sums
    ]
    if status is Status.ALL:
        return found
    return [group for group in found if group.is_open == (status is Status.OPEN)]


def answers_in(user: User | None, these: Iterable[ChartSituation]) -> DecisionQuerySet:
    """The latest first."""
    keys = [situation.key for situation in these]
    return Decision.objects.released().filter(user=user, situation_key__in=keys).order_by("-place")


def mistakes_in(
    user: User | None, these: Iterable[ChartSituation], category: ChartCategory | None
) -> DecisionQuerySet:
    return answers_in(user, these).mistakes().filter(_within(category))


def with_latest(
    user: User | None, some: Sequence[Group], category: ChartCategory | None
) -> list[tuple[Group, Decision]]:
    misses = mistakes_in(user, [group.situation for group in some], category)
    places = misses.order_by().values("situation_key").annotate(last=Max("place")).values("last")
    latest = {each.situation: each for each in Decision.objects.filter(user=user, place__in=places)}
    return [(group, latest[group.situation]) for group in some]


def scores_in(
    user: User | None, these: Sequence[ChartSituation]
) -> dict[ChartSituation, tuple[int, int]]:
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


def open_mistakes(learner: Learner, rules: Rules) -> OpenMistakes:
    still_open = set(learner.memory.open_mistakes())
    others = still_open.difference(situations(rules, MISTAKES))
    misses = _missed(learner).filter(situation_key__in=[situation.key for situation in others])
    last_rules = dict(
        misses.exclude(rules=rules.key).order_by("last_at").values_list("situation_key", "rules")
    )
    return OpenMistakes(len(still_open) - len(others), Counter(last_rules.values()).most_common())


def _missed(learner: Learner) -> QuerySet[Tally]:
    return Tally.objects.filter(user=learner.user_id, correct=False)


def _within(category: ChartCategory | None) -> Q:
    return Q(GreaterThan(F("categories").bitand(category.bit), 0)) if category else Q()
