"""The hands that splitting a pair leads to, when every further pair is split up to a limit.

As long as no hand's play depends on the others, the order in which cards leave the shoe does not
matter, and cards that nobody looks at may as well have stayed in it. So a split hand's value
depends only on how many further pair cards are out. The engine's one approximation is here: that
value is worked out for none and for one, and the line through those two gives the other counts.
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import ACE
from trainer.blackjack.rules import Rules
from trainer.strategy.positions import CARDS, ONE_CARD, Composition, Floats, draw_chances

# (pair card, second card, 1)
_PAIRED = ONE_CARD[:, :, None]


class SplitHands(NamedTuple):
    """How many of each two-card hand one split is expected to make.

    Each array is (further pair cards out: 0 or 1, pair card, second card, upcard), to weigh the
    values at `POSITIONS.split`. As it extends a line, one of the two weights may be negative.
    """

    played: Floats
    # The pairs that are split again, by how many hands the player holds at the time.
    resplit: dict[int, Floats]


def split_limit(pair: int, hands: int, rules: Rules) -> int:
    """How many hands this pair may become, when it is one of `hands`."""
    return 2 if pair == ACE and not rules.resplit_aces else rules.max_hands - hands + 1


@lru_cache(maxsize=128)
def split_hands(shoe: Composition, limit: int) -> SplitHands:
    played = np.zeros((2, CARDS, CARDS, CARDS))
    resplit = {hands: np.zeros_like(played) for hands in range(2, limit)}

    # Each branch is the hands held and how many have a second card that made no pair.
    branches = [(2, 0)]
    while branches:
        hands, unpaired = branches.pop()
        next_card = _second_card(shoe, hands - 2, unpaired)
        if unpaired < hands < limit:
            resplit[hands] += next_card * _PAIRED
            branches += [(hands + 1, unpaired), (hands, unpaired + 1)]
            continue
        # Splitting is over, and a hand that is still waiting keeps whatever it draws.
        played += (hands - unpaired) * next_card
        if unpaired:
            played += unpaired * _second_card(shoe, hands - 2, unpaired - 1) * (1 - _PAIRED)
    return SplitHands(played, resplit)


def _second_card(shoe: Composition, paired: int, unpaired: int) -> Floats:
    """Weights for one hand's second card, jointly with so many other draws pairing and not."""
    # "No pair" is "any card" less "a pair card", which leaves only pair cards to account for.
    terms = [
        (-1) ** more * comb(unpaired, more) * _after_pair_cards(shoe, paired + more)
        for more in range(unpaired + 1)
    ]
    weights: Floats = np.sum(terms, axis=0)
    return weights


def _after_pair_cards(shoe: Composition, further: int) -> Floats:
    """Weights for drawing `further` pair cards in a row, and then each second card."""
    chances = draw_chances(shoe, (2 + further) * ONE_CARD)  # (pair card, second card, upcard)
    for drawn in range(further):
        pairs_again = draw_chances(shoe, (2 + drawn) * ONE_CARD) * _PAIRED
        chances *= pairs_again.sum(axis=1, keepdims=True)
    return np.stack([(1 - further) * chances, further * chances])
