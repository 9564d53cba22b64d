"""Timed exams over a link that delays and drops."""

from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from tests.browser.drilling import button, press, right_move
from trainer.learning import clock
from trainer.practice.models import Decision, Drill, Exam


@pytest.fixture
def begin(page, relay):
    def begin(seconds, hands=3):
        page.goto(f"{relay.url}/exam/")
        page.get_by_label("Number of hands").fill(str(hands))
        page.get_by_label("Seconds per hand").fill(str(seconds))
        page.get_by_role("button", name="Start the exam").click()
        expect(page.locator(".moves")).to_be_visible(timeout=15_000)

    return begin


def marks():
    return list(Decision.objects.order_by("turn").values_list("correct", flat=True))


def answer_the_next_hand(page):
    expect(page.locator(".drill-count")).to_have_text("2/3", timeout=15_000)
    expect(page.locator(".moves")).to_be_visible(timeout=15_000)
    press(page, right_move(page))


@pytest.mark.parametrize("reloads", [False, True])
def test_a_tap_on_a_dropped_link_outlasts_the_clock(page, relay, begin, reloads):
    begin(seconds=2)
    relay.is_cut = True
    button(page, right_move(page)).click()
    expect(page.locator(".move.taken")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Nothing is lost")
    if reloads:
        address = page.url
        page.goto("about:blank")
    page.wait_for_timeout(3200)
    relay.is_cut = False
    if reloads:
        page.goto(address)
    answer_the_next_hand(page)
    assert marks() == [True, True]
    assert Exam.objects.get().seconds_over[0] > 1


def test_a_hand_in_a_lost_reply_is_never_wrong(page, relay, begin):
    begin(seconds=3)
    relay.loses_replies = True
    button(page, right_move(page)).click()
    expect(page.get_by_role("alert")).to_be_visible()
    Drill.objects.update(dealt=F("dealt") - timedelta(minutes=5))
    relay.loses_replies = False
    answer_the_next_hand(page)
    assert marks() == [True, True]
    assert Exam.objects.get().unseen == 1


def test_a_second_each_way_takes_none_of_the_students_time(page, relay, begin):
    begin(seconds=2)
    relay.each_way = 1
    press(page, right_move(page))
    page.wait_for_timeout(700)
    press(page, right_move(page))
    assert marks() == [True, True]
    assert clock.UNREPORTED / 2 < Exam.objects.get().seconds_over[-1] < clock.EACH_HAND


def test_a_busy_server_costs_no_mark(page, relay, begin):
    begin(seconds=2)
    page.route("**/exam/*/", lambda route: route.fulfill(status=429), times=3)
    press(page, right_move(page))
    assert marks() == [True]


def test_a_reload_gives_no_more_time(page, relay, begin):
    begin(seconds=60)
    page.wait_for_timeout(1100)
    page.reload()
    expect(page.locator(".moves")).to_be_visible()
    assert page.locator(".clock progress").evaluate("bar => bar.value") < 59
    assert Exam.objects.get().unseen == 0


def test_a_timed_hand_shows_without_a_script(new_context, transactional_db):
    page = new_context(java_script_enabled=False).new_page()
    page.goto("/exam/")
    page.get_by_label("Seconds per hand").fill("60")
    page.get_by_role("button", name="Start the exam").click()
    expect(page.locator("[data-hand=player]")).to_be_visible()
