"""Only choosing rules, or answering an ordinary drill under them, changes a user's own."""

import pytest
from django.test import Client

from tests.cast import client_of
from tests.conftest import PASSWORD
from tests.playing import Page
from tests.table.seated import TablePage

OWN, OTHER = "6d-s17-das-ls", "6d-h17-das-ls"


def first_page(client):
    return Page.open(client).form["action"]


@pytest.fixture(params=["guest", "user"])
def client(request, player):
    client = client_of(player) if request.param == "user" else Client()
    client.post("/rules/", {"preset": OWN})
    return client


@pytest.mark.parametrize(
    "url", ["/drill/?focus=soft&", "/drill/?focus=hard16-T&", "/?", "/table/?", "/chart/?"]
)
def test_looking_changes_nothing(client, url):
    Page.open(client, f"{url}rules={OTHER}")
    assert first_page(client) == f"/drill/?rules={OWN}&focus=all"


def test_picked_cells_mistakes_and_the_table_change_nothing(client):
    Page.open(client, f"/drill/?rules={OTHER}&focus=hard11-A,soft19-6").play("0")
    Page.open(client, f"/drill/?rules={OTHER}&focus=mistakes").play("1")
    TablePage.at(client, OTHER).press("deal")
    assert first_page(client) == f"/drill/?rules={OWN}&focus=all"


def test_a_press_that_is_not_scored_changes_nothing(client):
    client.post(f"/drill/?rules={OTHER}&focus=soft", {"turn": "1.1", "move": "hit"})
    assert first_page(client) == f"/drill/?rules={OWN}&focus=all"


def test_answering_an_ordinary_drill_makes_its_rules_the_users_own(client):
    Page.open(client, f"/drill/?rules={OTHER}&focus=soft").play("1")
    assert first_page(client) == f"/drill/?rules={OTHER}&focus=soft"


def test_a_focus_picked_under_the_users_own_rules_is_kept_before_any_answer(client):
    Page.open(client, f"/drill/?rules={OWN}&focus=pairs")
    assert first_page(client) == f"/drill/?rules={OWN}&focus=pairs"


def test_looking_on_one_device_does_not_undo_a_choice_on_another(player):
    phone, desk = client_of(player), client_of(player)
    Page.open(phone, "/drill/?focus=pairs")
    desk.post("/rules/", {"preset": OWN})
    Page.open(phone, "/drill/?focus=hard16-T").play("1", OWN)
    assert OWN in first_page(phone)
    assert OWN in first_page(desk)


def test_rules_chosen_before_signing_up_belong_to_the_account(db):
    phone, desk, ann = Client(), Client(), {"username": "ann", "password": PASSWORD}
    phone.post("/rules/", {"preset": OWN})
    phone.post("/signup/", ann)
    desk.post("/login/", ann)
    assert OWN in first_page(desk)
