"""The mean shoe at a true count, and how often each count arises."""

from functools import cache
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import DECK, VALUES
from trainer.strategy.counting.system import TAGS
from trainer.strategy.positions import HANDS, Floats, Ints, cards_in

_TAGS = np.array([TAGS[value] for value in VALUES])
_SQUARES = sum(TAGS[card.value] ** 2 for card in DECK)
# (hand, upcard): the running count of the cards in view.
IN_VIEW = (HANDS.counts @ _TAGS)[:, None] + _TAGS
# The engine runs on the mean shoes for these true counts.
NODES = np.array([-11.0, -5.5, 0.0, 5.5, 11.0])
# One player and the dealer.
_CARDS_A_ROUND = 5.5
# A round takes more cards by this share for each unit of their mean tag.
_LONGER_WITH_LOW_CARDS = 0.3
USUAL_PENETRATION = 0.75


def mean_shoe(decks: int, count: float) -> tuple[float, ...]:
    """As many cards as a full shoe, in the proportions that this true count leaves on average."""
    return tuple((cards_in(decks) * (1 - _TAGS * count / _SQUARES)).tolist())


def likelihood(in_view: Ints, count: Floats) -> Floats:
    """How much likelier cards with this running count are than from a full shoe, nearly."""
    return np.exp(-in_view * count / _SQUARES)


def decks_after(decks: int, hands: Ints) -> Floats:
    """How many are left once these hands and the upcard are out of a full shoe."""
    left: Floats = decks - (HANDS.counts[hands].sum(axis=-1) + 1) / len(DECK)
    return left


def through_nodes(values: Floats, counts: Floats) -> Floats:
    """The curve through `values` (node, ...) at `counts`. Beyond the nodes it goes straight on."""
    powers = np.linalg.solve(np.vander(NODES), values.reshape(len(NODES), -1))
    inside = counts.clip(NODES[0], NODES[-1])
    height, slope = np.zeros_like(inside), np.zeros_like(inside)
    for coefficient in powers.reshape(values.shape):
        slope = slope * inside + height
        height = height * inside + coefficient
    curve: Floats = height + slope * (counts - inside)
    return curve


class Starts(NamedTuple):
    """How rounds begin. Each array is (cards dealt, running count)."""

    # They add up to 1.
    chances: Floats
    # Of each count at its depth, whether or not a round begins there.
    by_depth: Floats
    counts: Floats
    rounded_down: Ints


def starts(decks: int, penetration: float) -> Starts:
    """`penetration` is the share of the shoe that is in front of the cut card."""
    size = decks * len(DECK)
    by_depth = _running_counts(decks)[: int(size * penetration) + 1]
    dealt, widest = np.arange(len(by_depth))[:, None], by_depth.shape[1] // 2
    # One round starts from the top. After it, any card is as likely as another to start one.
    rounds = np.where(dealt == 0, _CARDS_A_ROUND, dealt > _CARDS_A_ROUND / 2)
    running = np.arange(-widest, widest + 1)
    # High cards make short rounds, so more begin once those are gone: the cut card effect.
    mean_tags = (running / dealt.clip(min=1)).clip(-1, 1)
    chances = by_depth * rounds / (1 + _LONGER_WITH_LOW_CARDS * mean_tags)
    scaled, left = len(DECK) * running, size - dealt
    return Starts(chances / chances.sum(), by_depth, scaled / left, scaled // left)


@cache
def _running_counts(decks: int) -> Floats:
    """(cards dealt, running count): its exact chance. The middle column is a count of zero."""
    tags = [TAGS[card.value] for card in DECK] * decks
    widest = sum(tag for tag in tags if tag > 0)
    ways = np.zeros((len(tags) + 1, 2 * widest + 1))
    ways[0, widest] = 1
    # Each card is either among those dealt or not.
    for number, tag in enumerate(tags, start=1):
        ways[1 : number + 1] += np.roll(ways[:number], tag, axis=1)
    chances: Floats = ways / ways.sum(axis=1, keepdims=True)
    return chances
