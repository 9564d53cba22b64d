"""Each skill's answers, against arithmetic done here from what the question shows."""

import csv
from collections import Counter
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.skills.counting.countdown import COUNTDOWN
from trainer.skills.counting.decks_left import DECKS_LEFT
from trainer.skills.counting.index_plays import INDEX_PLAYS
from trainer.skills.counting.running_count import RUNNING_COUNT
from trainer.skills.counting.true_count import TRUE_COUNT
from trainer.skills.focus import Focus, syllabus
from trainer.skills.registry import parse_question
from trainer.skills.skill import ReplyError
from trainer.strategy.counting.study import indices_for, studies


def dealt(skill, rules=DEFAULT_RULES, each=5):
    rng, focus = Random(3), Focus.parse(skill.name)
    for situation in syllabus(skill, rules, focus).situations * each:
        question = skill.deal(situation, rules, focus, rng)
        assert question.situation == situation
        yield question


def shown(question):
    html = render_to_string(f"skills/{question.skill.name}/question.html", {"question": question})
    page = BeautifulSoup(html, "html.parser")
    return page, {fact["data-fact"]: fact["data-value"] for fact in page.select("[data-fact]")}


def test_the_running_count_adds_the_low_cards_and_takes_off_the_high():
    for question in dealt(RUNNING_COUNT):
        page, facts = shown(question)
        ranks = [card["data-card"][0] for card in page.select("[data-hand=shown] [data-card]")]
        change = sum(rank in "23456" for rank in ranks) - sum(rank in "TJQKA" for rank in ranks)
        assert question.answer == str(int(facts["running-count"]) + change)


def test_a_countdown_is_one_deck_less_a_few_cards():
    answers = set()
    for question in dealt(COUNTDOWN):
        page, _ = shown(question)
        cards = [card["data-card"] for card in page.select("[data-card]")]
        assert 45 <= len(set(cards)) == len(cards) <= 49
        count = sum(c[0] in "23456" for c in cards) - sum(c[0] in "TJQKA" for c in cards)
        assert question.answer == str(count)
        answers.add(count)
    assert len(answers) > 4


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_true_count_is_rounded_down(decks):
    for question in dealt(TRUE_COUNT, Rules(decks=decks)):
        _, facts = shown(question)
        halves = round(2 * float(facts["decks-left"]))
        assert 1 <= halves <= 2 * decks
        assert question.answer == str(2 * int(facts["running-count"]) // halves)


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_tray_is_drawn_to_scale_and_is_never_a_toss_up(decks):
    for question in dealt(DECKS_LEFT, Rules(decks=decks), each=3):
        page, facts = shown(question)
        height = int(page.select_one("g > rect")["height"])
        assert abs(decks - height / 52 - float(question.answer)) < 0.1
        assert not facts


@pytest.mark.parametrize("typed", ["2.5", "2,5", " 2.50", "2½", "2 1/2", "02.5"])
def test_half_a_deck_may_be_typed_in_any_usual_way(typed):
    assert DECKS_LEFT.parse("182", DEFAULT_RULES).read(typed) == "2.5"


@pytest.mark.parametrize("typed", ["", ".", "2.3", "-1", "two"])
def test_what_is_not_a_half_deck_is_not_scored(typed):
    with pytest.raises(ReplyError):
        DECKS_LEFT.parse("182", DEFAULT_RULES).read(typed)


@pytest.mark.parametrize("key", ["6d-h17-das-ls", "1d-s17-ndas-ns-6to5"])
def test_index_plays_follow_the_printed_indices_and_otherwise_the_chart(key):
    rules, kinds = Rules.parse(key), Counter()
    printed = list(csv.DictReader(indices_for(rules).csv().splitlines()))
    for question in dealt(INDEX_PLAYS, rules, each=2):
        matchup, by_the_chart = question.matchup, question.plain.answer
        row = str(question.cell.row) if question.cell else "insurance"
        upcard = "A23456789T"[matchup.upcard.value - 1]
        lines = [line for line in printed if (line["row"], line["upcard"]) == (row, upcard)]
        moves = {
            line["move" if question.count >= int(line["index"]) else "below"] for line in lines
        }
        assert question.answer in (moves or {by_the_chart})
        assert question.answer == indices_for(rules).move(matchup, question.count)
        kinds["no index" if not lines else question.answer == by_the_chart] += 1
    assert kinds[True] > 100 < kinds[False]
    assert kinds["no index"] > 20


def test_the_count_does_not_give_away_a_hand_with_no_index():
    plain = [each for each in dealt(INDEX_PLAYS) if each.rule.below == each.rule.move]
    assert {question.count for question in plain} == set(range(-6, 7))
    for question in plain:
        assert INDEX_PLAYS.parse(question.text, DEFAULT_RULES).situation.key.endswith("-high")


def test_an_old_index_answer_is_read_without_the_engine():
    key = "7d-s17-ndas-es10-sp2"
    question = parse_question("index-plays: Ts 5h v Kd at 4 hit stand 4", key)
    assert (question.answer, question.title) == ("stand", "Hard 15 v 10 at +4")
    assert question.situation.cell is None
    assert Rules.parse(key) not in studies
