from datetime import UTC, date, datetime

import pytest
from django.core.management import call_command
from django.test import Client

from tests.conftest import PASSWORD
from tests.playing import Page
from trainer.accounts.models import User
from trainer.blackjack.hands import Matchup, Move
from trainer.practice.models import DayTally, Decision, Drill, Learner, Tally
from trainer.practice.recording import locked, record

pytestmark = pytest.mark.django_db

NOW = datetime(2026, 3, 2, 20, tzinfo=UTC)


def derived():
    return [
        sorted(str({**row, "id": None}) for row in model.objects.values())
        for model in (Learner, Tally, DayTally)
    ]


def at_the_table(user, cards, move):
    drill = Drill.objects.create(user=user, kind="table", rules="6d-h17-das-ls", started=NOW)
    with locked(user) as learner:
        question = Matchup.parse(cards)
        return record(learner=learner, drill=drill, question=question, move=move, now=NOW)


def test_rebuilding_gives_the_same_rows(client, time_machine):
    time_machine.move_to(NOW)
    Page.open(client).play("1001101")
    exam = Page(client, client.post("/exam/", {"hands": 4}, follow=True)).play("01")
    time_machine.shift(24 * 60 * 60)
    Page.open(client, "/drill/?rules=1d-h17-das-ls").play("01101", "1d-h17-das-ls")
    exam.play("10")
    Page(client, client.post("/exam/", {"hands": 4}, follow=True)).play("0")
    before = derived()

    for model in (Tally, DayTally):
        model.objects.all().delete()
    Learner.objects.update(stored_memory="", answered=0, last_answered=None)
    call_command("rebuild")

    assert derived() == before
    assert Learner.objects.get().answered == 16


def test_a_decision_belongs_to_the_day_where_the_user_is(player):
    player.time_zone = "Asia/Taipei"
    assert at_the_table(player, "Th 9s v 6d", Move.STAND).day == date(2026, 3, 3)


def test_beating_the_chart_is_no_mistake_and_leaves_the_schedule_alone(player):
    # The reference odds are -0.539887 for standing and -0.544004 for a hit.
    decision = at_the_table(player, "3h 5s 8c v Td", Move.STAND)
    assert (decision.chart_move, decision.correct, decision.cost) == ("hit", True, 0)
    assert Learner.objects.get().memory.seen() == []


def log_in(client):
    fields = {"username": "player", "password": PASSWORD}
    return Page(client, client.post("/login/", fields, follow=True))


def test_logging_in_offers_to_add_the_guest_answers(client, player):
    elsewhere = Client()
    elsewhere.force_login(player)
    Page.open(elsewhere).play("10")
    Page.open(client).play("110")

    offer = log_in(client)
    assert "Add 3 answers to your account?" in offer.text
    client.post(offer.response.request["PATH_INFO"], {"add": "1"})

    assert list(User.objects.all()) == [player]
    assert sorted(player.decisions.values_list("place", flat=True)) == [0, 1, 2, 3, 4]
    assert sum(tally.count for tally in player.tallies.filter(correct=True)) == 3


def test_adding_a_guests_open_exam_releases_it_and_leaves_the_users_own_sealed(client, player):
    elsewhere = Client()
    elsewhere.force_login(player)
    for browser, marks in ((client, "10"), (elsewhere, "000")):
        Page(browser, browser.post("/exam/", {"hands": 9}, follow=True)).play(marks)
    client.post(log_in(client).response.request["PATH_INFO"], {"add": "1"})

    assert [each.correct for each in player.decisions.released().order_by("place")] == [True, False]
    before = derived()
    call_command("rebuild")
    assert derived() == before


def test_guest_answers_can_be_left_out(client, player):
    Page.open(client).play("110")
    offer = log_in(client).response.request["PATH_INFO"]
    client.post(offer)
    assert not Decision.objects.filter(user=player).exists()
    assert "Add 3 answers" not in Page.open(client, offer).text
