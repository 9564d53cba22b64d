import csv

import pytest

from tests.playing import CHARTS, DEFAULT, Page
from tests.table.seated import TablePage, dealt
from trainer.practice.models import Decision, Drill, Learner

pytestmark = pytest.mark.django_db


def reference(name, **match):
    with (CHARTS.parent / name).open() as file:
        return next(row for row in csv.DictReader(file) if match.items() <= row.items())


def test_a_mistake_is_explained_and_the_move_stands(client):
    page = dealt(client, "T T 6 K 2").press("hit")
    assert (page.verdict, page.moves) == ("mistake", ["hit", "stand"])
    assert page.cards == ["Ts", "6s", "2s"]
    assert "you chose hit. Surrender is right." in page.text
    assert page.html.select_one("#why .odds")
    assert page.press("stand").verdict == "correct"


def test_decisions_show_in_progress(client):
    dealt(client, "T T 6 K 2").make("hit stand")
    hard = Page.open(client, "/progress/").html.select_one("[data-category=hard]")
    assert (hard["data-right"], hard["data-total"]) == ("1", "2")
    assert not Drill.objects.exists()


def test_a_move_that_beats_the_chart_gets_a_note(client):
    page = dealt(client, "4 T 5 K 7").make("hit stand")
    assert page.verdict == "correct"
    assert "The chart says hit, but for these very cards stand is at least as good" in page.text
    assert Decision.objects.latest("pk").is_off_chart
    assert page.tally["mistakes"] == 0


def test_with_too_few_chips_a_double_is_for_less(client):
    page = dealt(client, "5 6 6 T 9 K", bet=900)
    assert "A double or split is for 100 only." in page.text
    page = page.press("double")
    assert (page.verdict, page.hands[0][1], page.chips) == ("correct", 1000, 2000)


def test_with_too_few_chips_a_split_is_for_less(client):
    page = dealt(client, "8 6 8 T 9", bet=900).press("split")
    assert (page.verdict, [bet for _, bet in page.hands]) == ("correct", [900, 100])


@pytest.mark.parametrize("bet", [990, 1000])
@pytest.mark.parametrize(
    ("ranks", "move"),
    [("5 6 6 T", "hit"), ("A 4 7 T", "stand"), ("8 6 8 T", "stand"), ("8 T 8 T", "surrender")],
)
def test_the_next_best_move_without_the_chips_is_no_mistake(client, ranks, move, bet):
    page = dealt(client, ranks, bet=bet).press(move)
    assert page.verdict == "correct"
    assert f"without the chips for that, {move} is right" in page.text
    decision = Decision.objects.get()
    assert (decision.move, decision.correct, decision.cost) == (move, True, 0)
    assert ("double" in decision.offered) is (bet < 1000)
    assert Learner.objects.get().memory.seen() == []


def test_a_move_that_is_wrong_with_or_without_the_chips_is_a_mistake(client):
    page = dealt(client, "6 5 5 T", bet=1000)
    assert page.moves == ["hit", "stand", "surrender"]
    page = page.press("stand")
    assert "Double is right, or hit when short of chips." in page.text
    assert Decision.objects.mistakes().count() == 1
    odds = reference(f"odds/{DEFAULT}.csv", cards="6 5", upcard="5")
    cost = 1000 * (float(odds["hit"]) - float(odds["stand"]))
    assert page.tally["mistakes"] == pytest.approx(-cost, abs=0.06)


def test_the_tally_sets_luck_apart_from_skill(client):
    tally = dealt(client, "A 5 7 T K", bet=500).press("stand").tally
    odds = reference(f"odds/{DEFAULT}.csv", cards="A 7", upcard="5")
    expected = -5 * float(reference("edge.csv", rules=DEFAULT)["chart"])
    cost = 500 * (float(odds["double"]) - float(odds["stand"]))
    assert tally == pytest.approx(
        {"won": 500, "expected": expected, "mistakes": -cost, "luck": 500 - expected + cost},
        abs=0.12,
    )
    assert tally["expected"] + tally["mistakes"] + tally["luck"] == pytest.approx(500)


def test_insurance_for_less_costs_only_what_was_put_up(client):
    page = dealt(client, "9 A 9 K", bet=900)
    assert "Insure for 100 chips?" in page.text
    # 96 of the 309 unseen cards are tens.
    cost = 100 * (213 - 2 * 96) / 309
    assert page.press("insure").tally["mistakes"] == pytest.approx(-cost, abs=0.05)


def test_held_coaching_gives_nothing_away_until_the_round_ends(client):
    page = dealt(client, "T 6 3 T 2 2 K", bet=100, holds_coaching=True).make("hit hit")
    for shown in (page, TablePage.at(client)):
        assert shown.verdict is None
        assert not shown.html.select("#why, .explanation")
        assert set(shown.tally.values()) == {0}
        assert "0 mistakes" in shown.text
    page = page.press("stand")
    assert page.verdict == "mistake"
    assert "2 mistakes. The worst: Hard 15 v 6, you chose hit." in page.text
    assert [heading.text for heading in page.html.select("#why h3")] == [
        "Hard 13 v 6: you chose hit",
        "Hard 15 v 6: you chose hit",
    ]


def test_held_coaching_praises_a_clean_round_and_the_next_deal_clears_it(client):
    page = dealt(client, "2 9 3 8 5 K", holds_coaching=True).make("hit hit stand")
    assert "All 3 decisions followed the chart." in page.text
    assert page.press("deal").verdict is None
