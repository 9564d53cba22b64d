import io

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def roster(tmp_path, capsys):
    def run(text, *options):
        (file := tmp_path / "class.csv").write_text(text, encoding="utf-8")
        call_command("roster", file, *options)
        return capsys.readouterr()

    return run


def test_it_prints_students_as_csv_and_skipped_rows_apart(roster):
    out, err = roster("Last name,First name,ID number\nPoints,,\nIbáñez,Inés,007\n")
    assert out == (
        "name,given_name,family_name,email,username,id_number,canvas_id,section\n"
        "Inés Ibáñez,Inés,Ibáñez,,,007,,\n"
    )
    assert err == "Skipped line 2 (Points): Not a student.\n"


def test_it_writes_utf_8_in_any_locale(roster, monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    roster("李明")
    out.flush()
    assert "李明".encode() in out.buffer.getvalue()


def test_a_name_that_is_a_formula_stays_text_and_reads_back(roster):
    out = roster("=1+1").out
    assert out.splitlines()[1] == "'=1+1,,,,,,,"
    assert roster(out).out == out


def test_unclear_columns_can_be_named(roster):
    with pytest.raises(CommandError, match=r"Park \| 9 \| Jo.*--columns"):
        roster("Park;9;Jo")
    out = roster("Park;9;Jo", "--columns=family_name,-,given_name", "--no-header").out
    assert out.splitlines()[1] == "Jo Park,Jo,Park,,,,,"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", [], "empty"),
        ("Jo", ["--columns=nickname"], "not a column"),
        ("Jo", ["--columns=name,name"], "twice"),
        ("Jo", ["--no-header"], "goes with --columns"),
    ],
)
def test_bad_input_gets_one_line(roster, text, options, message):
    with pytest.raises(CommandError, match=message):
        roster(text, *options)


def test_a_missing_file_gets_one_line(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("roster", tmp_path / "absent.csv")
