"""The one place that writes CSV for spreadsheets, so that users' text is never run as a formula."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

# Pass a number as a number: the text "-5" is guarded like any other.
Cell = str | int | float | Decimal | None
Rows = Iterable[Iterable[Cell]]

# Where semicolons separate columns, Excel starts a new cell after one, and after a line break,
# even inside our quotes. So a formula is guarded there as it is at the start.
_FORMULA = re.compile(r'^(?=[\t\r])|(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@＝＋－＠])')
_NOT_IN_FILE_NAMES = re.compile(r"[\W_]+")
_MAX_FILE_NAME = 80
_ROWS_PER_CHUNK = 500


class _Echo:
    """A file for `csv.writer` that hands each line back."""

    def write(self, line: str) -> str:
        return line


def csv_lines(rows: Rows, *, line_ending: str = "\r\n") -> Iterator[str]:
    """One line for each row. Text that could start a formula gets an apostrophe before it."""
    # The writer quotes only those line breaks that are in its own line ending.
    writer = csv.writer(_Echo(), lineterminator="\r\n")
    for row in rows:
        cells = [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
        yield writer.writerow(cells).removesuffix("\r\n") + line_ending


def csv_download(name: str, rows: Rows, *, bom: bool = True) -> StreamingHttpResponse:
    """Stream the rows as `name`.csv, where `name` may be any text, such as a class's title.

    Excel needs the byte order mark to read accents. Leave it out for programs that import the file.
    """
    stem = _NOT_IN_FILE_NAMES.sub("-", name)[:_MAX_FILE_NAME].strip("-") or "upcard"
    return StreamingHttpResponse(
        chain([codecs.BOM_UTF8] if bom else [], _chunks(csv_lines(rows))),
        content_type="text/csv; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, f"{stem}.csv"),
            "Cache-Control": "private, no-store",
        },
    )


def _chunks(lines: Iterator[str]) -> Iterator[bytes]:
    while chunk := "".join(islice(lines, _ROWS_PER_CHUNK)):
        yield chunk.encode()
