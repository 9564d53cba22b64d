import pytest
from hypothesis import given

from tests.any_rules import any_rules
from tests.strategy.figures import deal, reference_rows
from tests.strategy.slow import SlowCalculator, dealer_ends, draws, without
from trainer.blackjack.cards import UPCARDS
from trainer.blackjack.hands import Hand, Move, legal_moves
from trainer.blackjack.rules import Rules
from trainer.strategy.chart import TWO_CARD_HANDS
from trainer.strategy.odds import odds_for


def odds(key, text):
    return odds_for(Rules.parse(key)).of(*deal(text))


@pytest.mark.parametrize("name", ["1d-s17-ndas-ls", "6d-h17-das-ls", "multi-card"])
def test_the_odds_match_an_independent_analyzer(name):
    for row in reference_rows(f"odds/{name}.csv"):
        ours = odds(row.get("rules", name), f"{row['cards']} v {row['upcard']}")
        for move in filter(row.get, ("stand", "hit", "double", "split")):
            tolerance = 0.00004 if move == "split" else 0.000002
            assert ours[move] == pytest.approx(float(row[move]), abs=tolerance), (row, move)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("1d-h17-das-ls", "T 6 v A"),
        ("1d-h17-das-ls", "T 4 v 6"),
        ("1d-s17-das-ns", "A 7 v T"),
        ("1d-h17-das-ls", "4 4 4 v 4"),
        ("1d-h17-das-ls", "A A A A 9 v T"),
        ("1d-h17-das-es", "9 5 v A"),
        ("1d-h17-das-es10", "9 5 v A"),
        ("1d-h17-das-es10", "9 5 v T"),
        ("1d-h17-das-es-sas", "9 5 v T of 2"),
        ("1d-h17-das-es-enhc-sas", "9 5 v T of 2"),
        ("1d-s17-das-ls-enhc", "6 5 v T"),
        ("2d-s17-das-ls-enhc", "T 6 v A"),
        ("1d-h17-das-ls", "T A v T of 2"),
        # Two hands need no further pair card, so these splits are exact too.
        ("1d-h17-das-ls-sp3-rsa", "A A v A of 2"),
        ("1d-s17-das-ls-sp2", "9 9 v T"),
        ("1d-s17-ndas-es-sp2-sas", "T T v T"),
        ("1d-s17-das-ls-enhc-d10-sp3-sas", "T T v T of 2"),
    ],
)
def test_a_plain_recursive_calculator_agrees(key, text):
    hand, upcard = deal(text)
    slow = SlowCalculator(Rules.parse(key), upcard).odds(hand)
    assert odds(key, text) == pytest.approx(slow, abs=1e-11)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("1d-h17-das-ls-rsa", "A A v T of 2"),
        ("1d-h17-das-ls-rsa", "A A v 9 of 2"),
        ("1d-h17-das-ls-enhc-rsa", "A A v T"),
        ("2d-h17-das-ls-rsa", "A A v T of 2"),
    ],
)
def test_resplits_are_close_to_dealing_every_hand_out(key, text):
    hand, upcard = deal(text)
    slow = SlowCalculator(Rules.parse(key), upcard).odds(hand)
    assert odds(key, text) == pytest.approx(slow, abs=0.00004)


@given(any_rules())
def test_every_move_on_offer_has_odds_within_what_it_stakes(rules):
    stakes = {Move.DOUBLE: 2, Move.SPLIT: 2 * rules.max_hands}
    for hand in TWO_CARD_HANDS:
        for upcard in UPCARDS:
            values = odds_for(rules).of(hand, upcard)
            assert tuple(values) == legal_moves(hand, upcard, rules)
            if not hand.is_natural:
                assert all(abs(value) <= stakes.get(move, 1) for move, value in values.items())


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("6d-h17-das-es", "A T v A", 1.5),
        ("6d-h17-das-ls-6to5", "A T v 5", 1.2),
        ("1d-h17-das-ls-enhc", "A T v A", 1.5 * 34 / 49),
    ],
)
def test_a_natural_is_paid_unless_the_dealer_may_still_tie(key, text, value):
    assert odds(key, text) == {Move.STAND: pytest.approx(value)}


@pytest.mark.parametrize(
    ("key", "text", "included"),
    [
        ("6d-h17-das-ls", "T 6 v T", False),
        ("6d-h17-das-es", "T 6 v T", True),
        ("6d-h17-das-es", "T 6 v 9", False),
        ("6d-h17-das-es", "T 4 2 v T", False),
        ("6d-h17-das-es10", "T 6 v A", False),
        ("6d-h17-das-es-sas", "T 6 v T of 2", False),
        ("6d-h17-das-ns-enhc", "T 4 2 v A", True),
    ],
)
def test_the_odds_include_a_natural_until_the_dealer_has_peeked(key, text, included):
    assert odds_for(Rules.parse(key)).includes_natural(*deal(text)) is included


@pytest.mark.parametrize(
    ("key", "cards", "insure", "decline"),
    [
        ("1d-h17-das-ls", (9, 7), (16 - 33 / 2) / 49, 0),
        ("1d-h17-das-ls", (10, 10), (14 - 35 / 2) / 49, 0),
        ("1d-h17-das-ls", (1, 10), 1, 1.5 * 34 / 49),
        ("1d-h17-das-ls-6to5", (1, 10), (15 + 0.7 * 34) / 49, 1.2 * 34 / 49),
    ],
)
def test_insurance_turns_on_the_tens_unseen(key, cards, insure, decline):
    values = odds_for(Rules.parse(key)).insurance(Hand(cards))
    assert values == pytest.approx({Move.INSURE: insure, Move.DECLINE: decline})


@pytest.mark.parametrize(
    ("key", "text"),
    [("1d-h17-das-ls", "T 6 v 6"), ("1d-s17-das-ls", "T 6 v A"), ("1d-h17-das-es", "T 6 v T")],
)
def test_the_dealers_chance_of_a_bust_is_on_the_same_footing_as_the_odds(key, text):
    rules, (hand, upcard) = Rules.parse(key), deal(text)
    shoe = without(SlowCalculator(rules, upcard).shoe, *hand.values)
    ends = dict(dealer_ends(upcard, shoe, rules.hits_soft_17))
    natural = ends.pop("natural", 0)
    busts = sum(chance for total, chance in ends.items() if total > 21)
    expected = busts if rules.early_surrender else busts / (1 - natural)
    assert odds_for(rules).dealer_busts(hand, upcard) == pytest.approx(expected)


def test_a_hit_busts_as_often_as_a_big_card_comes():
    one_deck = odds_for(Rules(decks=1))
    # Two 6s, twelve 7s to 9s and fifteen tens.
    assert one_deck.hit_busts(*deal("T 6 v 6")) == pytest.approx(29 / 49)
    assert one_deck.hit_busts(*deal("A 7 v 6")) == 0
    # Only an ace would do, and the hand holds them all.
    assert {one_deck.hit_busts(Hand((1, 1, 1, 1, 6, 10)), up) for up in range(2, 11)} == {1}


def test_a_peek_under_an_ace_leaves_more_tens_to_bust_a_hit():
    shoe = without(SlowCalculator(Rules(decks=1), 1).shoe, 10, 2)
    holes = [(chance, rest[-1] / sum(rest)) for hole, chance, rest in draws(shoe) if hole != 10]
    expected = sum(chance * ten for chance, ten in holes) / sum(chance for chance, _ in holes)
    assert odds_for(Rules(decks=1)).hit_busts(*deal("T 2 v A")) == pytest.approx(expected)
