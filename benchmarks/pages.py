"""The progress and review pages with a long history, against the same pages with a short one."""

import argparse
import time
from statistics import median
from typing import NamedTuple

from django.test import Client

import benchmarks.scratch  # noqa: F401
from benchmarks.histories import play_history
from trainer.accounts.models import User
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.practice.models import Learner
from trainer.practice.progress import review

SHORT = 1000
MOST_TIMES_AS_LONG = 2
PAGES = {
    "progress": (
        "/progress/",
        "/progress/?period=30-days",
        "/progress/?period=today",
        f"/progress/?rules={DEFAULT_RULES}",
        "/progress/cell/hard16-T/",
    ),
    "review": (
        "/mistakes/",
        "/mistakes/?sort=count&page=3",
        "/mistakes/?sort=date&status=learned",
        "/mistakes/?category=soft",
        "/mistakes/{most_missed}/",
    ),
}


class Reader(NamedTuple):
    client: Client
    most_missed: str


def seconds(readers: list[Reader], path: str, repeats: int) -> list[float]:
    """Each reader's median CPU time. They take turns, so that a busy machine slows both alike."""
    times: list[list[float]] = [[] for _ in readers]
    for _ in range(repeats):
        for (client, most_missed), taken in zip(readers, times, strict=True):
            started = time.process_time()
            response = client.get(path.format(most_missed=most_missed))
            taken.append(time.process_time() - started)
            if response.status_code != 200:
                raise RuntimeError(f"{path} answered {response.status_code}.")
    return [median(taken) for taken in times]


def logged_in(decisions: int) -> Reader:
    user, client = User.objects.create_user(f"played-{decisions}"), Client()
    play_history(user, decisions)
    client.force_login(user)
    return Reader(
        client, review.groups(Learner.of(user), order=review.Order.COUNT)[0].situation.key
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=100_000, help="in the long history")
    parser.add_argument("--repeats", type=int, default=25)
    options = parser.parse_args()
    if options.decisions <= SHORT or options.repeats < 1:
        parser.error(f"--decisions must be above {SHORT}, and --repeats at least 1")

    readers = [logged_in(SHORT), logged_in(options.decisions)]
    print(f"| page | CPU ms, {SHORT:,} decisions | {options.decisions:,} | times as long |")
    print("|---|---|---|---|")
    worst = dict.fromkeys(PAGES, 0.0)
    for name, paths in PAGES.items():
        for path in paths:
            short, long = seconds(readers, path, options.repeats)
            worst[name] = max(worst[name], long / short)
            print(f"| `{path}` | {1000 * short:.1f} | {1000 * long:.1f} | {long / short:.2f} |")
    ratios = ", ".join(f"{name} {ratio:.2f}" for name, ratio in worst.items())
    print(f"\nTimes as long with the long history, at worst: {ratios}")
    if max(worst.values()) > MOST_TIMES_AS_LONG:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
