"""Where a student stands on an assignment. Teachers' and students' pages both read it here."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple
from unicodedata import normalize

from django.db.models import QuerySet

from trainer.accounts.models import User
from trainer.classes.models import Assignment, Attempt, Classroom, Enrolment, Extension


class State(StrEnum):
    NOT_STARTED = "not-started"
    IN_PROGRESS = "in-progress"
    DONE = "done"
    LATE = "late"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


class Go(NamedTuple):
    """An attempt's columns. A gradebook has thousands, and models are slow to make."""

    pk: int
    number: int
    answered: int
    right: int
    worked: datetime
    is_finished: bool
    is_last: bool


class Standing(NamedTuple):
    state: State
    answered: int
    hands: int
    # The score. It is out of 0 while there is none to show, as in an open exam.
    right: int = 0
    out_of: int = 0
    is_overdue: bool = False
    is_below_mark: bool = False

    @property
    def is_finished(self) -> bool:
        return self.state in (State.DONE, State.LATE)


@dataclass
class Work:
    """One student's part in one assignment, at one moment."""

    assignment: Assignment
    student: Enrolment
    attempts: Sequence[Go]
    extension: Extension | None
    now: datetime

    @property
    def due(self) -> datetime | None:
        due, extended = self.assignment.due, self.extension and self.extension.due
        return max(due, extended) if due and extended else due

    @property
    def seconds_per_hand(self) -> int | None:
        seconds = self.assignment.seconds_per_hand
        return seconds and max(seconds, (self.extension and self.extension.seconds_per_hand) or 0)

    @property
    def attempts_allowed(self) -> int:
        return self.assignment.attempts_allowed + self._extra_attempts

    @property
    def _extra_attempts(self) -> int:
        return (self.extension and self.extension.extra_attempts) or 0

    @property
    def has_ended_retakes(self) -> bool:
        return bool(self.attempts) and self.attempts[-1].is_last

    @property
    def _may_retake(self) -> bool:
        """Retakes end when the answers could be known, unless the teacher grants this one more."""
        if self.has_ended_retakes or len(self.attempts) >= self.attempts_allowed:
            return False
        return bool(self._extra_attempts) or not (self.is_past_due or self.assignment.answers_shown)

    @property
    def has_opened(self) -> bool:
        return self.assignment.has_opened(self.now)

    @property
    def is_past_due(self) -> bool:
        return self.is_late(self.now)

    def is_late(self, moment: datetime) -> bool:
        due = self.due
        return due is not None and moment > due

    @property
    def open_attempt(self) -> Go | None:
        return self.attempts[-1] if self.attempts and not self.attempts[-1].is_finished else None

    @property
    def is_to_do(self) -> bool:
        return not self.attempts or self.open_attempt is not None

    @property
    def may_start(self) -> bool:
        if self.assignment.classroom.is_archived or not self.has_opened or self.open_attempt:
            return False
        return not self.attempts or self._may_retake

    @property
    def may_give_up_retakes(self) -> bool:
        """Whether only the attempts that are left stand between the student and the answers."""
        waits_for_last = self.assignment.answers == Assignment.Answers.LAST
        return waits_for_last and not self.is_to_do and not self.may_see_answers

    @property
    def may_see_answers(self) -> bool:
        """Whether the finished attempts may be released. Never beside an open one."""
        assignment = self.assignment
        if self.open_attempt or not self.attempts:
            return False
        if assignment.answers_shown or assignment.classroom.is_archived:
            return True
        match assignment.answers:
            case Assignment.Answers.EACH:
                return True
            case Assignment.Answers.LAST:
                return not self._may_retake
            case Assignment.Answers.DUE:
                return self.is_past_due
        return False

    @property
    def standing(self) -> Standing:
        """The best finished attempt counts, and the earliest of equals."""
        assignment = self.assignment
        hands, scored = assignment.hands, assignment.scored_hands
        if finished := [go for go in self.attempts if go.is_finished]:
            best = max(finished, key=lambda go: go.right)
            state = State.LATE if self.is_late(best.worked) else State.DONE
            is_below = best.right < assignment.needed
            return Standing(state, best.answered, hands, best.right, scored, is_below_mark=is_below)
        if not self.attempts:
            return Standing(State.NOT_STARTED, 0, hands, is_overdue=self.is_past_due)
        go = self.attempts[-1]
        score = (0, 0) if assignment.is_exam else (go.right, min(go.answered, scored))
        return Standing(State.IN_PROGRESS, go.answered, hands, *score, is_overdue=self.is_past_due)


def work_table(
    students: Sequence[Enrolment], assignments: Sequence[Assignment], now: datetime
) -> list[list[Work]]:
    """A row for each student, with their work on each assignment of their class."""
    these = {"student__in": students, "assignment__in": assignments}
    attempts = defaultdict(list)
    columns = ("student_id", "assignment_id", *Go._fields)
    for row in Attempt.objects.filter(**these).order_by("number").values_list(*columns):
        attempts[row[:2]].append(Go(*row[2:]))
    extensions = {(e.student_id, e.assignment_id): e for e in Extension.objects.filter(**these)}
    return [
        [
            Work(assignment, student, attempts.get(key, ()), extensions.get(key), now)
            for assignment in assignments
            if assignment.classroom_id == student.classroom_id
            for key in [(student.pk, assignment.pk)]
        ]
        for student in students
    ]


def work_of(student: Enrolment, assignment: Assignment, now: datetime) -> Work:
    return work_table([student], [assignment], now)[0][0]


def enrolments_of(user: User) -> QuerySet[Enrolment]:
    return user.enrolments.select_related("classroom").order_by("classroom__is_archived", "-pk")


def all_work(students: Sequence[Enrolment], now: datetime) -> list[list[Work]]:
    """A row for each of a user's enrolments."""
    classes = [student.classroom_id for student in students]
    assignments = Assignment.objects.filter(classroom__in=classes).select_related("classroom")
    return work_table(students, list(assignments), now)


def by_urgency(works: Sequence[Work]) -> list[Work]:
    """What can be done now comes first, soonest due at the top."""
    return sorted(
        works,
        key=lambda work: (
            not work.is_to_do,
            not work.has_opened,
            work.due is None,
            work.due or work.now,
        ),
    )


def with_answers_waiting(user: User, works: Sequence[Work]) -> list[Work]:
    """The exams whose answers the user may see, but which are still hidden."""
    allowed = [work for work in works if work.assignment.is_exam and work.may_see_answers]
    if not allowed:
        return []
    hidden = Attempt.objects.filter(student__user=user, drill__exam__answers_hidden=True)
    waiting = set(hidden.values_list("assignment_id", flat=True))
    return [work for work in allowed if work.assignment.pk in waiting]


def students_of(classroom: Classroom) -> list[Enrolment]:
    """In the order of their names, whatever the database's collation."""
    students = classroom.students.select_related("user").order_by("pk")
    return sorted(students, key=lambda student: normalize("NFKD", student.name).casefold())
