"""A school on the real server: `python -m benchmarks.load`.

Scripted students on loopback work on an assignment, each answering every 3 s through htmx, while
their teacher watches the gradebook. A mistake takes one more post, to go on. The load is made on
the same machine, and takes its share of the cores.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import cycle, product
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.site import Browser, Site
from benchmarks.students import RefusedError, Student, enrol, expect_ok, stored_moves
from benchmarks.teacher import REFRESH_SECONDS, Teacher

PACE_SECONDS = 3
CLASS_SIZE = 30
ANSWER_BUDGET_SECONDS = 0.150
LOGIN_BUDGET_SECONDS = 2


@dataclass
class Actor:
    """Someone who does one thing again and again. Timings are reported by `kind`."""

    kind: str
    act: Callable[[], object]
    every: float = PACE_SECONDS
    # Untimed, after each act.
    follow_up: Callable[[], object] = lambda: None
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def run(self, start: float, end: float) -> None:
        due = start
        while max(due, perf_counter()) < end:
            sleep(max(due - perf_counter(), 0))
            try:
                self.act()
                # From when it was due, so that a server that falls behind cannot hide it.
                self.seconds.append(perf_counter() - due)
                self.follow_up()
            except (OSError, HTTPException, RefusedError) as error:
                self.errors.append(repr(error))
            due += self.every


def rule_changer(port: int) -> Actor:
    """A visitor who opens the drill under rules that no worker has seen."""
    browser = Browser(port)
    keys = cycle(
        f"{decks}d-{soft}-{das}-{surrender}"
        for surrender, das, soft, decks in product(
            ("ns", "es", "ls"), ("ndas", "das"), ("s17", "h17"), range(1, 9)
        )
    )
    return Actor("new rules", lambda: expect_ok(browser.get(f"/drill/?rules={next(keys)}")))


def log_in_together(students: Sequence[Student]) -> float:
    with ThreadPoolExecutor(len(students)) as pool:
        list(pool.map(Student.open_login_page, students))
        start = perf_counter()
        list(pool.map(Student.log_in, students))
        return perf_counter() - start


def play(actors: Sequence[Actor], seconds: float) -> None:
    start = perf_counter() + 1
    with ThreadPoolExecutor(len(actors)) as pool:
        runs = [
            pool.submit(actor.run, start + actor.every * place / len(actors), start + seconds)
            for place, actor in enumerate(actors)
        ]
    for run in runs:
        run.result()


def report(actors: Sequence[Actor]) -> dict[str, float]:
    """Print each kind's timings, and give each kind's 95th percentile."""
    slow = {}
    for kind in dict.fromkeys(actor.kind for actor in actors):
        times = [each for actor in actors if actor.kind == kind for each in actor.seconds]
        if len(times) < 2:
            sys.exit(f"Too few requests of the kind '{kind}' succeeded to be timed.")
        slow[kind] = quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"{kind}: {len(times)} requests, median {median(times) * 1000:.0f} ms, "
            f"p95 {slow[kind] * 1000:.0f} ms, longest {max(times) * 1000:.0f} ms"
        )
    return slow


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300, choices=range(1, 1001), metavar="N")
    parser.add_argument("--seconds", type=int, default=30, choices=range(6, 601), metavar="S")
    parser.add_argument("--new-rules", action="store_true", help=rule_changer.__doc__)
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        site = Site(Path(scratch) / "data")
        with site.serving() as server:
            students = [Student(name, server.port) for name in enrol(site, options.students)]
            teacher = Teacher(site, server.port, [each.username for each in students])
            logins = median(
                log_in_together(students[first : first + CLASS_SIZE])
                for first in range(0, len(students), CLASS_SIZE)
            )
            for student in students:
                student.start_assignment(teacher.start_address)
            actors = [
                Actor("gradebook", teacher.look, every=REFRESH_SECONDS),
                *(Actor("answers", each.answer, follow_up=each.go_on) for each in students),
            ]
            if options.new_rules:
                actors.append(rule_changer(server.port))
            play(actors, options.seconds)
            unshown = sum(len(each.acknowledged) for each in students) - teacher.hands_shown()
        stored = stored_moves(site)

    errors = Counter(error for actor in actors for error in actor.errors)
    astray = sum(stored.get(each.username, []) != each.acknowledged for each in students)
    print(f"{min(CLASS_SIZE, len(students))} logins at once, to the first hand: {logins:.2f} s")
    print(f"errors: {errors.total()}", *errors)
    print(f"students whose stored answers differ from those acknowledged: {astray}")
    print(f"acknowledged answers that the gradebook does not show: {unshown}")
    slow = report(actors)["answers"]
    print(
        f"Share of the time budget: slow answers {slow / ANSWER_BUDGET_SECONDS:.2f}, "
        f"a class's logins {logins / LOGIN_BUDGET_SECONDS:.2f}"
    )
    sys.exit(1 if errors or astray or unshown else 0)


if __name__ == "__main__":
    main()
