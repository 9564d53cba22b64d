import pytest

from tests.strategy.figures import reference_rows
from tests.table.seated import TablePage, dealt
from trainer.table.models import Sitting

pytestmark = pytest.mark.django_db


def test_a_double_for_one_chip_of_999_is_worse_than_a_hit(client):
    row = next(
        row
        for row in reference_rows("odds/6d-h17-das-ls.csv")
        if row["cards"] in ("6 5", "7 4", "8 3", "9 2") and row["upcard"] in "789T"
    )
    first, second = row["cards"].split()
    page = dealt(client, f"{first} {row['upcard']} {second} 9 K K", bet=999).press("double")
    assert page.verdict == "mistake"
    assert "With so few chips to add, hit does better." in page.text
    cost = 999 * float(row["hit"]) - 1000 * float(row["double"]) / 2
    assert page.tally["mistakes"] == pytest.approx(-cost, abs=0.06)


def test_a_split_for_one_chip_can_be_worse_than_standing(client):
    page = dealt(client, "9 2 9 T 5 5", bet=999).press("split")
    assert (page.verdict, "stand does better" in page.text) == ("mistake", True)


def test_a_double_for_one_chip_is_right_where_a_hit_would_take_one_card_too(client):
    assert dealt(client, "6 6 5 T 9 K", bet=999).press("double").verdict == "correct"


def test_a_remark_saved_under_its_earlier_name_is_still_read(client):
    dealt(client, "5 6 6 T", bet=1000).press("hit")
    (saved,) = Sitting.objects.get().saved_remarks
    Sitting.objects.update(saved_remarks=[saved | {"finding": "made-do"}])
    assert "without the chips for that, hit is right" in TablePage.at(client).text


def test_a_reset_asks_first_and_a_double_tap_does_no_harm(client):
    def send(form):
        fields = {field["name"]: field["value"] for field in form.select("input")}
        return TablePage(client, client.post(form["action"], fields, follow=True))

    asked = send(dealt(client, "T 9 K 8").press("stand").html.select_one("#tally form"))
    assert "1,000 chips in place of 1,010" in asked.html.text
    assert TablePage.at(client).chips == 1010
    for _ in range(2):
        page = send(asked.html.select_one("[data-confirm]"))
        assert (page.chips, page.html.select("#notice")) == (1000, [])
