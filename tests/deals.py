"""Chance that a test can repeat. The site seeds a deal from the system, or from a random key."""

from collections import defaultdict
from random import Random

DEALERS = (
    "classes.attempts",
    "classes.teaching",
    "classes.views.live",
    "lessons.views.practice",
    "offline.packs",
    "practice.ahead",
    "practice.drills",
    "practice.runs",
    "practice.views.drill",
    "practice.views.exam",
    "progress.checks",
)


def repeatable(name):
    """A stand-in for `Random`. Equal seeds still deal alike, and no seed deals afresh."""
    source = Random(name)
    seeds = defaultdict(source.random)
    return lambda seed=None: Random(source.random() if seed is None else seeds[seed])


def fix_deals(monkeypatch, name):
    for module in DEALERS:
        monkeypatch.setattr(f"trainer.{module}.Random", repeatable(f"{name} {module}"))
    shuffle_with(monkeypatch, Random(name))


def shuffle_with(monkeypatch, rng):
    for module in ("models", "play"):
        monkeypatch.setattr(f"trainer.table.{module}.shuffler", rng)
