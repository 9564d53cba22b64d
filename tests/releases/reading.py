"""What pages show, read through public hooks alone, so that it serves for every release."""

import csv
from io import StringIO
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from django.test import Client

HANDS = "form[data-drill], form[data-table]"


class Browser:
    """One person's browser, without a script, and the page that it is on."""

    def __init__(self, cookies=None):
        self.client = Client()
        self.client.cookies.load(cookies or {})

    @property
    def cookies(self):
        return {name: each.value for name, each in self.client.cookies.items() if each.value}

    def _arrive(self, response, url):
        assert response.status_code == 200, url
        self.url = response.redirect_chain[-1][0] if response.redirect_chain else url
        self.html = BeautifulSoup(response.content, "html.parser")
        return self

    def open(self, url):
        return self._arrive(self.client.get(url, follow=True), url)

    def post(self, url, **fields):
        return self._arrive(self.client.post(url, fields, follow=True), url)

    def send(self, selector, **typed):
        """Send the form that is, or holds, the first such element."""
        form = self.html.select_one(selector).css.closest("form")
        fields = {
            field["name"]: field.get("value", "on" if field.has_attr("checked") else "")
            for field in form.select("input[name]")
            if field.get("type") not in ("checkbox", "radio") or field.has_attr("checked")
        }
        for field in form.select("select[name]"):
            fields[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
        return self.post(urljoin(self.url, form.get("action", "")), **fields | typed)

    def press(self, move, **typed):
        return self.send(HANDS, move=move, **typed)

    @property
    def text(self):
        return " ".join(self.html.main.get_text().split())

    @property
    def hand(self):
        """The drill's hand or the table's round, if the page has one."""
        form = self.html.select_one(HANDS)
        if form is None:
            return None
        verdict = self.html.select_one("[data-verdict]")
        moves = form.select("button[name=move]:not([disabled])")
        return {
            "player": [_cards(hand) for hand in form.select("[data-hand=player]")],
            "dealer": " ".join(_cards(hand) for hand in form.select("[data-hand=dealer]")),
            "bets": [hand["data-bet"] for hand in form.select("[data-hand=player][data-bet]")],
            "chips": form.get("data-chips"),
            "moves": sorted(button["value"] for button in moves),
            "is_mistake": bool(verdict) and verdict["data-verdict"] == "mistake",
        }

    def progress(self):
        """Right and total, for each category that has an answer."""
        return {
            row["data-category"]: f"{row['data-right']}/{row['data-total']}"
            for row in self.open("/progress/").html.select("[data-category][data-total]")
            if row["data-total"] != "0"
        }

    def download(self, url):
        """A CSV file's lines."""
        response = self.client.get(url)
        assert response.status_code == 200, url
        return response.getvalue().decode("utf-8-sig").splitlines()


def _cards(hand):
    return " ".join(card["data-card"] for card in hand.select("[data-card]"))


def records(lines):
    return list(csv.DictReader(StringIO("\n".join(lines))))
