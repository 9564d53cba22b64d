import pytest

from tests.strategy.figures import deal, reference_rows
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.strategy.odds import odds_for
from trainer.strategy.working import working

HANDS = (
    *("T 6 v T", "A 7 v 9", "6 5 v A", "3 2 v 4", "A 2 4 v T", "7 7 7 v A", "A K v A", "A K v 5"),
    *("8 8 v A", "8 8 v 8", "A A v 6", "A A v A", "2 2 v 7", "T T v T", "8 8 v T of 2"),
    *("A 5 v T of 2", "9 7 v T of 2"),
)


def by_move(text, rules=DEFAULT_RULES):
    return {each.move: each for each in working(*deal(text), rules).moves}


@pytest.mark.parametrize(
    "key",
    [
        "6d-h17-das-ls",
        "6d-h17-das-es-sas",
        "1d-s17-das-ls-enhc-6to5-sp3-rsa-hsa-sas",
        "1d-s17-ndas-es10-enhc-d10-sp2-sas",
    ],
)
def test_the_working_adds_up_to_the_engines_values(key):
    rules = Rules.parse(key)
    for text in HANDS:
        dealer, moves = working(*deal(text), rules)
        values = odds_for(rules).of(*deal(text))
        assert {each.move: each.value for each in moves} == pytest.approx(values, abs=1e-9), text
        assert sum(dealer.values()) == pytest.approx(1)
        for each in moves:
            assert min(each.chances.values()) > 0
            assert each.move is Move.SPLIT or each.hands == pytest.approx(1)


def test_it_adds_up_to_another_analyzers_values():
    for row in reference_rows("odds/6d-h17-das-ls.csv")[::6]:
        moves = by_move(f"{row['cards']} v {row['upcard']}")
        for move in ("stand", "hit", "double", "split"):
            if row[move]:
                assert moves[move].value == pytest.approx(float(row[move]), abs=0.00001)


def dealer_ends(cards, shoe):
    """Card by card, standing on all 17s."""
    total = sum(cards) + 10 * (1 in cards and sum(cards) <= 11)
    if total >= 17:
        return {
            "bust" if total > 21 else "blackjack" if sorted(cards) == [1, 10] else str(total): 1
        }
    ends = {}
    for value in set(shoe):
        rest = shoe.copy()
        rest.remove(value)
        for end, chance in dealer_ends([*cards, value], rest).items():
            ends[end] = ends.get(end, 0) + chance * shoe.count(value) / len(shoe)
    return ends


def test_the_dealers_ends_and_a_stand_match_dealing_card_by_card():
    # One deck, less a ten, an 8 and the dealer's ten.
    ends = dealer_ends([10], [1, 2, 3, 4, 5, 6, 7, 9] * 4 + [8] * 3 + [10] * 14)
    no_peek = Rules.parse("1d-s17-das-ns-enhc")
    assert working(*deal("T 8 v T"), no_peek).dealer == pytest.approx(ends)
    stand = by_move("T 8 v T", no_peek)[Move.STAND]
    assert (stand.win, stand.push) == pytest.approx((ends["bust"] + ends["17"], ends["18"]))

    del ends["blackjack"]
    peeked = {end: chance * 49 / 45 for end, chance in ends.items()}
    assert working(*deal("T 8 v T"), Rules.parse("1d-s17-das-ns")).dealer == pytest.approx(peeked)


def test_before_the_peek_a_blackjack_takes_one_bet_from_a_double():
    double = by_move("6 5 v A", Rules.parse("6d-h17-das-es"))[Move.DOUBLE]
    assert list(double.chances) == [2, 0, -1, -2]
    assert double.chances[-1] == pytest.approx(96 / 309)


def test_aces_that_are_split_once_make_two_hands():
    assert by_move("A A v 6")[Move.SPLIT].hands == pytest.approx(2)
