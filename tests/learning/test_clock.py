import pytest

from trainer.learning.clock import allowance, is_in_time


@pytest.mark.parametrize(
    ("away", "shown", "counts"),
    [
        (2.9, 0.9, True),
        (24, 1, True),
        (24.1, 0.1, False),
        (1.2, 1.1, False),
        (2, None, True),
        (2.1, None, False),
    ],
)
def test_an_answer_with_a_limit_of_one_second(away, shown, counts):
    assert is_in_time(limit=1, away=away, shown=shown, allowed=allowance([])) is counts


@pytest.mark.parametrize(
    ("overruns", "left"), [([], 23), ([2.5] * 200, 23), ([13], 13), ([13, 8], 8), ([23], 3)]
)
def test_only_what_passes_three_seconds_uses_the_reserve(overruns, left):
    assert allowance(overruns) == left


def test_a_browser_that_always_lies_gains_three_seconds_a_hand_and_twenty_more():
    overruns = []
    for _ in range(50):
        overruns.append(allowance(overruns))
    assert sum(overruns) == 50 * 3 + 20
