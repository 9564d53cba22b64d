import pytest

from tests.strategy.figures import deal, reference_rows
from trainer.blackjack.hands import legal_moves
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.strategy.rows import PRINTED_ROWS, ROWS, Row, row_of


def test_the_printed_rows_are_those_of_a_published_chart():
    published = [row["hand"] for row in reference_rows("charts/6d-h17-das-ls.csv")]
    assert list(map(str, PRINTED_ROWS)) == published


def test_rows_round_trip_through_their_text():
    assert [Row.parse(str(row)) for row in ROWS] == list(ROWS)


@pytest.mark.parametrize("text", ["", "hard", "hard 22", "soft 11", "pair 11", "stiff 16"])
def test_text_that_names_no_row_is_refused(text):
    with pytest.raises(ValueError, match="is not a row"):
        Row.parse(text)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("T 6 v 9", "Hard 16"),
        ("A 7 9 v 9", "Hard 17"),
        ("A 2 4 v 9", "Soft 17"),
        ("8 8 v 9 of 3", "Pair of 8s"),
        ("J K v 9", "Pair of 10s"),
        ("A A v 9", "Pair of aces"),
        ("2 2 v 9 of 4", "Hard 4"),
        ("A A v 9 of 2", "Soft 12"),
    ],
)
def test_a_hand_is_read_as_a_pair_only_while_it_can_be_split(text, label):
    hand, upcard = deal(text)
    assert row_of(hand, legal_moves(hand, upcard, DEFAULT_RULES)).label == label
