"""How the dealer's hand ends, for any cards out of the shoe."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import ACE, TEN, VALUES
from trainer.blackjack.hands import Hand
from trainer.strategy.positions import (
    CARDS,
    ONE_CARD,
    Floats,
    Ints,
    count_cards,
    fingerprint,
    full_shoe,
)

STANDING_TOTALS = np.arange(17, 22)

# Shoes worked on at once: few enough that their arrays stay in the processor's cache.
_BATCH = 128
# Stands in for the logarithm of zero, which a matrix product cannot carry.
_NEVER = 1e-20


class StandingHands(NamedTuple):
    """Every set of cards, upcard included, on which the dealer stands. A natural is not one."""

    counts: Ints  # (dealer's hand, card)
    totals: Ints  # (dealer's hand,)
    orders: Floats  # (dealer's hand, upcard): how many orders of drawing it the rules allow


@cache
def standing_hands(hits_soft_17: bool) -> StandingHands:
    standing: dict[tuple[int, ...], Floats] = {}
    drawing: dict[tuple[int, ...], Floats] = {(up,): 1.0 * ONE_CARD[up - 1] for up in VALUES}
    while drawing:
        drawn: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros(CARDS))
        for cards, orders in drawing.items():
            for value in VALUES[: 21 - sum(cards)]:
                drawn[tuple(sorted((*cards, value)))] += orders
        drawing = {}
        for cards, orders in drawn.items():
            hand = Hand(cards)
            if hand.total < 17 or (hits_soft_17 and hand.total == 17 and hand.is_soft):
                drawing[cards] = orders
            elif not hand.is_natural:
                standing[cards] = orders
    return StandingHands(
        count_cards(list(standing)),
        np.array([Hand(cards).total for cards in standing]),
        np.array(list(standing.values())),
    )


def no_natural(decks: int, out: Ints) -> Floats:
    """(shoe, upcard): the chance that the dealer has no natural, with `out` (shoe, card) out."""
    left = (full_shoe(decks) - out).clip(min=0)
    unseen = left.sum(axis=1) - 1
    chances = np.ones(out.shape)
    for upcard, hole_card in ((ACE, TEN), (TEN, ACE)):
        chances[:, upcard - 1] -= left[:, hole_card - 1] / unseen
    return chances


def standing_chances(decks: int, hits_soft_17: bool, out: Ints) -> Floats:
    """(shoe, total 17 to 21, upcard): the chance that the dealer stands on each total.

    The rest of the chance is a bust or a natural.
    """
    _, first, repeats = np.unique(fingerprint(out), return_index=True, return_inverse=True)
    left = (full_shoe(decks) - out[first]).clip(min=0)
    dealer = standing_hands(hits_soft_17)

    # One order of a hand has the chance of a falling factorial for each card, over one for the
    # whole shoe. In logarithms that is a sum of terms, and a hand either takes a term or not.
    available = np.column_stack([left, left.sum(axis=1)])
    needed = np.column_stack([dealer.counts, dealer.counts.sum(axis=1)])
    pile, taken = np.nonzero(needed.max(axis=0)[:, None] > np.arange(needed.max()))
    sign = np.where(pile < CARDS, 1.0, -1.0)
    terms = sign * np.log((available[:, pile] - taken).clip(min=_NEVER))  # (shoe, term)

    dealt = np.empty((len(left), len(STANDING_TOTALS), CARDS))
    for column, total in enumerate(STANDING_TOTALS):
        hands = dealer.totals == total
        takes = (needed[hands][:, pile] > taken).T.astype(float)  # (term, dealer's hand)
        orders = dealer.orders[hands]
        for start in range(0, len(left), _BATCH):
            shoes = slice(start, start + _BATCH)
            dealt[shoes, column] = np.exp(terms[shoes] @ takes) @ orders

    # So far the upcard was one of the cards to be dealt. It is given.
    upcard_chances = left.clip(min=1) / left.sum(axis=1, keepdims=True)
    given_upcard: Floats = dealt / upcard_chances[:, None, :]
    return given_upcard[repeats]
