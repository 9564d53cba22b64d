"""A live round of 300 students on the default server: what they wait for, and its CPU.

The rival is the simplest way to keep phones up to date, which is to reload the page as often.
"""

import json
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.site import Browser, Page, Site

STUDENTS = 300
POLL_SECONDS = 3
QUESTION_SECONDS = 30
POLLS_MEASURED = 3
# The room answers within this long of seeing the question.
THINKING_SECONDS = 10
_SET_UP = f"""
import json, uuid
from django.test import Client
from trainer.classes.teaching import create_class
users = [User.objects.create_user(f"user{{number}}") for number in range({STUDENTS} + 1)]
room = create_class(owner=users[0], name="Room", time_zone="UTC", form_id=uuid.uuid4())
for user in users[1:]:
    room.students.create(user=user, name=user.username)
clients = [Client() for _ in users]
for client, user in zip(clients, users):
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
print(json.dumps([room.pk, [client.cookies["sessionid"].value for client in clients]]))
"""


def _stage(page: Page) -> str:
    return str(re.findall(r'name="stage" value="(\w*)"', page.text)[0])


def play(
    phones: list[Browser], url: str, seen: str, ask: Callable[[], Page]
) -> tuple[list[float], list[float]]:
    """In real time, each phone's seconds from the teacher's press to the question, and to answer.

    A phone polls on its own beat throughout, as its page does.
    """
    pressed = perf_counter() + POLL_SECONDS
    over = pressed + POLL_SECONDS + THINKING_SECONDS

    def student(place: int) -> tuple[float, float]:
        phone, stage, shown, waited = phones[place], seen, 0.0, 0.0
        # Shuffled, so that the first to see the question are not the first to answer.
        thinks = THINKING_SECONDS * (place * 37 % STUDENTS) / STUDENTS
        sleep(POLL_SECONDS * place / STUDENTS)
        while not waited or perf_counter() < over:
            beat = perf_counter() + POLL_SECONDS
            if (page := phone.get(f"{url}?seen={stage}", htmx=True)).status != 204:
                stage, shown = _stage(page), perf_counter()
            if shown and not waited and shown + thinks < beat:
                sleep(max(shown + thinks - perf_counter(), 0))
                sent = perf_counter()
                phone.post(url, {"stage": stage, "answer": "30"}, htmx=True)
                waited = perf_counter() - sent
            sleep(max(beat - perf_counter(), 0))
        return shown - pressed, waited

    with ThreadPoolExecutor(STUDENTS) as room:
        playing = room.map(student, range(STUDENTS))
        sleep(max(pressed - perf_counter(), 0))
        ask()
        results = list(playing)
    return [shown for shown, _ in results], [waited for _, waited in results]


def main() -> None:
    with TemporaryDirectory() as folder:
        site = Site(Path(folder) / "data")
        site.output("migrate")
        room, sessions = json.loads(site.python(_SET_UP))
        screen, url = f"/classes/{room}/live/", f"/live/{room}/"
        with site.serving() as server, ThreadPoolExecutor(8) as pool:
            teacher, *phones = browsers = [Browser(server.port) for _ in sessions]
            for browser, session in zip(browsers, sessions, strict=True):
                browser.cookies["sessionid"] = session

            def step(name: str) -> Page:
                fields = {"stage": _stage(teacher.get(screen)), "step": name, "focus": "payouts"}
                return teacher.post(screen, fields)

            def reveal() -> str:
                page = step("reveal")
                if f"<b>{STUDENTS}</b> of {STUDENTS} answered" not in page.text:
                    raise RuntimeError("Some answers were lost.")
                return _stage(page)

            def cost(send: Callable[[Browser], Page], status: int, times: int = 1) -> float:
                """Seconds of the server's CPU for each request, with every phone sending one."""
                before = server.cpu_seconds
                for _ in range(times):
                    if (got := {page.status for page in pool.map(send, phones)}) != {status}:
                        raise RuntimeError(f"Expected {status}, and got {got}.")
                return (server.cpu_seconds - before) / (times * STUDENTS)

            stage = _stage(step("ask"))

            def poll(phone: Browser) -> Page:
                return phone.get(f"{url}?seen={stage}", htmx=True)

            cost(lambda phone: phone.get(url), 200)
            reload = cost(lambda phone: phone.get(url), 200)
            quiet = cost(poll, 204, POLLS_MEASURED)
            reply = {"stage": stage, "answer": "30"}
            answer = cost(lambda phone: phone.post(url, reply, htmx=True), 200)
            revealed = reveal()
            news = cost(poll, 200)
            shown, waited = play(phones, url, revealed, lambda: step("ask"))
            reveal()

    polls = QUESTION_SECONDS / POLL_SECONDS
    share = STUDENTS * ((polls - 2) * quiet + 2 * news + answer) / QUESTION_SECONDS
    for name, seconds in {
        "A poll with no news": quiet,
        "A poll with news": news,
        "An answer": answer,
        "Reloading the page": reload,
    }.items():
        print(f"{name}: {1000 * seconds:.2f} ms of CPU")
    print(f"{STUDENTS} students, and a question every {QUESTION_SECONDS} s: {share:.0%} of a core")
    for name, waits in {
        "The question reaches a phone": shown,
        "An answer is taken": waited,
    }.items():
        print(f"{name} in {median(waits):.2f} s as the median, and {max(waits):.2f} s at worst")
    print(
        f"A poll takes {quiet / reload:.2f} times the CPU of a reload. "
        f"The last phone's wait, over the time between polls: {max(shown) / POLL_SECONDS:.2f}"
    )


if __name__ == "__main__":
    main()
