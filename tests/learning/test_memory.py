import struct
from base64 import b64encode
from datetime import date

import pytest

from tests.learning.student import FIRST_DAY, Student
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.learning.memory import Mastery, Memory
from trainer.skills.strategy.situations import NUMBERS, ChartSituation

SOFT_18 = "As 7h v 9d"


def due(student):
    return student.memory.due(student.rules, student.today)


def test_an_empty_memory_is_empty_text():
    memory = Memory.loads("")
    assert (memory.dumps(), memory.seen(), memory.open_mistakes()) == ("", [], [])
    assert memory.due(DEFAULT_RULES, FIRST_DAY) == 0
    assert memory.mastery(ChartSituation.parse("insurance"), FIRST_DAY) is Mastery.UNSEEN


def test_a_miss_stays_open_until_it_is_right_on_a_later_day():
    student = Student()
    situation = student.answer(SOFT_18, correct=False)
    for _ in range(10):
        student.answer(SOFT_18)
    assert student.mastery(situation) is Mastery.MISSED
    assert (student.memory.open_mistakes(), due(student)) == ([situation], 0)

    student.sleep()
    assert due(student) == 1
    student.answer(SOFT_18)
    assert student.mastery(situation) is Mastery.LEARNING
    assert (student.memory.open_mistakes(), due(student)) == ([], 0)

    for _ in range(2):
        student.sleep()
        student.answer(SOFT_18)
    assert student.mastery(situation) is Mastery.KNOWN


def test_a_miss_after_a_right_answer_that_day_is_open_and_due_tomorrow():
    student = Student()
    student.answer(SOFT_18)
    situation = student.answer(SOFT_18, correct=False)
    student.answer(SOFT_18)
    student.sleep()
    assert (student.memory.open_mistakes(), due(student)) == ([situation], 1)


def test_right_at_first_sight_is_known_for_the_eight_days_that_fsrs_gives_easy():
    student = Student()
    for _ in range(10):
        situation = student.answer(SOFT_18)
    student.sleep(7)
    assert (student.mastery(situation), due(student)) == (Mastery.KNOWN, 0)
    student.sleep()
    assert (student.mastery(situation), due(student)) == (Mastery.LEARNING, 1)


def test_reviews_grow_further_apart_up_to_a_year():
    student, waits = Student(), []
    student.answer(SOFT_18, correct=False)
    for _ in range(10):
        start = student.today
        while not due(student):
            student.sleep()
        waits.append((student.today - start).days)
        student.answer(SOFT_18)
    assert waits == sorted(waits)
    assert (waits[0], waits[-1]) == (1, 365)


def test_an_earlier_day_can_open_a_mistake_but_never_closes_one():
    student = Student()
    student.answer(SOFT_18)
    student.sleep(-5)
    situation = student.answer(SOFT_18, correct=False)
    for _ in range(5):
        student.sleep()
        student.answer(SOFT_18)
        assert student.mastery(situation) is Mastery.MISSED
    student.sleep()
    student.answer(SOFT_18)
    assert student.mastery(situation) is Mastery.LEARNING


@pytest.mark.parametrize("day", [date.min, date.max])
def test_a_wild_clock_is_survived(day):
    student = Student()
    student.today = day
    situation = student.answer(SOFT_18, correct=False)
    assert student.memory.open_mistakes() == [situation]


def test_misses_running_are_counted_up_to_255_until_a_right_answer():
    student, counts = Student(), []
    for correct in [False] * 257 + [True]:
        number = NUMBERS[student.answer(SOFT_18, correct=correct)]
        counts += student.memory.traces([number])["wrong"].tolist()
    assert counts == [*range(1, 256), 255, 255, 0]


def test_reviews_count_only_what_the_rules_can_deal():
    student = Student()
    student.answer("Ts 6h v Td", correct=False)
    student.sleep()
    assert due(student) == 1
    assert student.memory.due(Rules.parse("6d-h17-das-ns"), student.today) == 0


def test_an_obvious_hand_is_no_review_until_it_is_missed():
    student = Student()
    student.answer("Ts 9h v 7d")
    student.answer("Ts 9h v 8d", correct=False)
    student.sleep(30)
    assert due(student) == 1


def test_replaying_the_decisions_gives_the_same_text():
    student, replayed = Student(), Memory()
    for _ in range(5):
        student.history.clear()
        student.drill(60, accuracy=0.7)
        for situation, question, correct in student.history:
            replayed.record(
                situation,
                correct=correct,
                day=student.today,
                question=question,
                rules=student.rules,
            )
        student.sleep(2)
    assert replayed.dumps() == student.memory.dumps()


def test_text_in_the_documented_format_opens():
    day = (FIRST_DAY - date(2000, 1, 1)).days
    # Hard 16 is row 12, a ten is column 8 and surrender is move 4.
    packed = struct.pack("<HIHHeeB?B?3B", 644, 7, day, day + 1, 0.2, 6.4, 0, True, 0, True, 0, 0, 0)
    text = "1:" + b64encode(packed).decode()
    memory = Memory.loads(text)
    assert memory.open_mistakes() == memory.seen() == [ChartSituation.parse("hard16-T-surrender")]
    assert [memory.due(DEFAULT_RULES, date(2026, 3, n)) for n in (2, 3)] == [0, 1]
    assert (memory.turn, memory.dumps()) == (7, text)


def test_a_later_format_is_refused_rather_than_misread():
    with pytest.raises(ValueError, match="format '2'"):
        Memory.loads("2:AAAA")
