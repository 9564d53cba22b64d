"""How the dealer's hand ends, for any cards out of the shoe."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from trainer.blackjack.cards import ACE, TEN, VALUES
from trainer.blackjack.hands import Hand
from trainer.strategy.positions import (
    CARDS,
    ONE_CARD,
    Bools,
    Composition,
    Floats,
    Ints,
    cards_in,
    count_cards,
    fingerprint,
)

STANDING_TOTALS = np.arange(17, 22)

# Shoes worked on at once: few enough that their arrays stay in the processor's cache.
_BATCH = 128
# A pile is the cards of one value or, last, the whole shoe.
_HALVES = ([0, 1, CARDS], list(range(2, CARDS)))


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


def no_natural(shoe: Composition, out: Ints) -> Floats:
    """(shoe, upcard): the chance that the dealer has no natural, with `out` (shoe, card) out."""
    left = (cards_in(shoe) - out).clip(min=0)
    unseen = left.sum(axis=1) - 1
    chances = np.ones(out.shape)
    for upcard, hole_card in ((ACE, TEN), (TEN, ACE)):
        chances[:, upcard - 1] -= left[:, hole_card - 1] / unseen
    return chances


def standing_chances(shoe: Composition, hits_soft_17: bool, out: Ints) -> Floats:
    """(shoe, total 17 to 21, upcard): the chance that the dealer stands on each total.

    The rest of the chance is a bust or a natural.
    """
    _, first, repeats = np.unique(fingerprint(out), return_index=True, return_inverse=True)
    dealer = standing_hands(hits_soft_17)
    full, gone, needed = map(_piles, (cards_in(shoe), out[first], dealer.counts))

    # One order of a hand has the chance of a falling factorial for each card, over one for the
    # whole shoe. Many shoes agree in either half of those factors, so each half is found once.
    (low, low_of), (high, high_of) = (_factors(full, gone, needed, piles) for piles in _HALVES)
    dealt = np.empty((len(first), len(STANDING_TOTALS), CARDS))
    for column, total in enumerate(STANDING_TOTALS):
        hands = dealer.totals == total
        lows, highs, orders = low(hands), high(hands), dealer.orders[hands]
        for start in range(0, len(first), _BATCH):
            shoes = slice(start, start + _BATCH)
            chances = lows.take(low_of[shoes], axis=0)
            chances *= highs.take(high_of[shoes], axis=0)
            dealt[shoes, column] = chances @ orders

    # So far the upcard was one of the cards to be dealt. It is given.
    left = full - gone
    upcard_chances = np.where(left > 0, left, 1)[:, :CARDS] / left[:, CARDS:]
    given_upcard: Floats = dealt / upcard_chances[:, None, :]
    return given_upcard[repeats]


def _piles(counts: Any) -> Any:
    return np.concatenate([counts, counts.sum(axis=-1, keepdims=True)], axis=-1)


def _factors(
    full: Floats, gone: Ints, needed: Ints, piles: list[int]
) -> tuple[Callable[[Bools], Floats], Ints]:
    """The piles' part of the chances, as (kind of shoe, dealer's hand), and each shoe's kind."""
    _, shoes, shoe_kinds = np.unique(fingerprint(gone[:, piles]), True, True)
    _, hands, hand_kinds = np.unique(fingerprint(needed[:, piles]), True, True)
    product = np.ones((len(shoes), len(hands)))
    for pile in piles:
        left = full[pile] - gone[shoes, pile, None] - np.arange(needed.max())
        falling = np.insert(left.clip(min=0), 0, 1, axis=1).cumprod(axis=1)
        product *= (falling if pile < CARDS else 1 / falling.clip(min=1))[:, needed[hands, pile]]
    return lambda some: product.take(hand_kinds[some], axis=1), shoe_kinds
