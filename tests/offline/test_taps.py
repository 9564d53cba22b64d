"""Answers that are sent after their verdict was shown, from a drill or from a pack."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tests.cast import assign, begin, client_of, enrol, new_class
from tests.playing import DEFAULT, Page
from trainer.offline import packs
from trainer.practice.models import Decision, Drill

pytestmark = pytest.mark.django_db
NOW = datetime(2026, 3, 2, 9, tzinfo=UTC)
IDS = count(1)


def tap(hand, move=None, **more):
    return {"id": next(IDS), "hand": hand["ticket"], "move": move or hand["answer"], **more}


def send(client, url, taps, **fields):
    fields["taps"] = json.dumps(taps)
    return client.post(url, fields, headers={"HX-Request": "true"}).json()


class Script:
    """Plays as static/js/play.js does."""

    def __init__(self, page):
        self.client, self.url = page.client, page.form["action"]
        ahead = json.loads(page.html.select_one("#ahead").string)
        self.hands, self.turn = ahead["hands"], ahead["turn"]

    def press(self, move=None, **more):
        hand, *later = self.hands
        following = later[0]["ticket"] if later else ""
        self.last = tap(hand, move, turn=self.turn, next=following, **more)
        self.hands, self.turn = self.hands if move else later, self.turn + 1
        showing, *held = [each["ticket"] for each in self.hands] or [""]
        news = send(self.client, self.url, [self.last], showing=showing, holds="\n".join(held))
        self.hands += news.get("hands", [])
        return news

    def miss(self):
        self.press(next(iter(self.hands[0]["misses"])))
        return self.press(goes_on=True)


def test_a_miss_comes_back_in_time_though_hands_are_dealt_ahead(client):
    script = Script(Page.open(client))
    for hand in range(20):
        news = script.miss() if hand in (2, 3, 5) else script.press()
        assert ("page" in news) is (hand == 19)
    assert "17 of 20" in news["page"]
    keys = list(Decision.objects.order_by("turn").values_list("situation_key", flat=True))
    assert all(2 <= keys[missed + 1 :].index(keys[missed]) <= 12 for missed in (2, 3, 5))
    again = send(client, script.url, [script.last])
    assert ("17 of 20" in again["page"], Decision.objects.count()) == (True, 20)


def test_an_exam_holds_nothing_ahead_and_assigned_practice_stops_at_its_end(player):
    classroom = new_class(player)
    phone = client_of(enrol(classroom, "Ana Silva").user)
    assert not begin(phone, assign(classroom, "exam")).html.select("#ahead")
    script = Script(begin(phone, assign(classroom, "practice", hands=4)))
    news = [script.press() for _ in range(4)]
    assert (script.hands, "goTo" in news[-1]) == ([], True)


@pytest.mark.parametrize(("was_held", "stored"), [(False, 1), (True, 2)])
def test_a_hand_that_another_device_answered_counts_only_if_there_was_no_signal(
    player, was_held, stored
):
    one, other = (Script(Page.open(client_of(player))) for _ in range(2))
    one.press()
    assert other.press(was_held=was_held)["uncounted"] == 2 - stored
    send(other.client, other.url, [other.last])
    assert Decision.objects.count() == stored


@pytest.fixture
def phone(player, time_machine):
    time_machine.move_to(NOW, tick=False)
    return client_of(player)


@pytest.fixture
def hands(phone, monkeypatch):
    monkeypatch.setattr(packs, "HANDS", 4)
    return phone.get(f"/offline/pack/?rules={DEFAULT}").json()["hands"]


def test_each_answer_is_stored_once_at_the_time_it_was_made(phone, hands, time_machine):
    time_machine.shift(timedelta(days=2))
    # The first is from a device whose clock was put on by years in the meantime.
    taps = [tap(hands[0], ago=10**11), tap(hands[1], ago=3_600_000), tap(hands[1], ago=0)]
    for some in (taps[:2], taps, taps + taps):
        assert send(phone, "/offline/answers/", some) == {"kept": [], "uncounted": 0}
    hours = [(each.at - NOW) / timedelta(hours=1) for each in Decision.objects.oldest_first()]
    assert hours == [0, 47, 48]
    assert sum(drill.right for drill in Drill.objects.all()) == 3


def test_a_pack_is_one_users_and_cannot_be_altered(phone, hands, stranger, client):
    theirs = tap(hands[0])
    for other in (client_of(stranger), client):
        assert send(other, "/offline/answers/", [theirs])["kept"] == [theirs["id"]]
    altered = theirs | {"hand": theirs["hand"].replace("h17", "s17")}
    assert send(phone, "/offline/answers/", [altered, tap(hands[1], "fold")])["uncounted"] == 2
    assert not Decision.objects.exists()


@pytest.mark.parametrize(
    "taps", ["", "7", "[7]", '[{"id": 1}]', '[{"id": -1, "hand": "", "move": ""}]']
)
def test_taps_that_cannot_be_read_are_refused(client, taps):
    for url in ("/offline/answers/", "/drill/"):
        assert client.post(url, {"taps": taps}).status_code == 400
