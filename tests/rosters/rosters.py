"""One made-up class, in the shapes that teachers bring."""

import csv
import io

from openpyxl import Workbook

PEOPLE = [
    ("Inés", "Ibáñez"),
    ("Noël", "D'Arcy"),
    ("Anna Lena", "von der Au"),
    ("Jo", "Park"),
    ("Jo", "Park"),
]
NAMES = ["Inés Ibáñez", "Noël D'Arcy", "Anna Lena von der Au", "Jo Park", "Jo Park"]


def each(*cells):
    """A row for each student, with {given}, {family} and {n} filled in."""
    return [
        [cell.format(given=given, family=family, n=n) for cell in cells]
        for n, (given, family) in enumerate(PEOPLE, start=1)
    ]


def lines(pattern):
    return "\n".join(line for [line] in each(pattern))


SHAPES = {
    "canvas": [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (12)"],
        ["", "", "", "", "", "Manual Posting"],
        ["    Points Possible", "", "", "", "", "20.00"],
        *each("{family}, {given}", "90{n}", "00{n}", "u{n}", "Stats 1", "18.00"),
        ["Student, Test", "999", "", "9f8e7d", "Stats 1", ""],
    ],
    "canvas in two columns": [
        ["LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section"],
        ["Points Possible", "", "", "", "", ""],
        *each("{family}", "{given}", "90{n}", "00{n}", "u{n}", "Stats 1"),
        ["Student", "Test", "999", "", "9f8e7d", "Stats 1"],
    ],
    "moodle": [
        ["First name", "Surname", "ID number", "Email address", "Groups"],
        *each("{given}", "{family}", "00{n}", "u{n}@example.org", ""),
    ],
    "classroom": [
        ["Last Name", "First Name", "Email Address", "Essay"],
        ["Date", "", "", "Oct 2, 2026"],
        ["Points", "", "", "20"],
        ["Class average", "", "", "17.5"],
        *each("{family}", "{given}", "u{n}@example.org", "18"),
    ],
    "blackboard": [
        ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"],
        *each("{family}", "{given}", "u{n}", "00{n}", "2026-10-02 09:00:00", "Yes"),
    ],
    "brightspace": [
        ["OrgDefinedId", "Username", "Last Name", "First Name", "End-of-Line Indicator"],
        *each("#00{n}", "#u{n}", "{family}", "{given}", "#"),
    ],
    "oneroster": [
        ["sourcedId", "status", "role", "username", "givenName", "familyName", "password"],
        ["t1", "active", "teacher", "rmoss", "Ruth", "Moss", "hunter2"],
        *each("s{n}", "active", "student", "u{n}", "{given}", "{family}", "hunter2"),
        ["s9", "tobedeleted", "student", "u9", "Lee", "Gone", "hunter2"],
    ],
    "spreadsheet": [
        ["Statistics, autumn"],
        ["Teacher", "R. Moss"],
        [],
        ["", " STUDENT'S NAME ", "E-mail"],
        *each("", "{given} {family}", "u{n}@example.org"),
        ["", "", ""],
        ["", "Total: 5", ""],
    ],
}


def as_text(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def names(roster):
    return [student.name for student in roster.students]
