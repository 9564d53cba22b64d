"""The progress and review pages with a long history, against the same pages with a short one."""

import argparse

from django.test import Client

import benchmarks.scratch  # noqa: F401
from benchmarks.growth import growth
from benchmarks.histories import play_history
from trainer.accounts.models import User
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.practice.models import Learner
from trainer.progress import review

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
        "/mistakes/?status=all&sort=count&page=3",
        "/mistakes/?when=week",
        "/mistakes/?sort=date&status=learned",
        "/mistakes/?category=soft",
        "/mistakes/{most_missed}/",
    ),
    "today": ("/today/", "/practice/"),
}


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
            short, long, ratio = growth((newcomer, path), (veteran, path), options.repeats)
            worst[name] = max(worst[name], ratio)
            print(f"| `{path}` | {1000 * short:.1f} | {1000 * long:.1f} | {ratio:.2f} |")
    ratios = ", ".join(f"{name} {ratio:.2f}" for name, ratio in worst.items())
    print(f"\nTimes as long with the long history, at worst: {ratios}")
    if max(worst.values()) > MOST_TIMES_AS_LONG:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
