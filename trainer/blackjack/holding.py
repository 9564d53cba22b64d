"""Whether a player could really hold the cards that somebody typed."""

from collections import Counter

from trainer.blackjack.cards import ACE, CardError, in_shoe
from trainer.blackjack.hands import Hand
from trainer.blackjack.rules import Rules

_PLURALS = (
    *("aces", "twos", "threes", "fours", "fives"),
    *("sixes", "sevens", "eights", "nines", "ten-value cards"),
)


def check_hand(hand: Hand, upcard: int | None, rules: Rules) -> None:
    """Raise a `CardError` that says why, unless the hand can come up under these rules."""
    if len(hand.values) < 2:
        raise CardError("A hand has at least two cards, such as A 7.")
    if hand.is_bust:
        raise CardError(f"That hand is bust: it totals {hand.total}, which is over 21.")
    _check_split(hand, rules)

    # Each of the other split hands began with a card like this hand's first.
    needed = Counter([*hand.values, *hand.values[:1] * (hand.hands - 1)])
    if upcard:
        needed[upcard] += 1
    for value, count in needed.items():
        if count > in_shoe(value, rules.decks):
            raise CardError(_too_many(value, count, hand, upcard, rules.decks))


def _check_split(hand: Hand, rules: Rules) -> None:
    if not 1 <= hand.hands <= rules.max_hands:
        raise CardError(
            f"A player holds 1 to {rules.max_hands} hands under these rules, not {hand.hands}."
        )
    if not hand.after_split or hand.values[0] != ACE:
        return
    if hand.hands > 2 and not rules.resplit_aces:
        raise CardError(
            f"Aces are split only once under these rules, so they cannot make {hand.hands} hands."
        )
    if len(hand.values) > 2 and not rules.hit_split_aces:
        raise CardError("A split ace gets only one more card under these rules.")


def _too_many(value: int, count: int, hand: Hand, upcard: int | None, decks: int) -> str:
    elsewhere = {
        "the upcard": value == upcard,
        "the other split hands": hand.after_split and value == hand.values[0],
    }
    counted = " and ".join(place for place, counts in elsewhere.items() if counts)
    return (
        f"That takes {count} {_PLURALS[value - 1]}"
        f"{f', counting {counted}' if counted else ''}, but "
        f"{'one deck has' if decks == 1 else f'{decks} decks have'} only {in_shoe(value, decks)}."
    )
