import io
import re

import pytest
from django.core.management import CommandError, call_command

KEY = "6d-h17-das-ls"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def run(capsys, *arguments):
    call_command("simulate", *arguments)
    return capsys.readouterr()


def test_it_prints_csv_and_nothing_else(capsys):
    out, err = run(capsys, KEY, "--rounds", "2000", "--seed", "1")
    assert re.fullmatch(r"rounds,edge_percent,standard_error\n2000,-?\d+\.\d{4},2\.\d{4}\n", out)
    assert err == ""


def test_a_seed_repeats_its_rounds(capsys):
    first, again, other = (run(capsys, KEY, "--rounds=500", f"--seed={s}") for s in (0, 0, 1))
    assert first == again != other


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    assert "%" not in run(capsys, KEY, "--rounds=100").out
    assert "0%" in terminal.getvalue()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["9d", "--rounds=5"], "unknown part"),
        ([KEY], "--rounds"),
        ([KEY, "--rounds=0"], "from 1 to"),
        ([KEY, "--rounds=99999999999"], "from 1 to"),
        ([KEY, "--rounds=many"], "--rounds: invalid"),
        ([KEY, "--rounds=5", "--seed=x"], "--seed: invalid"),
    ],
)
def test_bad_arguments_get_one_line(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("simulate", *arguments)
