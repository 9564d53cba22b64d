import pytest

from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.skills.strategy.situations import SITUATIONS, ChartCategory, ChartSituation, classify
from trainer.strategy.cells import CELLS, Cell


def classified(question, rules=DEFAULT_RULES):
    situation, bits = classify(Matchup.parse(question), rules)
    return situation.key, " ".join(each for each in ChartCategory if bits & each.bit)


@pytest.mark.parametrize(
    ("question", "key", "categories"),
    [
        ("Ts 6h v Kd", "hard16-T-surrender", "hard surrender"),
        ("8s 4h 4d v 9c", "hard16-9-hit", "hard multi-card"),
        ("As 7h v 4d", "soft18-4-double", "soft double"),
        ("As 3h 4c v 4d", "soft18-4-stand", "soft multi-card"),
        ("8s 8h v Ad", "pair8-A-surrender", "pairs surrender"),
        ("8s 8h v Ad of 2", "pair8-A-split", "pairs after-split"),
        ("8s 8h v 6d of 4", "hard16-6-stand", "hard after-split"),
        ("2s 2h v 6d of 4", "hard4-6-hit", "hard after-split"),
        ("8s 3h v 6d of 2", "hard11-6-double", "hard double after-split"),
        ("2s 2h 2d As Ah 5c v 7d of 3", "hard13-7-hit", "hard multi-card after-split"),
        ("Ks Qh v 6d", "pairT-6-stand", "pairs"),
        ("Ks Qh v Ad insurance", "insurance", "insurance"),
        ("Ks Ah v Ad insurance", "even-money", "insurance"),
    ],
)
def test_a_question_has_a_situation_and_categories(question, key, categories):
    assert classified(question) == (key, categories)


def test_split_aces_that_may_only_stand_or_split_are_a_pair():
    rules = Rules(resplit_aces=True)
    assert classified("As Ah v 6d of 2", rules) == ("pairA-6-split", "pairs after-split")


@pytest.mark.parametrize(
    ("question", "categories"),
    [
        ("Ts 6h v 8d", "hard surrender"),
        ("Ts 4h v Td", "hard surrender"),
        ("Ts 8h v Ad", "hard surrender"),
        ("Ts 4h v 9d", "hard"),
        ("Ts 6h v 7d", "hard"),
        ("5s 4h v 2d", "hard double"),
        ("Ts 2h v 5d", "hard double"),
        ("Ts 3h v 5d", "hard"),
    ],
)
def test_a_spot_takes_in_the_cells_beside_above_and_below(question, categories):
    assert classified(question)[1] == categories


def test_a_spot_needs_its_move_on_offer():
    assert classified("Ts 6h v Td", Rules.parse("6d-h17-das-ns")) == ("hard16-T-hit", "hard")
    assert classified("8s 3h v 6d of 2", Rules.parse("6d-h17-ndas-ls"))[1] == "hard after-split"


def test_keys_round_trip_and_are_short():
    assert all(ChartSituation.parse(each.key) == each for each in SITUATIONS)
    assert all(Cell.parse(cell.key) == cell for cell in CELLS)
    assert max(len(each.key) for each in SITUATIONS) <= 32


@pytest.mark.parametrize("parse", [ChartSituation.parse, Cell.parse])
def test_an_unknown_key_is_named(parse):
    with pytest.raises(ValueError, match="hard22-T"):
        parse("hard22-T")


def test_labels_read_as_a_player_would_say_them():
    keys = ["hard16-T-hit", "pairA-A-split", "even-money"]
    labels = [ChartSituation.parse(key).label for key in keys]
    assert labels == ["Hard 16 v 10", "Pair of aces v A", "Even money"]


def test_the_stored_numbering_is_the_documented_one():
    rows = [f"hard{n}" for n in range(4, 21)] + [f"soft{n}" for n in range(12, 21)]
    rows += [f"pair{value}" for value in "23456789TA"]
    moves = ["hit", "stand", "double", "split", "surrender"]
    keys = [f"{row}-{upcard}-{move}" for row in rows for upcard in "23456789TA" for move in moves]
    assert [each.key for each in SITUATIONS] == [*keys, "insurance", "even-money"]
    assert [category.bit for category in ChartCategory] == [1, 2, 4, 8, 16, 32, 64, 128]
