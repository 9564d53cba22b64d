"""Every position that a player's hand can be in, numbered so that arrays can hold their values.

A position is a hand that is not bust, in any order of its cards, together with the cards that
splitting has set aside: none, the other card of the pair, or that and one further pair card.

Throughout the engine, an axis of cards or upcards runs from the ace at 0 to the ten at 9.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.blackjack.cards import VALUES, in_shoe

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
# A number of whole decks, or how many of each card, ace first. Those need not be whole.
Composition = int | tuple[float, ...]

CARDS = len(VALUES)
# (card, card): one of each card, as counts.
ONE_CARD = np.eye(CARDS, dtype=np.intp)


def _ascending(room: int, lowest: int = 1) -> Iterator[tuple[int, ...]]:
    """Every ascending run of values that adds up to `room` or less."""
    yield ()
    for value in VALUES[lowest - 1 : room]:
        for rest in _ascending(room - value, value):
            yield (value, *rest)


def count_cards(hands: list[tuple[int, ...]]) -> Ints:
    """(hand, card): how many of each card each hand holds."""
    return np.array([[hand.count(value) for value in VALUES] for hand in hands])


def fingerprint(counts: Ints) -> NDArray[np.int64]:
    """One number for each row of counts, which are all under 32. It adds as the counts do."""
    return counts @ 32 ** np.arange(counts.shape[-1], dtype=np.int64)


class Hands(NamedTuple):
    """The 3,072 hands of two or more cards. An unsplit hand's position is its number here."""

    numbers: dict[tuple[int, ...], int]  # by ascending values
    counts: Ints  # (hand, card)
    totals: Ints  # (hand,)
    soft: Bools  # (hand,)
    after: Ints  # (hand, card): the hand once it has drawn that card, or BUST


class Positions(NamedTuple):
    hand: Ints  # (position,)
    out: Ints  # (position, card): the cards out of the shoe, but for the upcard
    after: Ints  # (position, card): the position once it has drawn that card, or BUST
    levels: list[Ints]  # positions by rising total with aces as 1, so a draw leads to a later level
    split: Ints  # (further pair cards out: 0 or 1, pair card, second card): a new split hand
    asked: int  # the positions before this one are the unsplit hands and the new split hands


# Arrays that a draw looks into end with one more row, which stands for every bust hand.
BUST = -1


def _list_hands() -> Hands:
    hands = [hand for hand in _ascending(21) if len(hand) >= 2]
    counts = count_cards(hands)
    low_totals = counts @ np.array(VALUES)
    soft = (counts[:, 0] > 0) & (low_totals <= 11)

    prints = fingerprint(counts)
    order = prints.argsort()
    drawn = prints[:, None] + fingerprint(ONE_CARD)
    found = order[np.searchsorted(prints, drawn, sorter=order) % len(hands)]
    after = np.where(prints[found] == drawn, found, BUST)
    numbers = {hand: number for number, hand in enumerate(hands)}
    return Hands(numbers, counts, low_totals + 10 * soft, soft, after)


HANDS = _list_hands()


def number_of(values: tuple[int, ...]) -> int:
    return HANDS.numbers[tuple(sorted(values))]


def _list_positions() -> Positions:
    # (aside, card): nothing, then one of each card, then two of each.
    asides = np.vstack([np.zeros(CARDS, np.intp), ONE_CARD, 2 * ONE_CARD])
    # A split hand holds a card like those set aside.
    holds = HANDS.counts.T > 0
    aside, hand = np.nonzero(np.vstack([np.ones(len(HANDS.counts), bool), holds, holds]))
    asked = (aside == 0) | (HANDS.counts.sum(axis=1)[hand] == 2)
    order = np.argsort(~asked, kind="stable")
    aside, hand = aside[order], hand[order]

    number = np.full((len(asides), len(HANDS.counts) + 1), BUST)
    number[aside, hand] = np.arange(len(hand))
    low_totals = (HANDS.totals - 10 * HANDS.soft)[hand]
    two_cards = np.array([[number_of((pair, second)) for second in VALUES] for pair in VALUES])
    return Positions(
        hand=hand,
        out=HANDS.counts[hand] + asides[aside],
        after=number[aside[:, None], HANDS.after[hand]],
        levels=[np.flatnonzero(low_totals == total) for total in range(2, 22)],
        split=number[np.arange(1, len(asides)).reshape(2, CARDS, 1), two_cards],
        asked=int(asked.sum()),
    )


POSITIONS = _list_positions()


def cards_in(shoe: Composition) -> Floats:
    """(card,)"""
    return np.array([in_shoe(v, shoe) for v in VALUES] if isinstance(shoe, int) else shoe, float)


def draw_chances(shoe: Composition, out: Ints) -> Floats:
    """(..., card, upcard): the chance of each next card, with `out` (..., card) and the upcard out.

    Positions that a small shoe cannot hold get figures that mean nothing. No draw leads to them.
    """
    left = cards_in(shoe) - out
    unseen = left.sum(axis=-1) - 1
    chances: Floats = left[..., None] - ONE_CARD
    chances /= unseen[..., None, None]
    return chances.clip(min=0, out=chances)
