"""Where the table starts among the rows, and which column is which."""

import re
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple, NoReturn

from trainer.rosters.headings import (
    HEADER_ROWS,
    candidates,
    column_for,
    find_header,
    is_secret,
)
from trainer.rosters.values import (
    NAME_COLUMNS,
    Column,
    Columns,
    Record,
    RosterError,
    UnclearColumnsError,
)
from trainer.rosters.words import EMAIL, LIST_MARK, has_digit, split_email, without_list_mark

_SAMPLE_ROWS = 5
_SAMPLE_LENGTH = 60
_MAX_TITLE_ROWS = 5
_TITLE = re.compile(
    r"\b(?:roster|class|period|section|students|semester|course|teacher|homeroom)\b|:$|: |^#"
    r"|^list\b|\b(?:student|name|pupil|attendance)s? list\b",
    re.IGNORECASE,
)


class Layout(NamedTuple):
    titles: Sequence[Record]
    header: Record | None
    body: Sequence[Record]
    places: dict[Column, int]


def lay_out(rows: Sequence[Record], chosen: Columns | None) -> Layout:
    index = find_header(rows)
    start = _end_of_titles(rows) if index is None else index
    titles, table = rows[:start], _without_secrets(rows[start:], headed=index is not None)
    if chosen:
        _check(chosen, table)
    columns = chosen or (_by_content(table) if index is None else _by_headings(table))
    header, body = (table[0], table[1:]) if columns.has_header else (None, table)
    return Layout(titles, header, body, dict(columns.places))


def _width(rows: Sequence[Record]) -> int:
    return max(len(row.cells) for row in rows)


def _values(rows: Sequence[Record], place: int) -> list[str]:
    return [cell for row in rows if (cell := row.at(place))]


def _end_of_titles(rows: Sequence[Record]) -> int:
    """Without a header, a title is a line of one cell that is unlike the students below it."""
    start = 0
    while start < min(_MAX_TITLE_ROWS, len(rows) - 1) and _is_title(rows[start], rows[start + 1 :]):
        start += 1
    return start


def _is_title(row: Record, below: Sequence[Record]) -> bool:
    text = "".join(row.cells)
    if row.filled > 1 or LIST_MARK.match(text) or EMAIL.search(text):
        return False
    if _TITLE.search(text):
        return True
    texts = [split_email("".join(other.cells))[0] for other in below]
    if len(below) > 1 and all(LIST_MARK.match(other) for other in texts):
        return True
    if median_low(other.filled for other in below) > 1:
        return has_digit(text)
    # "First Last 2" is a namesake, and "Player 1" is one of many.
    like_the_rest = any(other.split()[:1] == text.split()[:1] for other in texts)
    is_label = has_digit(text) and text[0] not in "=+-@"
    return is_label and not like_the_rest and 2 * sum(map(has_digit, texts)) < len(texts)


def _without_secrets(table: Sequence[Record], *, headed: bool) -> Sequence[Record]:
    """Passwords go before anything else sees the cells, so no choice or sample can hold one."""
    # A header in words that we do not know may be anywhere near the top.
    for index, row in enumerate(table[: 1 if headed else HEADER_ROWS]):
        secrets = {p for p, cell in enumerate(row.cells) if is_secret(cell, in_header=headed)}
        if secrets and row.filled > 1:
            below = (
                Record(line, ["" if place in secrets else cell for place, cell in enumerate(cells)])
                for line, cells in table[index + 1 :]
            )
            return [*table[: index + 1], *below]
    return table


def _check(chosen: Columns, table: Sequence[Record]) -> None:
    places = list(chosen.places.values())
    if not NAME_COLUMNS & chosen.places.keys():
        _ask("Choose the column that holds the names.", table, chosen)
    if len(set(places)) < len(places):
        _ask("Choose each column only once.", table, chosen)
    if not set(places) <= set(range(width := _width(table))):
        _ask(f"Choose among the roster's columns, of which there are {width}.", table, chosen)


def _by_headings(table: Sequence[Record]) -> Columns:
    header, *body = table
    if not body:
        raise RosterError("The roster has headings but no students.")
    found = candidates(header)
    # Beside both parts, a whole name only stands in for a row that lacks one.
    if found.keys() >= NAME_COLUMNS:
        found[Column.NAME] = found[Column.NAME][:1]
    places = {column: options[0] for column, options in found.items()}
    for column, options in found.items():
        if len({tuple(_values(body, place)) for place in options} - {()}) > 1:
            del places[column]
            message = f"More than one column could be the {column.noun}."
            _ask(message, table, Columns(places))
        places[column] = next((place for place in options if _values(body, place)), options[0])

    named = NAME_COLUMNS & places.keys()
    if not named:
        _ask("No heading says which column holds the names.", table, Columns(places))
    if Column.NAME in named and len(named) == 2:
        return _name_beside_a_part(table, places)
    if named == {Column.NAME}:
        if all(map(str.isdigit, _values(body, places[Column.NAME]))):
            _ask("The column of names holds no names.", table, Columns(places))
    elif len(named) == 1 and any(_could_be_names(table, place) for place in range(_width(table))):
        _ask("Only one part of the name has a known heading.", table, Columns(places))
    return Columns(places)


def _could_be_names(table: Sequence[Record], place: int) -> bool:
    values = _values(table[1:], place)
    return bool(values) and not column_for(table[0].at(place)) and not any(map(has_digit, values))


def _name_beside_a_part(table: Sequence[Record], places: dict[Column, int]) -> Columns:
    """`Name` beside `Surname` is the whole name if it holds the surname, or else the rest of it."""
    part, rest = Column.GIVEN_NAME, Column.FAMILY_NAME
    if part not in places:
        part, rest = rest, part
    holds_it = [
        set(row.at(places[part]).split())
        <= set(row.at(places[Column.NAME]).replace(",", " ").split())
        for row in table[1:]
        if row.at(places[part])
    ]
    if all(holds_it):
        del places[part]
    elif not any(holds_it):
        places[rest] = places.pop(Column.NAME)
    else:
        _ask("It is unclear whether the name column holds whole names.", table, Columns(places))
    return Columns(places)


def _by_content(table: Sequence[Record]) -> Columns:
    """With no header, only row numbers and email addresses tell themselves from names."""
    places: dict[Column, int] = {}
    rest: list[int] = []
    for place in range(_width(table)):
        values = _values(table, place)
        if not values or (not rest and _is_numbering(values)):
            continue
        if Column.EMAIL not in places and all(map(EMAIL.fullmatch, values)):
            places[Column.EMAIL] = place
        else:
            rest.append(place)
    if len(rest) != 1 or all(map(str.isdigit, _values(table, rest[0]))):
        _ask("No headings say which column is which.", table, Columns(places, has_header=False))
    return Columns({Column.NAME: rest[0], **places}, has_header=False)


def _is_numbering(values: Sequence[str]) -> bool:
    counted = [str(number) for number in range(1, len(values) + 1)]
    marks = not any(without_list_mark(value) or value.isdigit() for value in values)
    return marks or values == counted


def _ask(message: str, table: Sequence[Record], suggested: Columns) -> NoReturn:
    width = _width(table)
    headings, *samples = (
        tuple(row.at(place)[:_SAMPLE_LENGTH] for place in range(width))
        for row in table[: _SAMPLE_ROWS + 1]
    )
    raise UnclearColumnsError(message, headings, tuple(samples), suggested)
