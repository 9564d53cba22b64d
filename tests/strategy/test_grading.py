import pytest

from tests.strategy.figures import deal
from trainer.blackjack.hands import Matchup, Move
from trainer.blackjack.rules import DECKS, DEFAULT_RULES, Rules
from trainer.strategy.grading import chart_move, grade, odds_agree


def graded(text, move, rules=DEFAULT_RULES):
    return grade(Matchup.parse(text), Move(move), rules)


def test_the_charts_move_is_correct_and_costs_nothing():
    assert graded("Ts 6h v Kd", "surrender")[:4] == (Move.SURRENDER, True, 0, False)


def test_a_missed_surrender_is_a_mistake():
    result = graded("Ts 6h v Kd", "hit")
    assert (result.chart_move, result.correct, result.beats_chart) == (Move.SURRENDER, False, False)
    assert result.cost > 0


def test_a_mistake_costs_the_gap_in_the_odds():
    # The reference analyzer's figures for splitting and hitting.
    assert graded("As Ah v 2d", "hit").cost == pytest.approx(0.485375 - 0.082026, abs=0.000002)


def test_a_move_that_beats_the_chart_for_these_cards_is_no_mistake():
    assert graded("4s 5h 7c v Kd", "stand")[:4] == (Move.HIT, True, 0, True)
    assert graded("4s 5h 7c v Kd", "hit")[:4] == (Move.HIT, True, 0, False)


def test_a_split_hand_is_graded_as_coming_after_the_peek():
    rules = Rules.parse("6d-h17-das-es-sas")
    assert graded("8s 6h v Kd", "surrender", rules).correct
    assert not graded("8s 6h v Kd of 2", "surrender", rules).correct


@pytest.mark.parametrize("decks", [DECKS[0], DECKS[-1]])
@pytest.mark.parametrize("six_to_five", [False, True])
@pytest.mark.parametrize("cards", ["9s 7h", "Ts Kh", "As Kh"])
def test_insurance_and_even_money_are_mistakes(decks, six_to_five, cards):
    rules, text = Rules(decks=decks, six_to_five=six_to_five), f"{cards} v Ad insurance"
    assert chart_move(Matchup.parse(text), rules) is Move.DECLINE
    assert graded(text, "decline", rules).correct
    assert graded(text, "insure", rules).cost > 0


def test_the_chart_move_for_a_question_is_among_those_on_offer():
    assert chart_move(Matchup.parse("As 3h 4c v 4d"), DEFAULT_RULES) is Move.STAND


@pytest.mark.parametrize(
    ("text", "agree"), [("T 6 v T", True), ("4 6 6 v T", True), ("4 5 7 v T", False)]
)
def test_the_odds_disagree_with_the_chart_for_some_three_card_16s(text, agree):
    assert odds_agree(*deal(text), DEFAULT_RULES) is agree
