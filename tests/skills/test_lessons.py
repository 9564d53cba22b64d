from random import Random

import pytest

from trainer.blackjack.rules import Rules
from trainer.skills.focus import Focus, syllabus, why_empty
from trainer.skills.strategy.catalogue import catalogue
from trainer.skills.strategy.lessons import lesson_hands, plan_test
from trainer.skills.strategy.skill import STRATEGY
from trainer.strategy.course import Player, course_for, topics
from trainer.strategy.course_rules import Topic, rule_for

KEYS = ["6d-h17-das-ls", "1d-s17-das-es-hsa-sas", "6d-s17-ndas-es10-enhc-d10-rsa"]


def test_a_lessons_key_round_trips_alone_or_with_others():
    focus = Focus.parse("soft, Lesson-Surrender,lesson-doubling")
    assert focus.key == "lesson-doubling,lesson-surrender,soft"
    assert focus.lesson is None
    assert Focus.parse("lesson-doubling").label == "Double when you are ahead"


def test_a_lesson_that_the_rules_lack_deals_nothing_and_says_why():
    reason = why_empty(Rules.parse("6d-h17-das-ns"), Focus.parse("lesson-surrender"))
    assert "do not offer the move" in reason


@pytest.mark.parametrize("key", KEYS)
def test_a_lesson_deals_only_hands_that_it_or_an_earlier_one_has_taught(key):
    rules, rng = Rules.parse(key), Random(1)
    for lesson in course_for(rules).lessons:
        player, focus = course_for(rules).after(lesson.number), Focus.of(lessons=[lesson.topic])
        for situation in syllabus(STRATEGY, rules, focus).situations:
            question = STRATEGY.deal(situation, rules, focus, rng)
            if situation.cell:
                after_split = question.matchup.hands > 1
                move = player.choose(*situation.cell, question.choices, after_split=after_split)
                assert move == question.answer, (lesson.topic, str(question))


@pytest.mark.parametrize("key", KEYS)
def test_every_hand_that_can_be_dealt_has_a_rule_of_thumb(key):
    rules = Rules.parse(key)
    for each, ways in catalogue(rules).items():
        for way in ways if each.cell else ():
            assert rule_for(rules, each.cell, each.move, after_split=way.hands[0].after_split), each


def test_the_first_dozen_hands_meet_each_rule_of_thumb():
    rules = Rules.parse(KEYS[0])
    for lesson in course_for(rules).lessons:
        first = list(lesson_hands(rules, lesson.topic))[:12]
        for thumb in lesson.thumbs:
            assert any(each.row in (thumb.rows or [None]) for each in first), thumb.text


@pytest.mark.parametrize("key", KEYS)
def test_whoever_lacks_one_lesson_fails_its_hands_in_the_test(key):
    rules = Rules.parse(key)
    taught = topics(rules)
    plan = plan_test(rules, taught, Random(2))
    for first, topic in enumerate(taught):
        player = Player(rules, set(Topic) - {topic})
        hands = plan[first :: len(taught)]
        assert len(hands) == 3
        focus = Focus.of(lessons=[topic])
        asked = [
            STRATEGY.deal(STRATEGY.situation_of(each), rules, focus, Random(3)) for each in hands
        ]
        assert any(player.choose(*it.situation.cell, it.choices) != it.answer for it in asked)
