"""The one way that a decision is graded and kept, from a drill, an exam or the table."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max

from trainer.accounts.models import User
from trainer.blackjack.hands import Matchup, Move
from trainer.blackjack.rules import Rules
from trainer.learning.memory import Memory
from trainer.practice import tallies
from trainer.practice.models import Decision, Drill, Learner
from trainer.practice.statements import insert, select, update
from trainer.skills.strategy.situations import classify
from trainer.strategy.grading import grade

_LONGEST_KEPT = timedelta(days=1)


@contextmanager
def locked(user: User) -> Iterator[Learner]:
    """A transaction in which nothing else can write this user's practice.

    Read the drill inside it, and load the rules before it: on SQLite it holds the whole
    database's write lock.
    """
    with transaction.atomic():
        learner = select(Learner, lock=True, user_id=user.pk)
        if learner is None:
            learner, _ = Learner.objects.select_for_update().get_or_create(user=user)
        learner.user = user
        yield learner


def record(
    *,
    learner: Learner,
    drill: Drill,
    question: Matchup,
    move: Move | None,
    now: datetime,
    offered: Sequence[Move] = (),
    made_do: bool = False,
) -> Decision:
    """Grade a move on offer, or None for time run out, as the decision of the drill's turn.

    The caller holds the learner's lock, and ends the turn. The time taken is since `drill.dealt`.
    Short of chips, a player may be `offered` less than the rules allow, and has `made_do`
    rightly with the best move left.
    """
    rules = Rules.parse(drill.rules)
    situation, categories = classify(question, rules)
    result = grade(question, move, rules) if move else None
    taken = min(max(now - drill.dealt, timedelta()), _LONGEST_KEPT) if drill.dealt else None
    decision = Decision(
        user_id=learner.user_id,
        drill_id=drill.pk,
        turn=drill.turn,
        at=now,
        day=learner.user.day_of(now),
        rules=rules.key,
        cards=str(question),
        offered=" ".join(offered or question.moves(rules)),
        move=move or "",
        chart_move=situation.move,
        correct=made_do or bool(result and result.correct),
        cost=result.cost if result and not made_do else 0,
        milliseconds=None if taken is None else taken // timedelta(milliseconds=1),
        situation_key=situation.key,
        categories=categories,
    )
    decision.question = question
    if not drill.sealed:
        _take_in(learner, decision)
    insert(decision)
    learner.last_answered = now
    _save(learner)
    return decision


def release(*, learner: Learner, drill: Drill) -> None:
    """Unseal an exam, so that its answers count in the user's progress and review."""
    if drill.sealed:
        drill.sealed = False
        update(drill, "sealed")
        _take_in_stored(learner, drill.decisions.order_by("turn"))


def rebuild(user: User) -> None:
    """Derive the user's memory and tallies afresh from their decisions."""
    with locked(user) as learner:
        tallies.clear(user)
        decisions = Decision.objects.filter(user=user)
        learner.memory, learner.answered = Memory.loads(""), 0
        learner.last_answered = decisions.aggregate(last=Max("at"))["last"]
        _take_in_stored(learner, decisions.released().order_by("place"))


def adopt(*, user: User, guest: User) -> None:
    """Give a guest's answers to a user, and remove the guest.

    They go after the user's own. Sorting them in by time would mean replaying a whole history
    under the write lock.
    """
    with locked(user) as learner:
        if not User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).exists():
            return
        with locked(guest) as guest_learner:
            last = guest_learner.last_answered or guest.joined
            guest.drills.filter(finished=None).update(finished=last)
            guest.drills.update(user=user, sealed=False)
            guest.decisions.update(user=user, place=None)
        guest.delete()
        learner.last_answered = max(last, learner.last_answered or last)
        adopted = Decision.objects.filter(user=user, place=None, drill__sealed=False)
        _take_in_stored(learner, adopted.order_by("at", "pk"))


def _take_in_stored(learner: Learner, decisions: Iterable[Decision]) -> None:
    for decision in decisions:
        place = decision.place
        _take_in(learner, decision)
        if decision.place != place:
            update(decision, "place")
    _save(learner)


def _take_in(learner: Learner, decision: Decision) -> None:
    decision.place = learner.answered
    learner.answered += 1
    tallies.count(decision)
    # Leaving the chart with good reason says nothing of whether the user knows it.
    if not decision.is_off_chart:
        learner.memory.record(
            decision.situation,
            correct=decision.correct,
            day=decision.day,
            question=decision.question,
            rules=Rules.parse(decision.rules),
        )


def _save(learner: Learner) -> None:
    learner.stored_memory = learner.memory.dumps()
    update(learner, "stored_memory", "answered", "last_answered")
