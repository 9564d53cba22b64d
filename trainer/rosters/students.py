"""Students from a table's rows, with a reason for each row that is left out."""

import re

from trainer.rosters.current import Statuses
from trainer.rosters.headings import column_for, is_canvas, preferred_places
from trainer.rosters.layout import Layout
from trainer.rosters.names import Likeness, likeness
from trainer.rosters.values import (
    IDENTIFIERS,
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
from trainer.rosters.words import (
    comma_parts,
    has_digit,
    identifier,
    is_placeholder,
    read_name,
    without_list_mark,
)

_SHOWN_LENGTH = 60
_SUMMARY = re.compile(
    r"(?:points(?: possible)?|date|(?:class |overall |group )?(?:average|mean|median)"
    r"|(?:grand )?totals?|count|sum|\d+ students)(?:\W*\d.*|:.*| students\b.*)?"
    r"|(?:generated|exported|printed|downloaded|source|notes?)(?::| on | by | from | at ).*"
    r"|(?:page|period|section|block|group|table|row|team) \d.*|end of .*|[-=_*]{3,}"
    r"|group [a-z]|boys|girls|(?:teacher|instructor):.*|.*:",
    re.IGNORECASE,
)
# What a spreadsheet makes of a long number, whose last digits are then gone.
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_ROUNDED_NOTE = "ID numbers that a spreadsheet had rounded, such as 1.2E+11, were left out."
_AS_AN_AMOUNT = re.compile(r"(\d+|\d{1,3}(?:,\d{3})+)(?:\.00?)?")
_MOST_STATUSES = 5
_LARGEST_FAMILY = 10


class _Listed:
    """The students so far. Only an identifier shows that two rows are one student."""

    def __init__(self) -> None:
        self.students: list[Student] = []
        # For each identifier: the lines that have it, and their places in `students`.
        self._holders: dict[tuple[Column, str], list[tuple[int, int]]] = {}

    def add(self, student: Student, line: int) -> str | None:
        """Add the student, or fill in their earlier row and say which that is."""
        keys = [(c, value.casefold()) for c in IDENTIFIERS if (value := getattr(student, c))]
        for column, value in keys:
            for first_line, place in self._holders.get((column, value), []):
                first = self.students[place]
                if _are_one(first, student, column):
                    lacking = (c for c in IDENTIFIERS if not getattr(first, c))
                    gained = {c.value: getattr(student, c) for c in lacking}
                    self.students[place] = first._replace(**gained)
                    self._hold(keys, first_line, place)
                    return f"The same {column.noun} as {first.name}, on line {first_line}"
        if len(self.students) == MAX_STUDENTS:
            raise RosterError(TOO_MANY)
        self._hold(keys, line, len(self.students))
        self.students.append(student)
        return None

    def _hold(self, keys: list[tuple[Column, str]], line: int, place: int) -> None:
        for key in keys:
            holders = self._holders.setdefault(key, [])
            holders[:] = [*holders[-_LARGEST_FAMILY:], (line, place)]


def _are_one(first: Student, second: Student, shared: Column) -> bool:
    if first.differs_from(second, before=shared):
        return False
    # Brothers and sisters may share a parent's address.
    return shared is not Column.EMAIL or likeness(first.name, second.name) is Likeness.RESPELLED


def gather(layout: Layout) -> Roster:
    listed = _Listed()
    skipped = [_skip(row, "", "A title") for row in layout.titles]
    notes: dict[str, None] = {}
    statuses, unknown = Statuses(layout.header), set[str]()
    canvas = layout.header is not None and is_canvas(layout.header)
    preferred = preferred_places(layout.header) if layout.header else {}

    for row in layout.body:
        student = _student(row, layout)
        if _ROUNDED.fullmatch(student.id_number):
            student = student._replace(id_number="")
            notes[_ROUNDED_NOTE] = None
        reason = _why_no_student(student, row, layout, canvas)
        reason = reason or statuses.why_not_current(row, student.name)
        called = _as_called(student, {part: row.at(place) for part, place in preferred.items()})
        if not reason:
            _check(called, row)
        if reason := reason or listed.add(called, row.line):
            skipped.append(_skip(row, student.name or student.email, reason))
            continue
        unknown.update(statuses.unknown(row))
        if called != student:
            notes["Preferred names were used."] = None
        if student.family_name and Column.FAMILY_NAME not in layout.places and not canvas:
            notes['Names with a comma were read as "Last, First".'] = None
        if bool(student.given_name) != bool(student.family_name):
            notes["Some students have only a given name or only a family name."] = None

    if not listed.students:
        raise RosterError("The roster has no students.")
    if unknown:
        some = ", ".join(sorted(unknown)[:_MOST_STATUSES])
        notes[f"Students with these statuses were kept: {some}."] = None
    return Roster(tuple(listed.students), tuple(skipped), tuple(notes))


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
        column.value: value
        for column, cell in cells.items()
        if column not in NAME_COLUMNS and not is_placeholder(cell)
        if (value := identifier(cell) if column in IDENTIFIERS else cell)
    }
    # Data tools write the ID 4501 as 4501.0 or 4,501, which no grade import would match.
    for column in (Column.ID_NUMBER, Column.CANVAS_ID):
        if number := _AS_AN_AMOUNT.fullmatch(known.get(column, "")):
            known[column] = number[1].replace(",", "")
    return student._replace(**known)


def _as_called(student: Student, preferred: dict[Column, str]) -> Student:
    """The student under the name that they go by."""
    usable = {part: cell for part, cell in preferred.items() if _could_be_a_name(cell)}
    given, family = usable.get(Column.GIVEN_NAME, ""), usable.get(Column.FAMILY_NAME, "")
    if not (given or family):
        return student
    first, _, rest = student.name.partition(" ")
    had_given, had_family = student.given_name or first, student.family_name or rest
    # The cell may hold the whole of the name.
    whole = read_name(given)
    given = whole.given_name or given.removesuffix(f" {family or had_family}")
    family = family or whole.family_name or had_family
    if " " in given and given.split()[-1] in family.split():
        given, _, family = given.rpartition(" ")
    given = given or had_given
    if (given, family) == (had_given, had_family):
        return student
    parts = {"given_name": given, "family_name": family} if student.family_name else {}
    return student._replace(name=f"{given} {family}".strip(), **parts)


def _could_be_a_name(cell: str) -> bool:
    is_answer = cell.lower() in ("y", "n", "yes", "no", "same")
    return not (is_answer or is_placeholder(cell) or has_digit(cell) or set(cell) & set("@/"))


def _why_no_student(student: Student, row: Record, layout: Layout, canvas: bool) -> str | None:
    if is_placeholder(student.name):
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
