"""The one way that a decision is graded and kept, from a drill, an exam or the table."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max, Q, Sum

from trainer.accounts.models import User
from trainer.learning.memory import Memory
from trainer.practice import tallies
from trainer.practice.models import Decision, DecisionQuerySet, Drill, Exam, Learner
from trainer.practice.statements import insert, select, update
from trainer.skills.registry import SITUATION_NAMED, known_situations, parse_question
from trainer.skills.skill import Grade, Question

_LONGEST_KEPT = timedelta(days=1)
_held: ContextVar[tuple[Learner, ...]] = ContextVar("held", default=())


@contextmanager
def locked(user: User) -> Iterator[Learner]:
    """A transaction in which nothing else can write this user's practice.

    Read the drill inside it, and load the rules before it: on SQLite it holds the whole
    database's write lock. Answers that came out of order reach the memory once it has ended,
    so one that is inside another for the same user just joins it.
    """
    if learner := next((each for each in _held.get() if each.user_id == user.pk), None):
        yield learner
        return
    with _lock(user) as learner:
        before = _held.set((*_held.get(), learner))
        try:
            yield learner
        finally:
            _held.reset(before)
    if learner.unsorted:
        learner.memory = _sort_in(user, learner.unsorted.split())
        learner.unsorted = ""


@contextmanager
def _lock(user: User) -> Iterator[Learner]:
    with transaction.atomic():
        learner = select(Learner, lock=True, user_id=user.pk)
        if learner is None:
            learner, _ = Learner.objects.select_for_update().get_or_create(user=user)
        learner.user = user
        yield learner


def record(
    *,
    learner: Learner,
    question: Question,
    reply: str,
    now: datetime,
    asked: datetime | None,
    drill: Drill | None = None,
    offered: Sequence[str] = (),
    grade: Grade | None = None,
    tap: int | None = None,
) -> Decision:
    """Grade and keep a reply that was made at `now`, or a blank one for time run out.

    The caller holds the learner's lock, and ends the drill's turn. A player who is short of chips
    may be `offered` less than the question's choices, and be given a `grade` that allows for it.
    """
    grade = grade or (question.grade(reply) if reply else Grade(correct=False))
    taken = min(max(now - asked, timedelta()), _LONGEST_KEPT) if asked else None
    decision = Decision(
        user_id=learner.user_id,
        drill_id=drill.pk if drill else None,
        turn=drill.turn if drill else 0,
        is_hidden=bool(drill and drill.as_exam),
        at=now,
        day=learner.user.day_of(now),
        skill=question.skill.name,
        rules=question.rules.key,
        cards=str(question),
        offered=" ".join(offered or question.choices),
        move=reply,
        chart_move=question.answer,
        correct=grade.correct,
        cost=grade.cost,
        milliseconds=None if taken is None else taken // timedelta(milliseconds=1),
        situation_key=question.situation.key,
        categories=question.categories,
        tap=tap,
    )
    insert(decision)
    latest = learner.last_answered or now
    if not decision.is_hidden:
        tallies.count(decision)
        learner.answered += 1
        if now < latest:
            _mark_unsorted(learner, [decision.situation_key])
        elif not decision.is_off_chart:
            learner.memory.record(question, correct=decision.correct, day=decision.day)
    learner.last_answered = max(now, latest)
    _save(learner)
    return decision


def release(*, learner: Learner, drill: Drill) -> None:
    """Let a finished exam's answers count in the user's progress and mistakes."""
    if Exam.objects.filter(drill=drill, answers_hidden=True).update(answers_hidden=False):
        decisions = Decision.objects.filter(drill=drill)
        decisions.update(is_hidden=False)
        _take_in(learner, decisions)


def adopt(*, user: User, guest: User) -> None:
    """Give a guest's answers to a user, and remove the guest."""
    with locked(user) as learner:
        if not User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).exists():
            return
        with _lock(guest) as guest_learner:
            last = guest_learner.last_answered or guest.joined
            learner.last_answered = max(last, learner.last_answered or last)
            _take_in(learner, Decision.objects.filter(user=guest))
            Exam.objects.filter(drill__user=guest).update(answers_hidden=False)
            guest.drills.filter(finished=None).update(finished=last)
            guest.drills.update(user=user)
            guest.decisions.update(user=user, is_hidden=False)
        guest.delete()


def rebuild(user: User) -> None:
    """Derive the user's memory and tallies afresh from their decisions."""
    with locked(user) as learner:
        user.tallies.all().delete()
        user.day_tallies.all().delete()
        decisions = Decision.objects.filter(user=user)
        learner.memory, learner.answered = _replay(decisions), 0
        learner.last_answered = decisions.aggregate(last=Max("at"))["last"]
        _take_in(learner, decisions.released())
        learner.unsorted = ""
        _save(learner)


def _take_in(learner: Learner, decisions: DecisionQuerySet) -> None:
    tallies.count_all(decisions, learner.user_id)
    learner.answered += decisions.count()
    _mark_unsorted(learner, decisions.values_list("situation_key", flat=True).distinct())
    _save(learner)


def _mark_unsorted(learner: Learner, keys: Iterable[str]) -> None:
    learner.unsorted = " ".join(sorted({*learner.unsorted.split(), *keys}))


def _sort_in(user: User, keys: Collection[str]) -> Memory:
    """Replay these situations alone, in the order of time, and with no lock held meanwhile.

    One that gets another answer in the meantime stays unsorted, until the end of that answer.
    """
    tallied = user.tallies.filter(situation_key__in=keys)
    counts = tallied.values_list("situation_key").annotate(Sum("count"))
    before = set(counts.all())
    replayed = _replay(Decision.objects.filter(user=user, situation_key__in=keys))
    with _lock(user) as learner:
        sorted_in = set(keys) - {row[0] for row in before.symmetric_difference(counts.all())}
        situations = set(known_situations(sorted_in))
        for skill in {each.skill for each in situations}:
            learner.memory.of(skill).take_from(replayed.of(skill), situations)
        learner.unsorted = " ".join(sorted(set(learner.unsorted.split()) - sorted_in))
        _save(learner)
    return learner.memory


def _replay(decisions: DecisionQuerySet) -> Memory:
    memory = Memory()
    # Leaving the chart with good reason says nothing of whether the user knows it.
    telling = decisions.released().filter(
        Q(correct=False) | Q(move=F("chart_move")) | Q(offered="")
    )
    columns = ("situation_key", "cards", "rules", "correct", "day")
    for key, text, rules, correct, day in telling.oldest_first().values_list(*columns):
        if (situation := SITUATION_NAMED.get(key)) and (question := parse_question(text, rules)):
            memory.record(question, correct=correct, day=day, situation=situation)
    return memory


def _save(learner: Learner) -> None:
    learner.stored_memory = learner.memory.dumps()
    update(learner, "stored_memory", "answered", "last_answered", "unsorted")
