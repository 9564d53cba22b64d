import pytest

from trainer.blackjack.chips import format_chips


@pytest.mark.parametrize(
    ("amount", "text"), [(10000, "1000"), (75, "7.5"), (0, "0"), (-5, "-0.5"), (-120, "-12")]
)
def test_an_amount_is_written_in_chips(amount, text):
    assert format_chips(amount) == text
