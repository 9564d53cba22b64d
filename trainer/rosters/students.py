"""Students from a table's rows, with a reason for each row that is left out."""

import re

from trainer.rosters.headings import column_for, is_canvas
from trainer.rosters.layout import Layout
from trainer.rosters.values import (
    MAX_IDENTIFIER,
    MAX_NAME,
    MAX_STUDENTS,
    NAME_COLUMNS,
    TOO_MANY,
    Column,
    Record,
    Roster,
    RosterError,
    Skipped,
    Student,
)
from trainer.rosters.words import comma_parts, fold, read_name, without_list_mark

_SHOWN_LENGTH = 60
_SUMMARY = re.compile(
    r"(?:points(?: possible)?|date|(?:class |overall |group )?(?:average|mean|median)"
    r"|(?:grand )?totals?|count|sum|\d+ students)(?:\W*\d.*|:.*| students\b.*)?"
    r"|(?:generated|exported|printed|downloaded|source|notes?)(?::| on | by | from | at ).*"
    r"|(?:page|period|section|block|group|table|row|team) \d.*|end of .*|[-=_*]{3,}"
    r"|group [a-z]|boys|girls|(?:teacher|instructor):.*|.*:",
    re.IGNORECASE,
)
_STAFF = re.compile(
    r"teacher|instructor|admin|aide|assistant|guardian|parent|proctor|relative|observer|designer"
    r"|manager|staff|grader|counselor|principal|^ta(?:enrollment)?$"
)
_PLACEHOLDERS = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "none", "null"}
# What a spreadsheet makes of a long number, whose last digits are then gone.
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_ROUNDED_NOTE = "ID numbers that a spreadsheet had rounded, such as 1.2E+11, were left out."
_WHOLE_WITH_POINT = re.compile(r"(\d+)\.0")


def gather(layout: Layout) -> Roster:
    students: list[Student] = []
    skipped = [_skip(row, "", "A title") for row in layout.titles]
    notes: dict[str, None] = {}
    first_seen: dict[tuple[str, ...], int] = {}
    headings = (
        {fold(cell): p for p, cell in enumerate(layout.header.cells)} if layout.header else {}
    )
    canvas = layout.header is not None and is_canvas(layout.header)

    for row in layout.body:
        student = _student(row, layout)
        if _ROUNDED.fullmatch(student.id_number):
            student = student._replace(id_number="")
            notes[_ROUNDED_NOTE] = None
        # Namesakes stay apart: only an identifier shows that two rows are one student.
        identity = tuple(text.casefold() for text in (student.name, *student.identifiers))
        reason = _why_no_student(student, row, layout, canvas) or _why_not_enrolled(row, headings)
        if not reason and any(student.identifiers) and identity in first_seen:
            reason = f"The same student as on line {first_seen[identity]}"
        if reason:
            skipped.append(_skip(row, student.name or student.email, reason))
            continue
        _check(student, row)
        first_seen[identity] = row.line
        students.append(student)
        if len(students) > MAX_STUDENTS:
            raise RosterError(TOO_MANY)
        if student.family_name and Column.FAMILY_NAME not in layout.places and not canvas:
            notes['Names with a comma were read as "Last, First".'] = None
        if bool(student.given_name) != bool(student.family_name):
            notes["Some students have only a given name or only a family name."] = None

    if not students:
        raise RosterError("The roster has no students.")
    return Roster(tuple(students), tuple(skipped), tuple(notes))


def _skip(row: Record, text: str, reason: str) -> Skipped:
    return Skipped(row.line, (text or next(filter(None, row.cells), ""))[:_SHOWN_LENGTH], reason)


def _student(row: Record, layout: Layout) -> Student:
    cells = {column: row.at(place) for column, place in layout.places.items()}
    whole = cells.get(Column.NAME, "")
    student = read_name(whole if layout.header else without_list_mark(whole))
    given, family = cells.get(Column.GIVEN_NAME, ""), cells.get(Column.FAMILY_NAME, "")
    if not student.name or (given and family):
        student = Student(f"{given} {family}".strip(), given, family, student.email)
    known = {
        column.value: cell
        for column, cell in cells.items()
        if column not in NAME_COLUMNS and cell.lower() not in _PLACEHOLDERS
    }
    # Data tools write the ID 501 as 501.0, which no grade import would match.
    for column in (Column.ID_NUMBER, Column.CANVAS_ID):
        if number := _WHOLE_WITH_POINT.fullmatch(known.get(column, "")):
            known[column] = number[1]
    return student._replace(**known)


def _why_no_student(student: Student, row: Record, layout: Layout, canvas: bool) -> str | None:
    if student.name.lower() in _PLACEHOLDERS:
        return "No name"
    names = [row.at(place) for column, place in layout.places.items() if column in NAME_COLUMNS]
    if layout.header and all(column_for(name) in NAME_COLUMNS for name in names):
        return "The headings again"
    if canvas and student.name == "Test Student":
        return "Canvas's test student"
    # Date is a family name too, so a row with a second name or an identifier is a student.
    unidentified = not any(student.identifiers) and not (student.given_name and student.family_name)
    if unidentified and _SUMMARY.fullmatch(student.name):
        return "Not a student"
    return None


def _why_not_enrolled(row: Record, headings: dict[str, int]) -> str | None:
    role = row.at(headings.get("role", headings.get("roles")))
    if _STAFF.search(fold(role)) and "student" not in role.lower().replace(",", " ").split():
        return f"The role is {role[:_SHOWN_LENGTH]}"
    deleted = fold(row.at(headings.get("status"))) == "tobedeleted"
    if deleted or fold(row.at(headings.get("enableduser"))) == "false":
        return "No longer enrolled"
    return None


def _check(student: Student, row: Record) -> None:
    for column in Column:
        limit = MAX_NAME if column in NAME_COLUMNS else MAX_IDENTIFIER
        if len(getattr(student, column)) > limit:
            raise RosterError(f"Line {row.line}: {column.label} is longer than {limit} characters.")
    if not student.given_name and len(comma_parts(student.name)[0]) > 2:
        raise RosterError(
            f"Line {row.line}: {student.name!r} has too many commas for one name. "
            'Write "Last, First" or "First Last".'
        )
