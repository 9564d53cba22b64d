"""The reference figures, and a short way to name a hand."""

import csv
from pathlib import Path

from trainer.blackjack.cards import read_values
from trainer.blackjack.hands import Hand

REFERENCE = Path(__file__).parent / "reference"
CHART_KEYS = sorted(path.stem for path in (REFERENCE / "charts").iterdir())


def reference_rows(name):
    return list(csv.DictReader((REFERENCE / name).read_text().splitlines()))


def deal(text):
    """`8 6 v T of 2` as a hand and an upcard."""
    cards, _, rest = text.partition(" v ")
    upcard, _, hands = rest.partition(" of ")
    return Hand(read_values(cards), int(hands or 1)), read_values(upcard)[0]
