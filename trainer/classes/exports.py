"""The gradebook as rows for a spreadsheet, for Canvas and for Moodle. Scores are percentages."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from trainer.classes.models import Assignment, Enrolment
from trainer.classes.standings import Standing, Work
from trainer.ui.spreadsheets import Cell

Table = Sequence[tuple[Enrolment, Sequence[Work]]]
Lines = Iterator[list[Cell]]

IDENTIFIERS = {
    "email": "Email address",
    "username": "Username",
    "id_number": "ID number",
    "canvas_id": "Canvas ID",
    "section": "Section",
}
_KNOWN_TO_MOODLE = ("email", "username", "id_number")
# Canvas drops a column whose title holds one of these, and reads "(12)" as one of its own ids.
_CANVAS_TOTALS = re.compile(r"(current|final|override) (score|points|grade|status)", re.IGNORECASE)
_CANVAS_ID = re.compile(r"\((\d+)\)$")


def plain(table: Table, assignments: Sequence[Assignment]) -> Lines:
    used = [field for field in IDENTIFIERS if any(getattr(student, field) for student, _ in table)]
    titles = _distinct([assignment.title for assignment in assignments])
    yield [
        "Name",
        "Upcard username",
        *(IDENTIFIERS[field] for field in used),
        *(f"{title}: {part}" for title in titles for part in ("status", "score", "hands")),
    ]
    for student, works in table:
        line = [student.name, student.user.username, *(getattr(student, field) for field in used)]
        for standing in (work.standing for work in works):
            status = standing.state.label + (", not passed" if standing.is_below_mark else "")
            line += [status, _score(standing), standing.answered]
        yield line


def canvas(table: Table, assignments: Sequence[Assignment]) -> Lines:
    titles = [
        _CANVAS_ID.sub(r"[\1]", _CANVAS_TOTALS.sub(r"\1-\2", assignment.title))
        for assignment in assignments
    ]
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *_distinct(titles)]
    yield ["Points Possible", "", "", "", "", *[100] * len(titles)]
    for student, works in table:
        has_parts = student.family_name and student.given_name
        name = f"{student.family_name}, {student.given_name}" if has_parts else student.name
        ids = [student.canvas_id, student.id_number, student.username, student.section]
        yield [name, *ids, *(_score(work.standing) for work in works)]


def moodle(table: Table, assignments: Sequence[Assignment]) -> Lines:
    """Moodle gives up at a row that it cannot place, so those with no identifier are left out."""
    field = moodle_identifier([student for student, _ in table])
    yield [IDENTIFIERS[field], *_distinct([assignment.title for assignment in assignments])]
    for student, works in table:
        if identifier := getattr(student, field):
            yield [identifier, *(_score(work.standing) for work in works)]


def moodle_identifier(students: Sequence[Enrolment]) -> str:
    """The one that most students have."""
    return max(_KNOWN_TO_MOODLE, key=lambda field: sum(bool(getattr(s, field)) for s in students))


def _score(standing: Standing) -> Decimal | None:
    """Unfinished work is left empty, which neither system reads as a zero."""
    if not standing.is_finished:
        return None
    return round(Decimal(100 * standing.right) / standing.out_of, 2)


def _distinct(titles: Sequence[str]) -> list[str]:
    distinct: list[str] = []
    for title in titles:
        numbered = (f"{title} #{number}" for number in range(2, len(titles) + 1))
        distinct.append(next(each for each in (title, *numbered) if each not in distinct))
    return distinct


SHAPES = {"plain": plain, "canvas": canvas, "moodle": moodle}
