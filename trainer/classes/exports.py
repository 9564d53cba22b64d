"""The gradebook as rows for a spreadsheet, for Canvas and for Moodle."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from django.db.models import TextChoices

from trainer.classes.models import Assignment, Enrolment
from trainer.classes.standings import Work
from trainer.ui.spreadsheets import Cell

Table = Sequence[tuple[Enrolment, Sequence[Work]]]
Lines = Iterator[list[Cell]]

POINTS = Decimal(100)
IDENTIFIERS = {
    "email": "Email address",
    "username": "Username",
    "id_number": "ID number",
    "canvas_id": "Canvas ID",
    "section": "Section",
}
_KNOWN_TO_MOODLE = ("email", "username", "id_number")
_CANVAS_HEADINGS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
# Canvas takes a column or a row that holds one of these for its own, and "(12)" for an id.
_CANVAS_WORDS = re.compile(
    r"(?:current|final|override) (?:score|points|grade|status)|points possible|manual posting"
    r"|root account|integration id",
    re.IGNORECASE,
)
_CANVAS_ID = re.compile(r"\((\d+)\)$")


class Missing(TextChoices):
    """What to give for work that is not finished."""

    BLANK = "blank", "Leave it blank"
    ZERO = "zero", "Count it as zero"
    SO_FAR = "so-far", "Score practice as it stands, and count the rest as zero"


class Scale(NamedTuple):
    """The assignments to export, in order, and what each is out of."""

    points: Mapping[Assignment, Decimal]
    missing: Missing = Missing.BLANK

    def score(self, work: Work) -> Decimal | None:
        standing = work.standing
        if not standing.is_finished and self.missing is not Missing.SO_FAR:
            return Decimal("0.00") if self.missing is Missing.ZERO else None
        assignment = work.assignment
        return round(self.points[assignment] * standing.right / assignment.scored_hands, 2)


def plain(table: Table, scale: Scale) -> Lines:
    used = [field for field in IDENTIFIERS if any(getattr(student, field) for student, _ in table)]
    titles = _distinct([assignment.title for assignment in scale.points])
    yield [
        "Name",
        "Upcard username",
        *(IDENTIFIERS[field] for field in used),
        *(f"{title}: {part}" for title in titles for part in ("status", "score", "hands")),
        *(f"{title}: pace" for title, each in zip(titles, scale.points, strict=True) if each.pace),
    ]
    for student, works in table:
        line = [student.name, student.login, *(getattr(student, field) for field in used)]
        for work in works:
            standing = work.standing
            status = standing.state.label + (", not passed" if standing.is_below_mark else "")
            status += ", after seeing answers" if standing.is_after_answers else ""
            line += [status, scale.score(work), standing.answered]
        yield [*line, *(work.standing.pace for work in works if work.assignment.pace)]


def canvas(table: Table, scale: Scale) -> Lines:
    titles = [_CANVAS_ID.sub(r"[\1]", _hyphenated(each.title)) for each in scale.points]
    yield [*_distinct([*_CANVAS_HEADINGS, *titles])]
    yield ["Points Possible", "", "", "", "", *scale.points.values()]
    for student, works in table:
        has_parts = student.family_name and student.given_name
        name = f"{student.family_name}, {student.given_name}" if has_parts else student.name
        ids = [student.canvas_id, student.id_number, student.username, student.section]
        yield [_hyphenated(name), *ids, *map(scale.score, works)]


def moodle(table: Table, scale: Scale) -> Lines:
    """Moodle gives up at a row that it cannot place, so those with no identifier are left out."""
    field = moodle_identifier([student for student, _ in table])
    yield [*_distinct([IDENTIFIERS[field], *(assignment.title for assignment in scale.points)])]
    for student, works in table:
        if identifier := getattr(student, field):
            yield [identifier, *map(scale.score, works)]


def moodle_identifier(students: Sequence[Enrolment]) -> str:
    """The one that most students have."""
    return max(_KNOWN_TO_MOODLE, key=lambda field: sum(bool(getattr(s, field)) for s in students))


def _hyphenated(text: str) -> str:
    return _CANVAS_WORDS.sub(lambda words: words[0].replace(" ", "-"), text)


def _distinct(headings: Sequence[str]) -> list[str]:
    """Both systems find a column by its heading, so a repeat gets a number."""
    distinct: list[str] = []
    for heading in headings:
        names = (f"{heading} #{number}" if number > 1 else heading for number in count(1))
        distinct.append(next(name for name in names if name not in distinct))
    return distinct


SHAPES = {"plain": plain, "canvas": canvas, "moodle": moodle}
