"""Starting drills and exams, and taking their turns."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from random import Random
from typing import Any, NamedTuple
from uuid import UUID

from trainer.accounts.models import User
from trainer.blackjack.hands import Matchup, Move
from trainer.blackjack.rules import Rules
from trainer.learning.schedule import NothingToDeal, next_question
from trainer.practice.models import RIGHT, WRONG, Decision, Drill, Learner
from trainer.practice.recording import record
from trainer.practice.statements import select, update
from trainer.skills.focus import Focus
from trainer.skills.strategy.dealing import deal
from trainer.skills.strategy.situations import ChartSituation
from trainer.strategy.grading import chart_move

DRILL_LENGTH = 20
# An answer given as the clock runs out still has to cross the network.
GRACE = timedelta(seconds=1)


class Result(Enum):
    GRADED = auto()
    WENT_ON = auto()
    STALE = auto()
    ILLEGAL = auto()


class Outcome(NamedTuple):
    result: Result
    decision: Decision | None = None


def token(drill: Drill, learner: Learner) -> str:
    """The name of the drill's turn, which a post must repeat.

    A first hand has no row, and the schedule could deal another by the time it is answered.
    So its name holds the cards, and only a hand that was on screen is ever graded.
    """
    return f"{drill.pk}.{drill.turn}" if drill.pk else f"new.{learner.answered}.{drill.pending}"


def current_drill(
    *, learner: Learner, user: User | None, key: UUID, rules: Rules, focus: Focus, now: datetime
) -> Drill:
    """The visitor's open drill with these settings, or else a new one that is not yet saved."""
    settings: dict[str, Any] = {
        "kind": Drill.Kind.DRILL,
        "assigned": False,
        "rules": rules.key,
        "focus": focus.key,
    }
    if user and (drill := select(Drill, user_id=user.pk, finished=None, **settings)):
        return drill
    today = user.day_of(now) if user else now.date()
    rng = Random(f"{key} {learner.answered} {rules} {focus.key}")
    question = next_question(learner.memory, rules, focus, today, rng)
    return Drill(user=user, length=DRILL_LENGTH, started=now, pending=str(question), **settings)


def start(
    *,
    learner: Learner,
    rules: Rules,
    focus: Focus,
    now: datetime,
    length: int | None = None,
    plan: Sequence[ChartSituation] = (),
    seconds_per_hand: int | None = None,
    assigned: bool = False,
) -> Drill:
    """Save a drill with its first hand dealt. With a plan it is an exam, and starts sealed."""
    drill = Drill.objects.create(
        user=learner.user,
        kind=Drill.Kind.EXAM if plan else Drill.Kind.DRILL,
        assigned=assigned,
        rules=rules.key,
        focus=focus.key,
        length=len(plan) or length,
        plan=" ".join(situation.key for situation in plan),
        seconds_per_hand=seconds_per_hand,
        sealed=bool(plan),
        started=now,
    )
    _deal_next(learner, drill, now)
    _end_turn(drill)
    return drill


def enabled_moves(drill: Drill) -> tuple[Move, ...]:
    rules = Rules.parse(drill.rules)
    if drill.correcting:
        return (chart_move(drill.question, rules),)
    return drill.question.moves(rules)


def refusal(
    *, learner: Learner, drill: Drill, turn: str, move: str, now: datetime
) -> Result | None:
    """Why this post must change nothing, if so."""
    if drill.finished or turn != token(drill, learner):
        return Result.STALE
    if move in enabled_moves(drill) or (drill.deadline and now >= drill.deadline):
        return None
    return Result.ILLEGAL


def answer(*, learner: Learner, drill: Drill, turn: str, move: str, now: datetime) -> Outcome:
    """Take one post: grade it, record it and deal the next hand. Call it inside `locked`."""
    if refused := refusal(learner=learner, drill=drill, turn=turn, move=move, now=now):
        return Outcome(refused)
    if drill.pk is None:
        drill.save()

    if drill.correcting:
        drill.correcting = ""
        outcome = Outcome(Result.WENT_ON)
    else:
        in_time = drill.deadline is None or now <= drill.deadline + GRACE
        made = Move(move) if in_time and move in enabled_moves(drill) else None
        decision = record(learner=learner, drill=drill, question=drill.question, move=made, now=now)
        drill.marks += RIGHT if decision.correct else WRONG
        if not decision.correct and drill.kind == Drill.Kind.DRILL:
            drill.correcting = decision.move
        outcome = Outcome(Result.GRADED, decision)

    if not drill.correcting:
        _deal_next(learner, drill, now)
    _end_turn(drill)
    return outcome


def finish(*, drill: Drill, now: datetime) -> None:
    """End a drill where it stands. An exam stays sealed until it is released."""
    if not drill.finished:
        drill.finished, drill.pending, drill.correcting = now, "", ""
        _end_turn(drill)


def _deal_next(learner: Learner, drill: Drill, now: datetime) -> None:
    question = None if drill.answered == drill.length else _choose(learner, drill, now)
    if question is None:
        drill.finished, drill.pending = now, ""
    else:
        drill.dealt, drill.pending = now, str(question)


def _choose(learner: Learner, drill: Drill, now: datetime) -> Matchup | None:
    rules, focus = Rules.parse(drill.rules), Focus.parse(drill.focus)
    rng = Random(f"{learner.user.key} {drill.pk} {drill.turn}")
    if drill.plan:
        return deal(ChartSituation.parse(drill.plan.split()[drill.answered]), rules, focus, rng)
    try:
        return next_question(learner.memory, rules, focus, learner.user.day_of(now), rng)
    except NothingToDeal:
        # The last open mistake has just been learned.
        return None


def _end_turn(drill: Drill) -> None:
    drill.turn += 1
    update(drill, "turn", "pending", "dealt", "correcting", "marks", "finished")
