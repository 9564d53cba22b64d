"""The CPU of an htmx answer, against a logged-in view that does nothing.

Both go straight into the WSGI handler with all its middleware. A test client's own work would
be added to both sides, and flatter the ratio.
"""

import argparse
import re
import time
from html import unescape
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
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.practice.drills import SEND_NUMBER
from trainer.skills.registry import MAIN_SKILL, SKILLS, parse_question
from trainer.skills.skill import Question, Skill
from trainer.ui.addresses import drill_url
from trainer.urls import urlpatterns

MOST_TIMES = 4
# A mistake and a drill's summary cost more than a right answer, so they are in the mean.
WRONG = 0.15


class Student:
    def __init__(self, user: User, skill: Skill) -> None:
        self._url = drill_url(DEFAULT_RULES, "all" if skill is MAIN_SKILL else skill.name)
        client = Client()
        client.force_login(user)
        client.get(self._url)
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
            _, self._page = self._send(self._requests.get(self._url))
        question = self._question()
        others = [each for each in question.choices if each != question.answer] or ["9999"]
        is_wrong = rng.random() < WRONG
        seconds = self._press(question, rng.choice(others) if is_wrong else question.answer)
        if f'data-verdict="{"mistake" if is_wrong else "correct"}"' not in self._page:
            raise RuntimeError(f"The answer to {question} was not graded.")
        if is_wrong:
            self._press(question, question.answer)
        return seconds

    @property
    def _turn(self) -> str:
        return str(re.findall(r'name="turn" value="([^"]+)"', self._page)[0])

    def _question(self) -> Question:
        drill, _, *text = self._turn.split(".", 2)
        pending = unescape(text[0]) if text else self._user.drills.get(pk=drill).pending
        question = parse_question(pending, DEFAULT_RULES.key)
        assert question
        return question

    def _press(self, question: Question, reply: str) -> float:
        sent = {"move": reply} if question.choices else {"move": SEND_NUMBER, "answer": reply}
        fields = urlencode({"csrfmiddlewaretoken": self._token, "turn": self._turn, **sent})
        seconds, self._page = self._send(
            self._requests.post(self._url, fields, content_type="application/x-www-form-urlencoded")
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


def times_as_much(skill: Skill, decisions: int, answers: int) -> float:
    user = User.objects.create_user(f"{skill.name}-{decisions}")
    if decisions:
        copy_history(user, decisions)
    student, rng = Student(user, skill), Random(1)
    # In turns, so that a busy machine slows both alike.
    pairs = [(student.answer(rng), student.do_nothing()) for _ in range(answers)]
    answer, nothing = (mean(seconds) for seconds in zip(*pairs, strict=True))
    times = f"{1000 * answer:.2f} | {1000 * nothing:.2f} | {answer / nothing:.2f}"
    print(f"| {skill.name} | {decisions:,} | {times} |")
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
    for skill in SKILLS:
        first, rng = Student(User.objects.create_user(f"first-{skill.name}"), skill), Random(0)
        for _ in range(40):
            first.answer(rng)
            first.do_nothing()

    print("| skill | earlier decisions | answer, CPU ms | do-nothing view | times as much |")
    print("|---|---|---|---|---|")
    new = times_as_much(MAIN_SKILL, 0, options.answers)
    long = times_as_much(MAIN_SKILL, options.decisions, options.answers)
    other = max(times_as_much(skill, 0, options.answers) for skill in SKILLS[1:])
    print(
        f"\nTimes a do-nothing view: new user {new:.2f}, long history {long:.2f}, "
        f"the dearest other skill {other:.2f}"
    )
    if max(new, long, other) > MOST_TIMES:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
