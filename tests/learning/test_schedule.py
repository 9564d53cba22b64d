import os
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from statistics import mean

import pytest

from tests.learning.student import Student, is_obvious, situations
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.skills.focus import EVERYTHING, MISTAKES, Focus
from trainer.skills.skill import NothingToDeal
from trainer.skills.strategy.situations import EVEN_MONEY, INSURANCE, ChartSituation, classify
from trainer.strategy.edge import frequencies

S17 = Rules.parse("6d-s17-das-ls")
NO_SURRENDER = Rules.parse("6d-h17-das-ns")


@pytest.mark.parametrize("seed", range(10))
def test_a_first_drill_has_every_hand_type_and_every_move(seed):
    dealt = Student(seed).drill(20)
    assert {each.row.kind for each in dealt if each.row} == {"hard", "soft", "pair"}
    moves = Counter(each.move for each in dealt)
    assert set(moves) == set(Move) - {Move.INSURE}
    assert max(moves.values()) <= 10


@pytest.mark.parametrize(
    "name", ["hard", "soft", "pairs", "surrender", "double", "multi-card", "after-split"]
)
@pytest.mark.parametrize("hands", [20, 300])
def test_always_pressing_one_button_scores_badly(name, hands):
    moves = Counter(each.move for each in Student().drill(hands, Focus.parse(name)))
    assert max(moves.values()) / hands <= 0.65


def test_most_hands_have_two_cards_and_every_other_form_has_a_share():
    student = Student()
    dealt = Counter(student.drill(1000))
    hands = [question.hand for _, question, _ in student.history]
    assert 100 < sum(len(hand.values) > 2 for hand in hands) < 300
    assert 40 < sum(hand.after_split for hand in hands) < 150
    assert sum(hand.is_pair and hand.hands == 4 for hand in hands) >= 5
    assert min(dealt[INSURANCE], dealt[EVEN_MONEY]) >= 5


def test_obvious_hands_are_always_rare_yet_everything_is_seen_in_the_end():
    dealt = Student().drill(2400)
    assert max(sum(map(is_obvious, dealt[n : n + 100])) for n in range(0, 2400, 100)) <= 12
    assert set(dealt) == set(situations(DEFAULT_RULES, EVERYTHING))


def test_what_arises_most_comes_first():
    often = frequencies(DEFAULT_RULES)
    dealt = [often[each[:3]] for each in Student().drill(300) if each.row and not is_obvious(each)]
    assert mean(dealt[:50]) > 3 * mean(dealt[-50:])


def test_what_is_known_gets_out_of_the_way():
    dealt = [each for each in Student().drill(250) if each.row]
    assert len(set(dealt)) == len(dealt)


def returns(student):
    """For each miss, bar the last few: its place in a run of misses, and its gap, up to 13."""
    dealt, running = [situation for situation, *_ in student.history], Counter()
    for turn, (situation, question, correct) in enumerate(student.history[:-14]):
        running[situation] = 0 if correct else running[situation] + 1
        if not correct:
            gap = [*dealt[turn + 1 : turn + 14], situation].index(situation)
            assert set(student.history[turn + gap + 1][1].cards) != set(question.cards) or gap > 12
            yield running[situation], gap


def play(student, hands, misses):
    for _ in range(hands):
        question = student.next()
        student.answer(question, correct=not misses(classify(question, student.rules)[0]))


@pytest.mark.parametrize("accuracy", [0, 0.3, 0.9])
@pytest.mark.parametrize("name", ["all", "surrender", "pair9-234"])
def test_a_first_or_second_miss_returns_with_other_cards_after_2_to_12_other_hands(name, accuracy):
    student = Student()
    student.drill(200, Focus.parse(name), accuracy=accuracy)
    gaps = [gap for running, gap in returns(student) if running <= 2]
    assert 2 <= min(gaps) <= max(gaps) <= 12


@pytest.mark.parametrize("count", [1, 4])
def test_a_few_stubborn_misses_return_every_time_whatever_else_is_missed(count):
    student = Student()
    cards = [f"9s 9h v {upcard}d" for upcard in "2345"[:count]]
    stubborn = {student.answer(each, correct=False) for each in cards}
    play(student, 300, lambda each: each in stubborn or each not in student.seen())
    runs, gaps = zip(*returns(student), strict=True)
    assert max(runs) > 20
    assert 2 <= min(gaps) <= max(gaps) <= 12


def test_a_crowd_of_stubborn_misses_returns_in_time_where_it_keeps_nothing_out():
    student = Student()
    student.drill(150, Focus.parse("pair9"), accuracy=0)
    assert max(gap for _, gap in returns(student)) <= 12


@pytest.mark.parametrize(
    "missed", [set(Move), {Move.DOUBLE, Move.SPLIT}], ids=["all", "doubles and splits"]
)
def test_a_player_who_keeps_missing_still_meets_new_situations(missed):
    student = Student()
    for _ in range(8):
        before = len(student.seen())
        play(student, 100, lambda each: each.move in missed)
        assert len(student.seen()) >= before + 10


def test_a_stubborn_miss_that_gave_way_is_not_forgotten():
    student = Student()
    early = set(student.drill(100, accuracy=0))
    assert early <= set(student.drill(1500, accuracy=0))


def test_a_player_who_keeps_missing_gets_through_all_their_mistakes():
    student = Student()
    missed = {student.answer(f"{r}s {r}h v {up}d", correct=False) for r in "2379" for up in "23456"}
    assert set(student.drill(150, MISTAKES, accuracy=0)) == missed


def test_a_missed_multi_card_hand_returns_as_one():
    student = Student()
    situation = student.answer("As 2h 4d v 7c", correct=False)
    student.drill(13)
    [question] = [question for each, question, _ in student.history[1:] if each == situation]
    assert len(question.cards) > 2


