import csv
import io
from decimal import Decimal

import pytest

from trainer.ui.spreadsheets import csv_download, csv_lines


def read_back(rows, delimiter=","):
    text = "".join(csv_lines(rows))
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", "  =1", "＝1"])
def test_text_that_could_be_a_formula_stays_text(text):
    assert read_back([[text]]) == [["'" + text]]


def test_no_formula_appears_where_semicolons_separate_columns():
    cells = read_back([["Sam", 'a;=1+1;"=2\n=3']], delimiter=";")
    assert not [cell for row in cells for cell in row if cell.startswith("=")]


@pytest.mark.parametrize("text", ["O'Neil", "Anne-Marie", "a@b.org", 'a "b", c', "a\rb", "0017"])
def test_other_text_is_unchanged(text):
    assert read_back([[text, "x"]]) == [[text, "x"]]


def test_numbers_stay_numbers():
    assert list(csv_lines([[-5, -0.25, Decimal("-1.50"), None]])) == ["-5,-0.25,-1.50,\r\n"]


def test_a_command_can_end_lines_as_a_terminal_does():
    assert list(csv_lines([["a\rb"], ["c"]], line_ending="\n")) == ['"a\rb"\n', "c\n"]


def test_a_download_tells_excel_that_it_is_utf_8():
    response = csv_download("grades", [["Zoë", 9]])
    assert response.getvalue() == b"\xef\xbb\xbfZo\xc3\xab,9\r\n"
    assert response["Content-Type"] == "text/csv; charset=utf-8"


def test_a_download_can_do_without_the_byte_order_mark():
    assert csv_download("grades", [["ID"]], bom=False).getvalue() == b"ID\r\n"


def test_a_download_reads_rows_as_it_is_sent_and_loses_none():
    rows = ([number] for number in range(1200))
    chunks = iter(csv_download("grades", rows, bom=False))
    first = next(chunks)
    assert rows.gi_frame is not None
    assert (first + b"".join(chunks)).split() == [b"%d" % number for number in range(1200)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Period 3 grades", 'filename="Period-3-grades.csv"'),
        ('../a"b\r\nSet-Cookie: x', 'filename="a-b-Set-Cookie-x.csv"'),
        ("Zoë", "filename*=utf-8''Zo%C3%AB.csv"),
        ("???", 'filename="upcard.csv"'),
        ("x" * 500, f'filename="{"x" * 80}.csv"'),
    ],
)
def test_any_text_makes_a_safe_file_name(name, expected):
    assert csv_download(name, [])["Content-Disposition"] == f"attachment; {expected}"
