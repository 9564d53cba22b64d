"""Scripted students who drill on a real site, and remember what it acknowledged."""

import json
from random import Random

from benchmarks.script import Script
from benchmarks.site import Browser, Form, Page, Site
from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.strategy.chart import chart_for
from trainer.strategy.grading import chart_move

PASSWORD = "split aces and eights"
# The share of hands on which a student picks any move. That makes about one in five a mistake.
GUESSING = 0.3
WRONG = 0.2


class RefusedError(Exception):
    pass


def expect_ok(page: Page) -> Page:
    if page.status != 200:
        raise RefusedError(f"status {page.status}")
    return page


class Student:
    def __init__(self, username: str, port: int, *, htmx: bool = True) -> None:
        self.username = username
        self.browser = Browser(port)
        self.acknowledged: list[str] = []
        self._htmx = htmx
        self._rng = Random(username)
        self._form: Form | None = None
        # Now, and not while an answer is being timed.
        chart_for(DEFAULT_RULES)

    def open_login_page(self) -> None:
        expect_ok(self.browser.get("/login/"))

    def log_in(self) -> None:
        """Post the login form, and arrive at a first hand."""
        page = self.browser.post("/login/", {"username": self.username, "password": PASSWORD})
        self._form = expect_ok(page).form("data-drill")
        if self._form is None:
            raise RefusedError("no hand after logging in")

    def answer(self) -> None:
        form = self.go_on()
        move = _chart_move(form)
        if move not in form.moves or self._rng.random() < GUESSING:
            move = self._rng.choice(form.moves)
        self._press(form, move)
        self.acknowledged.append(move)

    def go_on(self) -> Form:
        """Get from a correction or a summary to a hand that can be answered."""
        # A correction has only the right move enabled.
        if self._form and len(self._form.moves) == 1:
            self._press(self._form, self._form.moves[0])
        self._form = self._form or expect_ok(self.browser.get("/drill/")).form("data-drill")
        if self._form is None or len(self._form.moves) < 2:
            raise RefusedError("no hand to answer")
        return self._form

    def _press(self, form: Form, move: str) -> None:
        page = self.browser.post(form.action, form.hidden | {"move": move}, htmx=self._htmx)
        self._form = expect_ok(page).form("data-drill")


class TappingStudent(Student):
    """Works on an assignment as a browser with its script does, holding hands ahead."""

    def start_assignment(self, address: str) -> None:
        page = expect_ok(self.browser.post(address, {}))
        if (form := page.form("data-drill")) is None:
            raise RefusedError("no hand after starting the assignment")
        self._address, self._script, self._missed = form.action, Script(), False
        self._script.read(page.text)

    def answer(self) -> None:
        self.read_correction()
        right, reply = self._script.hands[0]["answer"], self._script.reply(self._rng, wrong=WRONG)
        self._post(self._script.tap(reply))
        self.acknowledged.append(reply)
        self._missed = reply != right

    def read_correction(self) -> None:
        if self._missed:
            self._missed = False
            self._post(self._script.tap(self._script.hands[0]["answer"], goes_on=True))

    def _post(self, fields: dict[str, str]) -> None:
        page = expect_ok(self.browser.post(self._address, fields, htmx=True))
        if not (self._script.hear(page.text) and self._script.hands):
            raise RefusedError("a tap was not graded, or no hand followed it")


def _chart_move(form: Form) -> str:
    """As the student sees it, overlooking a split."""
    question = f"{' '.join(form.cards['player'])} v {form.cards['dealer'][0]}"
    offer = " insurance" if "insure" in form.moves else ""
    return chart_move(Matchup.parse(question + offer), DEFAULT_RULES).value


def enrol(site: Site, count: int) -> list[str]:
    """Make that many accounts, and give their usernames."""
    usernames = [f"student{number}" for number in range(count)]
    site.python(
        "from django.contrib.auth.hashers import make_password\n"
        f"password = make_password({PASSWORD!r})\n"
        f"for name in {usernames!r}: User.objects.create(username=name, password=password)"
    )
    return usernames


def stored_moves(site: Site, *, after: int = 0) -> dict[str, list[str]]:
    """Each user's moves as the database has them, in order, from after that id."""
    rows = site.python(
        "import json\n"
        f"decisions = Decision.objects.filter(pk__gt={after})\n"
        "rows = decisions.order_by('pk').values_list('user__username', 'move')\n"
        "print(json.dumps(list(rows)))"
    )
    moves: dict[str, list[str]] = {}
    for username, move in json.loads(rows):
        moves.setdefault(username, []).append(move)
    return moves