def test_misses_from_an_exam_come_back_without_delaying_a_fresh_one():
    student = Student()
    missed = {
        student.answer(f"{rank}s {rank}h v {upcard}d", correct=False)
        for rank in "2379"
        for upcard in "23456"
    }
    dealt = student.drill(60)
    assert student.history[19][0] in dealt[:13]
    assert missed <= set(dealt)


@pytest.mark.parametrize("name", ["all", "insurance", "soft18-4"])
@pytest.mark.parametrize("accuracy", [0, 0.5, 1])
def test_no_situation_comes_twice_running(name, accuracy):
    dealt = Student().drill(60, Focus.parse(name), accuracy=accuracy)
    assert all(first != second for first, second in pairwise(dealt))


def test_a_focus_of_one_situation_always_has_a_next_hand():
    dealt = Student().drill(20, Focus.parse("pairA-6"), accuracy=0.5)
    assert set(dealt) == {ChartSituation.parse("pairA-6-split")}


def test_yesterdays_misses_are_reviewed_and_learned_today():
    student = Student()
    student.drill(20, accuracy=0.8)
    assert student.open_mistakes()
    student.sleep()
    student.drill(20)
    assert not student.open_mistakes()


def test_a_pile_of_reviews_does_not_starve_new_situations():
    student = Student()
    old = set(student.drill(300, accuracy=0.6))
    student.sleep(60)
    dealt = student.drill(60)
    assert 15 <= sum(each not in old for each in dealt) <= 50


def test_a_slip_long_since_mended_fades_from_the_drill():
    student = Student()
    slip = student.answer("As 7h v 9d", correct=False)
    showings = []
    for _ in range(15):
        showings.append(student.drill(100).count(slip))
        student.sleep()
    assert showings[0] >= 3
    assert sum(showings[-5:]) <= 3


def test_a_change_of_rules_brings_the_changed_cells_first_and_so_does_changing_back():
    student = Student()
    student.drill(400)
    student.answer("As 7h v 2d")
    student.drill(3)
    student.rules = S17
    assert {each.key for each in student.drill(6)} == {
        "hard11-A-hit",
        "hard15-A-hit",
        "hard17-A-stand",
        "soft18-2-stand",
        "soft19-6-stand",
        "pair8-A-split",
    }
    student.drill(5)
    student.rules = DEFAULT_RULES
    assert {each.key for each in student.drill(6)} == {
        "hard11-A-double",
        "hard15-A-surrender",
        "hard17-A-surrender",
        "soft18-2-double",
        "soft19-6-double",
        "pair8-A-surrender",
    }


def test_what_is_known_carries_to_other_rules():
    student = Student()
    known = {each for each in student.drill(100) if each.row}
    student.rules = S17
    student.drill(6)
    assert known.isdisjoint(student.drill(100))


def test_the_mistakes_focus_deals_the_open_mistakes_that_apply_under_the_rules():
    student = Student()
    student.answer("9s 9h v 7d", correct=False)
    student.sleep()
    student.answer("9s 9h v 7d")
    soft = student.answer("As 7h v 9d", correct=False)
    surrender = student.answer("Ts 6h v Td", correct=False)
    assert set(student.drill(10, MISTAKES)) == {soft, surrender}
    student.rules = NO_SURRENDER
    assert set(student.drill(10, MISTAKES)) == {soft}


@pytest.mark.parametrize("question", ["As 2h 2d v 5c", "2s 2h v Tc of 4", "8s 8h v Ac of 2"])
def test_a_mistake_that_followed_another_at_the_table_can_be_drilled(question):
    student = Student()
    situation = student.answer(question, correct=False)
    assert student.drill(1, MISTAKES) == [situation]


def test_with_nothing_to_deal_the_reason_is_given():
    student = Student()
    with pytest.raises(NothingToDeal, match="no open mistakes"):
        student.next(MISTAKES)
    student.answer("Ts 6h v Td", correct=False)
    student.rules = NO_SURRENDER
    with pytest.raises(NothingToDeal, match="under these rules"):
        student.next(MISTAKES)
    with pytest.raises(NothingToDeal, match="do not offer surrender"):
        student.next(Focus.parse("surrender"))


def test_asking_for_a_hand_leaves_the_memory_alone():
    student = Student()
    student.drill(30, accuracy=0.5)
    before = student.memory.dumps()
    student.next()
    assert student.memory.dumps() == before


def test_another_process_deals_the_same_hands():
    script = (
        "from tests.learning.student import Student\n"
        "from trainer.skills.focus import Focus\n"
        "student = Student()\n"
        "for name in ('all', 'soft,surrender', 'hard16,pair8,insurance', 'mistakes'):\n"
        "    student.drill(30, Focus.parse(name), accuracy=0.7)\n"
        "print(student.history)"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("accuracy", [0, 0.6, 1])
def test_a_newcomers_first_ten_are_two_plain_cards(seed, accuracy):
    student = Student(seed)
    student.drill(10, accuracy=accuracy)
    for _, matchup, _ in student.history:
        assert (len(matchup.cards), matchup.hands, matchup.insurance) == (2, 1, False)


def test_a_dear_mistake_gets_more_practice_than_a_close_call():
    student = Student()
    dear, close = (student.answer(each, correct=False) for each in ("Ts 3h v 6d", "As 2h v 5d"))
    dealt = student.drill(500)
    assert dealt.count(dear) > 1.5 * dealt.count(close) > 0


def test_the_kinds_of_hand_that_are_missed_are_shown_sooner():
    def splits(misses):
        student = Student()
        play(student, 150, misses)
        return sum(each.move is Move.SPLIT for each in student.seen())

    assert splits(lambda each: each.move is Move.SPLIT) > splits(lambda each: False)
