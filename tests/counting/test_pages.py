from math import log

import pytest

from tests.playing import DEFAULT, Page
from trainer.counting.lessons import LESSONS
from trainer.counting.models import Countdown
from trainer.strategy.counting import study

HOME = "/learn/counting/"


def tags(cards):
    ranks = [card["data-card"][0] for card in cards]
    return sum(rank in "23456" for rank in ranks) - sum(rank in "TJQKA" for rank in ranks)


def countdown(client, url=f"{HOME}countdown/"):
    form = Page.open(client, url).html.select_one("[data-countdown]")
    fields = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
    return fields, form.select("[data-card]")


def say(client, fields, count, **more):
    posted = fields | {"count": count, "flashed": 1} | more
    return Page(client, client.post(f"{HOME}countdown/", posted, follow=True))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_each_lesson_leads_to_something_to_do(db, client, lesson):
    onward = Page.open(client, f"{HOME}{lesson.name}/").html.select_one(".onward-bar")
    assert Page.open(client, onward["href"]).html.select("[data-drill], [data-countdown]")


def test_a_lesson_is_done_once_its_questions_are_answered(db, client):
    page = Page.open(client, f"{HOME}tags/practice/")
    for _ in range(16):
        before = int(page.html.select_one("[data-fact=running-count]")["data-value"])
        [card] = page.html.select("[data-hand=shown] [data-card]")
        page = page.type(before + tags([card]))
    assert "16 of 16 right" in page.text
    assert "Next: Pairs that cancel" in Page.open(client, HOME).text


def test_a_beginner_never_waits_for_the_indices(db, client):
    key = "5d-s17-ndas-ns-sp3"
    for path in ("/drill/", "/learn/", "/progress/", "/table/", HOME, f"{HOME}tags/practice/"):
        assert client.get(f"{path}?rules={key}").status_code == 200
    assert study.Rules.parse(key) not in study.studies


def test_a_countdown_holds_cards_back_and_keeps_the_best_speed(db, client):
    fields, cards = countdown(client, f"{HOME}countdown/?seconds=30&at_once=2")
    assert 45 <= len(cards) <= 49
    assert "Your best so far" in say(client, fields, tags(cards)).text
    fields, cards = countdown(client)
    assert "Your best so far" not in say(client, fields, tags(cards)).text
    # Cards that were laid out, for want of a script, set no best.
    fields, cards = countdown(client, f"{HOME}countdown/?seconds=15")
    assert say(client, fields, tags(cards), flashed="").html.select("[data-verdict=correct]")
    assert "a deck in 30 s" in Page.open(client, HOME).text


def test_a_countdowns_result_keeps_the_rules_of_its_link(db, client):
    url = f"{HOME}countdown/?rules=2d-s17-das-ns"
    fields, cards = countdown(client, url)
    result = Page(client, client.post(url, fields | {"count": tags(cards)}, follow=True))
    links = [link["href"] for link in result.html.select(".onward a")]
    assert links
    assert all("rules=2d-s17-das-ns" in link for link in links)


def test_only_the_first_answer_to_a_countdown_counts(db, client):
    fields, cards = countdown(client)
    assert "whole number" in say(client, fields, "two").text
    say(client, fields, tags(cards) + 1)
    assert say(client, fields, tags(cards)).html.select("[data-verdict=mistake]")
    assert not Countdown.objects.get().correct


def test_a_replay_stops_at_the_stretch_where_the_count_was_lost(db, client):
    fields, cards = countdown(client)
    replay = say(client, fields, 99).html.find("a", string="Find where it went wrong")["href"]
    _, second = countdown(client, f"{replay}&count={tags(cards[:12])}")
    assert second == cards[12:24]
    page = Page.open(client, f"{replay}&start=12&count={tags(cards[:24]) + 1}")
    assert page.html.select(".count-steps [data-card]") == second
    assert int(page.html.select(".count-steps b")[-1].text.replace("−", "-")) == tags(cards[:24])


def test_the_chart_shows_the_best_indices_or_all(db, client):
    def cell(key, query=""):
        page = Page.open(client, f"{HOME}indices/?rules={DEFAULT}{query}")
        return page.html.select_one(f"[data-cell={key}]").text

    assert (cell("hard15-T"), cell("hard11-9"), cell("hard19-6")) == ("R0\nS+4", "Dh", "S")
    # The index for standing must not hide that two cards still surrender.
    assert cell("hard16-T") == "R\nS0"
    assert cell("hard17-A").startswith("R≤")
    assert cell("hard11-9", "&show=all").startswith("D−")


def test_the_figures_say_when_a_game_cannot_be_beaten(db, client):
    good = Page.open(client, f"{HOME}figures/?rules={DEFAULT}")
    assert good.html.select("[data-figure=bankroll]")
    flat = "&".join(f"at{step}=1" for step in range(1, 7))
    page = Page.open(client, f"{HOME}figures/?rules={DEFAULT}&indices=0&unit=100&{flat}")
    assert "cannot beat this game" in page.text
    # A hundred rounds of $100 at the published edge of 0.53%, and a little for the cut card.
    assert 53 < float(page.html.select_one("[data-figure=win]").text[1:]) < 56


def test_small_figures_are_not_rounded_away(db, client):
    query = "rules=1d-s17-das-es-rsa-hsa&penetration=85&rounds=200&unit=1&risk=20"
    page = Page.open(client, f"{HOME}figures/?{query}")
    shown = {
        each["data-figure"]: float(each.text[1:]) for each in page.html.select("[data-figure]")
    }
    win, variance = shown["win"], shown["deviation"] ** 2
    assert f"After {round(variance / win**2)} hours" in page.text
    assert shown["bankroll"] == pytest.approx(log(5) * variance / (2 * win), rel=0.03)


@pytest.mark.parametrize("query", ["at3=0", "unit=x", "penetration=99", "risk=0"])
def test_a_bad_figure_is_named_and_nothing_is_worked_out(db, client, query):
    page = Page.open(client, f"{HOME}figures/?{query}")
    assert page.html.select("[aria-invalid]")
    assert not page.html.select("[data-figure]")
