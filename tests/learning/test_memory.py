import struct
from base64 import b64encode
from datetime import date

import pytest

from tests.learning.student import FIRST_DAY, Student
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.learning.memory import Mastery, Memory
from trainer.learning.plan import owed
from trainer.skills.registry import SITUATION_NAMED
from trainer.skills.strategy.situations import NUMBERS
from trainer.skills.strategy.skill import STRATEGY
from trainer.skills.totals import TOTALS

SOFT_18 = "As 7h v 9d"


def reviews(memory, rules, today):
    return len(owed(memory, rules, today))


def due(student):
    return reviews(student.memory, student.rules, student.today)


def test_an_empty_memory_is_empty_text():
    memory = Memory.loads("")
    assert (memory.dumps(), memory.seen(), memory.open_mistakes()) == ("", [], [])
    assert reviews(memory, DEFAULT_RULES, FIRST_DAY) == 0
    assert memory.mastery(SITUATION_NAMED["insurance"], FIRST_DAY) is Mastery.UNSEEN


def test_a_miss_stays_open_until_it_is_right_on_a_later_day():
    student = Student()
    situation = student.answer(SOFT_18, correct=False)
    for _ in range(10):
        student.answer(SOFT_18)
    assert student.mastery(situation) is Mastery.MISSED
    assert (student.open_mistakes(), due(student)) == ([situation], 0)

    student.sleep()
    assert due(student) == 1
    student.answer(SOFT_18)
    assert student.mastery(situation) is Mastery.LEARNING
    assert (student.open_mistakes(), due(student)) == ([], 0)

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
    assert (student.open_mistakes(), due(student)) == ([situation], 1)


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
    assert student.open_mistakes() == [situation]


def test_misses_running_are_counted_up_to_255_until_a_right_answer():
    student, counts = Student(), []
    for correct in [False] * 257 + [True]:
        number = NUMBERS[student.answer(SOFT_18, correct=correct)]
        counts += student.memory.of(STRATEGY).records([number])["wrong"].tolist()
    assert counts == [*range(1, 256), 255, 255, 0]


def test_reviews_count_only_what_the_rules_can_deal():
    student = Student()
    student.answer("Ts 6h v Td", correct=False)
    student.sleep()
    assert due(student) == 1
    assert reviews(student.memory, Rules.parse("6d-h17-das-ns"), student.today) == 0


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
        for _, matchup, correct in student.history:
            question = STRATEGY.parse(str(matchup), student.rules)
            replayed.record(question, correct=correct, day=student.today)
        student.sleep(2)
    assert replayed.dumps() == student.memory.dumps()


@pytest.mark.parametrize("start", ["1:", "2:strategy:"])
def test_text_in_each_documented_format_opens(start):
    day = (FIRST_DAY - date(2000, 1, 1)).days
    # Hard 16 is row 12, a ten is column 8 and surrender is move 4.
    packed = struct.pack("<HIHHeeB?B?3B", 644, 7, day, day + 1, 0.2, 6.4, 0, True, 0, True, 0, 0, 0)
    text = b64encode(packed).decode()
    memory = Memory.loads(start + text)
    assert memory.open_mistakes() == memory.seen() == [SITUATION_NAMED["hard16-T-surrender"]]
    assert [reviews(memory, DEFAULT_RULES, date(2026, 3, n)) for n in (2, 3)] == [0, 1]
    assert (memory.of(STRATEGY).answers, memory.dumps()) == (7, f"2:strategy:{text}")


def test_a_later_format_is_refused_rather_than_misread():
    with pytest.raises(ValueError, match="format '3'"):
        Memory.loads("3:AAAA")


def test_skills_and_situations_that_are_not_known_are_kept_and_passed_over():
    packed = struct.pack("<HIHHeeB?B?3B", 999, 1, 9000, 9001, 0.2, 6.4, 0, True, 1, False, 0, 0, 0)
    record = b64encode(packed).decode()
    memory = Memory.loads(f"2:juggling:{record} totals:{record}")
    assert memory.open_mistakes() == []
    memory.record(TOTALS.parse("As 7h", DEFAULT_RULES), correct=False, day=FIRST_DAY)
    assert [each.key for each in memory.open_mistakes()] == ["totals-2-soft"]
    assert memory.dumps().startswith(f"2:juggling:{record} totals:{record}")


def test_another_skill_leaves_strategys_records_and_gaps_alone():
    student = Student()
    student.drill(30, accuracy=0.7)
    before = student.memory.of(STRATEGY).pack()
    student.memory.record(TOTALS.parse("As 7h", DEFAULT_RULES), correct=False, day=FIRST_DAY)
    after = Memory.loads(student.memory.dumps()).of(STRATEGY)
    assert (after.pack(), after.answers) == (before, 30)
