import csv

import pytest
from django.core.management import CommandError

from tests.charts.test_commands import KEY, run


def test_course_prints_each_lesson_from_the_dealers_play_down_to_nothing():
    rows = list(csv.DictReader(run("course", KEY).splitlines()))
    assert list(rows[0]) == ["lesson", "title", "rules", "cost_percent"]
    assert [row["lesson"] for row in rows] == [str(number) for number in range(len(rows))]
    assert 5 < float(rows[0]["cost_percent"]) < 5.5
    assert rows[-1]["cost_percent"] == "0.000000"
    assert run("course", KEY, "--after", rows[-1]["lesson"]) == run("chart", KEY)


def test_after_one_lesson_a_stiff_hand_stands_and_nothing_doubles():
    lines = run("course", KEY, "--after", "1").splitlines()
    assert {"hard 11,H,H,H,H,H,H,H,H,H,H", "hard 12,H,H,S,S,S,H,H,H,H,H"} <= set(lines)


@pytest.mark.parametrize("number", ["-1", "9"])
def test_a_lesson_that_is_not_there_is_refused(number):
    with pytest.raises(CommandError, match="from 0 to 8"):
        run("course", KEY, f"--after={number}")
