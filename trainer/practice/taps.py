"""Answers that a browser has already shown the result of, sent afterwards and in order."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime, timedelta

from trainer.accounts.models import User
from trainer.practice.models import RIGHT, WRONG, Decision, Drill
from trainer.practice.recording import locked, record
from trainer.practice.tickets import Ticket
from trainer.skills.focus import EVERYTHING
from trainer.skills.skill import Question, ReplyError
from trainer.ui.problems import Problem

MOST_TAPS = 50
_LARGEST = 2**53


@dataclass(frozen=True)
class Tap:
    # Random, and the same however often the tap is sent.
    id: int
    # The ticket of the hand, and of the one that the browser showed next.
    hand: str
    move: str
    next: str = ""
    answer: str = ""
    show: str = ""
    turn: int = 0
    # In milliseconds: how long the hand was on screen, and how long ago the tap was.
    shown: int = 0
    ago: int = 0
    # The id of the last answer that was still on its way when this tap was made.
    after: int = 0
    # It leads on from a correction, and answers nothing.
    goes_on: bool = False
    # It had to wait for a signal.
    was_held: bool = False

    @property
    def is_answer(self) -> bool:
        return not (self.goes_on or self.show)

    def made(self, ticket: Ticket, now: datetime) -> datetime:
        """The device's clock gives only a length of time, so it may be set to any date."""
        return now - timedelta(seconds=min(self.ago / 1000, _seconds(ticket.dealt, now)))

    def reply_to(self, question: Question) -> str:
        if not question.choices:
            return question.read(self.answer)
        if self.move not in question.choices:
            raise ReplyError("That move is not on offer.")
        return self.move


def _seconds(start: datetime, end: datetime) -> float:
    return max((end - start).total_seconds(), 0)


@dataclass
class Receipt:
    """What became of the taps that were not stored. The browser forgets all but those `kept`."""

    # Someone else's, which wait for that person to log in.
    kept: list[int] = field(default_factory=list)
    uncounted: int = 0


_TYPES = {each.name: each.type for each in fields(Tap)}


def read_taps(text: str) -> list[Tap]:
    try:
        taps = [Tap(**each) for each in json.loads(text)]
    except (ValueError, TypeError, RecursionError):
        taps = None
    if taps is None or len(taps) > MOST_TAPS or not all(map(_is_sound, taps)):
        raise Problem("Those answers cannot be read", f"Send a list of up to {MOST_TAPS} taps.")
    return taps


def _is_sound(tap: Tap) -> bool:
    return all(
        type(value) is _TYPES[name]
        and (value.isprintable() if isinstance(value, str) else 0 <= value < _LARGEST)
        for name, value in vars(tap).items()
    )


def is_stored(user: User, tap: Tap) -> bool:
    return Decision.objects.filter(user=user, tap=tap.id).exists()


def in_order(user: User, tap: Tap, made: datetime) -> datetime:
    """A slow upload dates its answers late, and a tap that followed one must still follow it."""
    if not tap.after:
        return made
    before = user.decisions.filter(tap=tap.after).values_list("at", flat=True).first()
    return max(made, before) if before else made


def store_apart(*, user: User, answers: Sequence[tuple[Tap, Ticket]], now: datetime) -> int:
    """Keep answers that belong to no open drill, each once. Says how many could not be graded."""
    graded = []
    for tap, ticket in answers:
        try:
            reply = tap.reply_to(ticket.question)
        except ReplyError:
            continue
        # The engine runs here, and not under the write lock.
        graded.append((tap, ticket, reply, ticket.question.grade(reply)))

    with locked(user) as learner:
        ids = [tap.id for tap, _ in answers]
        stored = set(user.decisions.filter(tap__in=ids).values_list("tap", flat=True))
        drills: dict[str, Drill] = {}
        for tap, ticket, reply, grade in graded:
            if tap.id in stored:
                continue
            stored.add(tap.id)
            rules, made = ticket.question.rules.key, in_order(user, tap, tap.made(ticket, now))
            drill = drills[rules] = drills.get(rules) or _drill_apart(user, rules, made)
            record(
                learner=learner,
                question=ticket.question,
                reply=reply,
                grade=grade,
                now=made,
                asked=made - timedelta(seconds=min(tap.shown / 1000, 86_400)),
                drill=drill,
                tap=tap.id,
            )
            drill.marks += RIGHT if grade.correct else WRONG
            drill.turn, drill.finished = drill.turn + 1, made
        for drill in drills.values():
            drill.save()
    return len(answers) - len(graded)


def _drill_apart(user: User, rules: str, made: datetime) -> Drill:
    """A finished drill with no length holds them. Those of one sitting share it."""
    apart = {"rules": rules, "focus": EVERYTHING.key, "kind": Drill.Kind.DRILL, "assigned": False}
    sitting = (made - timedelta(minutes=10), made)
    found = user.drills.filter(length=None, finished__range=sitting, **apart).last()
    return found or user.drills.create(started=made, finished=made, **apart)
