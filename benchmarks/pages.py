"""The progress and review pages with a long history, against the same pages with a short one.

A ratio is the median over pairs of requests made back to back. A ratio of two medians would
swing with the machine's speed.
"""

import argparse
import time
from statistics import median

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


def seconds(clients: list[Client], path: str, repeats: int) -> list[list[float]]:
    """Each client's CPU times. They take turns, so that a busy machine slows both alike."""
    times: list[list[float]] = [[] for _ in clients]
    for _ in range(repeats):
        for client, taken in zip(clients, times, strict=True):
            started = time.process_time()
            response = client.get(path)
            taken.append(time.process_time() - started)
            if response.status_code != 200:
                raise RuntimeError(f"{path} answered {response.status_code}.")
    return times


def logged_in(decisions: int) -> tuple[Client, list[str]]:
    """A user's client, and the keys of the situations that they missed, most missed first."""
    user, client = User.objects.create_user(f"played-{decisions}"), Client()
    play_history(user, decisions)
    client.force_login(user)
    groups = review.groups(Learner.of(user), order=review.Order.COUNT)
    return client, [group.situation.key for group in groups]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=100_000, help="in the long history")
    parser.add_argument("--repeats", type=int, default=25)
    options = parser.parse_args()
    if options.decisions <= SHORT or options.repeats < 1:
        parser.error(f"--decisions must be above {SHORT}, and --repeats at least 1")

    newcomer, missed_by_newcomer = logged_in(SHORT)
    veteran, missed_by_veteran = logged_in(options.decisions)
    # Both read the same situation's page, since some have more to show than others.
    most_missed = next(key for key in missed_by_veteran if key in missed_by_newcomer)
    print(f"| page | CPU ms, {SHORT:,} decisions | {options.decisions:,} | times as long |")
    print("|---|---|---|---|")
    worst = dict.fromkeys(PAGES, 0.0)
    for name, paths in PAGES.items():
        for pattern in paths:
            path = pattern.format(most_missed=most_missed)
            short, long = seconds([newcomer, veteran], path, options.repeats)
            ratio = median(after / before for before, after in zip(short, long, strict=True))
            worst[name] = max(worst[name], ratio)
            times = f"{1000 * median(short):.1f} | {1000 * median(long):.1f}"
            print(f"| `{path}` | {times} | {ratio:.2f} |")
    ratios = ", ".join(f"{name} {ratio:.2f}" for name, ratio in worst.items())
    print(f"\nTimes as long with the long history, at worst: {ratios}")
    if max(worst.values()) > MOST_TIMES_AS_LONG:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
