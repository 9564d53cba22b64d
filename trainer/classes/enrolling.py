"""Putting students in a class: one who joins by its code, or a whole roster."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.text import slugify

from trainer.accounts.models import User
from trainer.classes import cards
from trainer.classes.models import Classroom, Enrolment, Invitee
from trainer.rosters import MAX_STUDENTS, Student
from trainer.ui.problems import Problem

# The surest first. The first that both sides have decides.
IDENTIFIERS = ("canvas_id", "id_number", "username", "email")


class Match(NamedTuple):
    """A row of a roster, and the student of the class that it is, if any."""

    row: Student
    existing: Enrolment | None = None
    # False among namesakes with nothing to tell them apart: one of them, but which is unknown.
    is_sure: bool = True


def check_room(classroom: Classroom, newcomers: int) -> None:
    if newcomers and classroom.students.count() + newcomers > MAX_STUDENTS:
        raise Problem(
            "The class would be too large",
            f"A class can have {MAX_STUDENTS:,} students. No one was added.",
        )


def join(*, classroom: Classroom, user: User, name: str) -> None:
    with transaction.atomic():
        classroom.lock()
        if not classroom.students.filter(user=user).exists():
            check_room(classroom, 1)
            classroom.students.create(user=user, name=name)


def match(classroom: Classroom, rows: Sequence[Student]) -> list[Match]:
    """Pair rows with students one to one: by an identifier, or else by name."""
    students = list(classroom.students.order_by("pk"))
    free = set(students)
    matches = [Match(row) for row in rows]

    for field in (*IDENTIFIERS, "name"):
        holders = defaultdict(list)
        for student in students:
            holders[_value(student, field)].append(student)
        unmatched = [place for place, each in enumerate(matches) if not each.existing]
        wanted = Counter(_value(row, field) for row in rows)
        for place in unmatched:
            row, value = rows[place], _value(rows[place], field)
            alike = holders[value] if value else []
            if found := next((s for s in alike if s in free and not _differ(row, s, field)), None):
                free.remove(found)
                matches[place] = Match(row, found, len(alike) == wanted[value] == 1)
    return matches


def _value(student: Student | Enrolment, field: str) -> str:
    return " ".join(getattr(student, field).casefold().split())


def _differ(row: Student, student: Enrolment, field: str) -> bool:
    """Whether an identifier that is surer than this field says that they are two people."""
    surer = IDENTIFIERS[: IDENTIFIERS.index(field)] if field in IDENTIFIERS else IDENTIFIERS
    pairs = ((_value(row, name), _value(student, name)) for name in surer)
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def import_roster(*, classroom: Classroom, rows: Sequence[Student], now: datetime) -> int:
    """Make an account and a login code for each new student, all or none. Returns how many."""
    with transaction.atomic():
        classroom.lock()
        matches = match(classroom, rows)
        for row, existing, is_sure in matches:
            if existing and is_sure:
                _fill_in(existing, row)
        new = [each.row for each in matches if not each.existing]
        check_room(classroom, len(new))
        users = User.objects.bulk_create(
            User(username=name, password=make_password(None), time_zone=classroom.time_zone)
            for name in _usernames(new)
        )
        Invitee.objects.bulk_create(Invitee(user=user) for user in users)
        students = [
            Enrolment(classroom=classroom, user=user, is_class_account=True, **row._asdict())
            for row, user in zip(new, users, strict=True)
        ]
        for student in students:
            cards.prepare(student, now)
        Enrolment.objects.bulk_create(students)
    return len(new)


def _fill_in(student: Enrolment, row: Student) -> None:
    """A student who joined by the code gains the identifiers that an export needs."""
    gained = [name for name, value in row._asdict().items() if value and not getattr(student, name)]
    for name in gained:
        setattr(student, name, getattr(row, name))
    student.save(update_fields=gained)


def _usernames(rows: Sequence[Student]) -> list[str]:
    """The given name and a few digits: easy to type, and with no family name in it."""
    stems = [slugify(row.name.split()[0]).replace("-", "")[:12] or "student" for row in rows]
    names: dict[int, str] = {}
    smallest = 100
    while len(names) < len(rows):
        tries = {
            f"{stem}{smallest + secrets.randbelow(9 * smallest)}": place
            for place, stem in enumerate(stems)
            if place not in names
        }
        taken = {*names.values()}
        taken.update(User.objects.filter(username__in=tries).values_list("username", flat=True))
        names |= {place: name for name, place in tries.items() if name not in taken}
        smallest *= 10
    return [names[place] for place in range(len(rows))]
