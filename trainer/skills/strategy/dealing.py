"""Turning one of the chart's situations into cards."""

from collections.abc import Iterable, Sequence
from random import Random
from zlib import crc32

from trainer.blackjack.cards import Card, format_cards
from trainer.blackjack.hands import Hand, Matchup
from trainer.blackjack.rules import Rules
from trainer.skills.cards import cards_of
from trainer.skills.skill import Likeness
from trainer.skills.strategy.catalogue import Form, Way, playable
from trainer.skills.strategy.situations import ChartSituation

# Among the forms that a situation has. Few have an unsplittable pair, so it weighs more.
_FORM_WEIGHTS = {
    Form.FIRST_TWO: 16,
    Form.MULTI_CARD: 3,
    Form.AFTER_SPLIT: 3,
    Form.UNSPLITTABLE_PAIR: 6,
}
_SIZE_WEIGHTS = {3: 14, 4: 5, 5: 1}


def likeness_of(matchup: Matchup, rules: Rules) -> Likeness:
    hand = matchup.hand
    return Form.of(hand, matchup.moves(rules)), _values_mark(hand), _cards_mark(matchup.cards)


def _values_mark(hand: Hand) -> int:
    return crc32(bytes(sorted(hand.values))) & 0xFF


def _cards_mark(cards: Iterable[Card]) -> int:
    return crc32(format_cards(sorted(cards)).encode()) & 0xFF


def deal_matchup(
    situation: ChartSituation,
    ways: Sequence[Way],
    rules: Rules,
    rng: Random,
    unlike: Likeness | None = None,
) -> Matchup:
    """Cards for a situation in one of these ways, no two of them the same.

    A hand `unlike` a missed one has other cards, and other values if it can. It keeps the form,
    which may be what misled, as when soft 17 is three cards.
    """
    form, values, missed_cards = unlike or (None, None, None)
    ways = [way for way in ways if way.form == form] or ways
    [way] = rng.choices(ways, [_FORM_WEIGHTS[way.form] for way in ways])

    for hand in _hands(way, situation.upcard, rules, rng):
        if _values_mark(hand) != values:
            break
    while True:
        *cards, upcard = cards_of((*hand.values, situation.upcard), rng)
        if _cards_mark(cards) != missed_cards:
            return Matchup(tuple(cards), upcard, hand.hands, insurance=situation.row is None)


def _hands(way: Way, upcard: int, rules: Rules, rng: Random) -> Iterable[Hand]:
    """The way's hands in random order, worked out only as far as they are read."""
    if way.form is Form.MULTI_CARD:
        [size] = rng.choices(list(_SIZE_WEIGHTS), list(_SIZE_WEIGHTS.values()))
        hands = sorted(way.hands, key=lambda hand: abs(len(hand.values) - size) + rng.random())
        return playable((_shuffled(hand, rng) for hand in hands), upcard, rules, way.by_the_chart)
    hands = rng.sample(way.hands, len(way.hands))
    return (hand if hand.after_split else _shuffled(hand, rng) for hand in hands)


def _shuffled(hand: Hand, rng: Random) -> Hand:
    return Hand(tuple(rng.sample(hand.values, len(hand.values))))
