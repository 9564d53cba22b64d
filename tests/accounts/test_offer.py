"""The offer to add a guest's answers stays until it is answered."""

import pytest
from django.test import Client

from tests.accounts.conftest import send
from tests.conftest import PASSWORD
from tests.playing import Page
from trainer.accounts.models import User

OFFER = "main a[href^='/account/guest-answers/']"


def log_in(client):
    client.post("/login/", {"username": "player", "password": PASSWORD})
    return client


def offer(client, url="/progress/"):
    return Page.open(client, url).html.select_one(OFFER)


@pytest.fixture
def client(client, player):
    Page.open(client).play("11")
    return log_in(client)


@pytest.mark.parametrize("url", ["/", "/progress/", "/account/"])
def test_it_waits_on_later_pages(client, player, url):
    send(Page.open(client, offer(client, url)["href"]), add="1")

    assert player.decisions.count() == 2
    assert offer(client, url) is None


def test_it_outlasts_logging_out_and_shows_the_next_person_nothing(client, player):
    client.post("/logout/")
    assert client.get("/health/").wsgi_request.visitor.user is None

    desk = log_in(Client())
    send(Page.open(desk, offer(desk)["href"]), add="1")
    assert player.decisions.count() == 2


def test_leaving_them_out_ends_it(client, player):
    send(Page.open(client, offer(client)["href"]))

    assert offer(client) is offer(log_in(Client())) is None
    assert not player.decisions.exists()


def test_it_can_be_ended_once_the_guest_is_gone(client):
    User.objects.filter(is_guest=True).delete()
    page = Page.open(client, offer(client)["href"])

    assert "no answers" in page.text
    send(page)
    assert offer(client) is None
