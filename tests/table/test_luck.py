from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tests.table.seated import TablePage, dealt
from trainer.table.models import Sitting

pytestmark = pytest.mark.django_db


def test_luck_is_shown_against_the_spread_of_the_bets_made(client):
    # 96 bets of 10, and then a win on a bet of 20: the squares come to 100 times 100.
    so_far = {"rounds": 96, "wagered": 9600, "squared_bets": 96 * 100**2, "chips": 10_900}
    page = dealt(client, "T 9 T 9", bet=20, **so_far).press("stand")
    spread = page.html.select_one("[data-spread]")
    # Luck of 110 is 0.96 standard deviations of 115, and nine in ten are within 1.645.
    assert spread["data-spread"] == "189"
    assert "About 17 in 100 would be luckier" in spread.text
    assert spread.a["href"].endswith("&bet=10&bankroll=1000&rounds=97")

    # One bet of 500 among them is a toss of a coin, and no bell curve.
    Sitting.objects.update(wagered=14_600, squared_bets=96 * 100**2 + 5000**2)
    assert not TablePage.at(client).html.select("[data-spread]")


def test_rounds_from_before_the_squares_were_stored_count_as_equal_bets(client):
    dealt(client, "T 9 T 9", rounds=40, wagered=4000)
    migration = import_module("trainer.table.migrations.0002_counting_and_luck")
    migration.take_bets_as_equal(apps, SimpleNamespace(connection=connection))
    assert Sitting.objects.get().squared_bets == 40 * 100**2
