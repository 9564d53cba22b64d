"""The CPU of an htmx answer, against a logged-in view that does nothing.

Both go straight into the WSGI handler with all its middleware. A test client's own work would
be added to both sides, and flatter the ratio.
"""

import argparse
import re
import time
from random import Random
from statistics import mean
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponse
from django.test import Client, RequestFactory
from django.urls import include, path

import benchmarks.scratch  # noqa: F401
from benchmarks.histories import copy_history
from trainer.accounts.models import User
from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.practice.addresses import drill_url
from trainer.strategy.grading import chart_move
from trainer.urls import urlpatterns

MOST_TIMES = 4
# A mistake and a drill's summary cost more than a right answer, so they are in the mean.
WRONG = 0.15
DRILL = drill_url(DEFAULT_RULES.key, "all")


class Student:
    def __init__(self, user: User) -> None:
        client = Client()
        client.force_login(user)
        client.get(DRILL)
        self._user = user
        self._token = client.cookies["csrftoken"].value
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in client.cookies.items())
        self._requests = RequestFactory(headers={"Cookie": cookies, "HX-Request": "true"})
        self._handler = WSGIHandler()
        self._page = ""

    def do_nothing(self) -> float:
        return self._send(self._requests.get("/nothing/"))[0]

    def answer(self, rng: Random) -> float:
        if "data-drill" not in self._page:
            _, self._page = self._send(self._requests.get(DRILL))
        question = self._question()
        right = chart_move(question, DEFAULT_RULES)
        others = [move for move in question.moves(DEFAULT_RULES) if move != right]
        is_wrong = rng.random() < WRONG
        seconds = self._press(rng.choice(others) if is_wrong else right)
        if f'data-verdict="{"mistake" if is_wrong else "correct"}"' not in self._page:
            raise RuntimeError(f"The answer to {question} was not graded.")
        if is_wrong:
            self._press(right)
        return seconds

    @property
    def _turn(self) -> str:
        return str(re.findall(r'name="turn" value="([^"]+)"', self._page)[0])

    def _question(self) -> Matchup:
        drill, *_, cards = self._turn.split(".")
        return Matchup.parse(cards) if drill == "new" else self._user.drills.get(pk=drill).question

    def _press(self, move: str) -> float:
        fields = urlencode({"csrfmiddlewaretoken": self._token, "turn": self._turn, "move": move})
        seconds, self._page = self._send(
            self._requests.post(DRILL, fields, content_type="application/x-www-form-urlencoded")
        )
        return seconds

    def _send(self, request: WSGIRequest) -> tuple[float, str]:
        started = time.process_time()
        response = self._handler(request.environ, lambda *_: None)  # type: ignore[arg-type]
        body = b"".join(response)
        response.close()
        seconds = time.process_time() - started
        if response.status_code != 200:
            raise RuntimeError(f"{request.path} answered {response.status_code}.")
        return seconds, body.decode()


def times_as_much(name: str, decisions: int, answers: int) -> float:
    user = User.objects.create_user(name)
    if decisions:
        copy_history(user, decisions)
    student, rng = Student(user), Random(1)
    # In turns, so that a busy machine slows both alike.
    pairs = [(student.answer(rng), student.do_nothing()) for _ in range(answers)]
    answer, nothing = (mean(seconds) for seconds in zip(*pairs, strict=True))
    print(
        f"| {decisions:,} | {1000 * answer:.2f} | {1000 * nothing:.2f} | {answer / nothing:.2f} |"
    )
    return float(answer / nothing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=100_000, help="in the long history")
    parser.add_argument("--answers", type=int, default=400)
    options = parser.parse_args()
    if options.decisions < 1 or options.answers < 1:
        parser.error("--decisions and --answers must be at least 1")

    nothing = path("nothing/", login_required(lambda request: HttpResponse()))
    urlpatterns.insert(0, path("", include([nothing])))
    # Templates compile on first use, which is no part of an answer.
    first, rng = Student(User.objects.create_user("first")), Random(0)
    for _ in range(40):
        first.answer(rng)
        first.do_nothing()

    print("| earlier decisions | answer, CPU ms | do-nothing view | times as much |")
    print("|---|---|---|---|")
    new = times_as_much("new", 0, options.answers)
    long = times_as_much("long", options.decisions, options.answers)
    print(f"\nTimes a do-nothing view: new user {new:.2f}, long history {long:.2f}")
    if max(new, long) > MOST_TIMES:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
