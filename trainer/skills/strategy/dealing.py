"""Turning a situation into cards, and choosing the situations of an exam."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple
from zlib import crc32

from trainer.blackjack.cards import DECK, VALUES, Card, format_cards
from trainer.blackjack.hands import Hand, Matchup
from trainer.blackjack.rules import Rules, Surrender
from trainer.skills.focus import Focus
from trainer.skills.strategy.catalogue import Form, Way, playable
from trainer.skills.strategy.situations import ChartCategory, ChartSituation
from trainer.skills.strategy.syllabus import interleave, syllabus, ways_in

# Among the forms that a situation has. Few have an unsplittable pair, so it weighs more.
_FORM_WEIGHTS = {
    Form.FIRST_TWO: 16,
    Form.MULTI_CARD: 3,
    Form.AFTER_SPLIT: 3,
    Form.UNSPLITTABLE_PAIR: 6,
}
_SIZE_WEIGHTS = {3: 14, 4: 5, 5: 1}
# One exam hand in this many is an obvious one.
_OBVIOUS_EVERY = 15

_CARDS_OF = {value: [card for card in DECK if card.value == value] for value in VALUES}


class NothingToDeal(Exception):  # noqa: N818
    """A focus that holds no hand. The message says why, and is fit to show to the user."""


class Likeness(NamedTuple):
    """Three bytes that tell whether a hand repeats another. Equal hands always match."""

    form: Form
    values: int
    cards: int

    @staticmethod
    def of(question: Matchup, rules: Rules) -> "Likeness":
        hand = question.hand
        return Likeness(
            Form.of(hand, question.moves(rules)), _values_mark(hand), _cards_mark(question.cards)
        )


def _values_mark(hand: Hand) -> int:
    return crc32(bytes(sorted(hand.values))) & 0xFF


def _cards_mark(cards: Iterable[Card]) -> int:
    return crc32(format_cards(sorted(cards)).encode()) & 0xFF


def situations(rules: Rules, focus: Focus) -> Sequence[ChartSituation]:
    """What can be dealt. For the mistakes focus, that is any mistake that could be drilled."""
    return syllabus(rules, focus).situations


def why_empty(rules: Rules, focus: Focus) -> str | None:
    """The reason that a focus holds no hand under these rules, if it holds none."""
    if situations(rules, focus):
        return None
    if ChartCategory.SURRENDER in focus.categories and rules.surrender is Surrender.NONE:
        return "These rules do not offer surrender, so there are no surrender spots to drill."
    return "No hand in this focus comes up under these rules."


def deal(
    situation: ChartSituation,
    rules: Rules,
    focus: Focus,
    rng: Random,
    *,
    form: Form | None = None,
    unlike: Likeness | None = None,
) -> Matchup:
    """Cards for a situation, no two of them the same, and in the given form if the focus has it.

    A hand `unlike` another always has other cards, and other values if its form has any.
    """
    ways = ways_in(focus, situation, rules)
    if not ways:
        raise NothingToDeal(f"{situation.label} does not come up in this focus under these rules.")
    ways = [way for way in ways if way.form is form] or ways
    [way] = rng.choices(ways, [_FORM_WEIGHTS[way.form] for way in ways])

    for hand in _hands(way, situation.upcard, rules, rng):
        if not unlike or _values_mark(hand) != unlike.values:
            break
    while True:
        *cards, upcard = _cards((*hand.values, situation.upcard), rng)
        if not unlike or _cards_mark(cards) != unlike.cards:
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


def _cards(values: Sequence[int], rng: Random) -> list[Card]:
    cards: list[Card] = []
    for value in values:
        cards.append(rng.choice([card for card in _CARDS_OF[value] if card not in cards]))
    return cards


def exam_plan(rules: Rules, focus: Focus, hands: int, rng: Random) -> list[ChartSituation]:
    """Situations spread over the focus's kinds of hand and moves, in random order.

    None repeats before all are used, and obvious ones are few until only they are left.
    """
    if focus.is_mistakes:
        raise NothingToDeal("An exam covers categories or chart cells, not your own mistakes.")
    if reason := why_empty(rules, focus):
        raise NothingToDeal(reason)
    course = syllabus(rules, focus)
    rounds, rest = divmod(hands, len(course.situations))

    def mixed(*, obvious: bool) -> list[ChartSituation]:
        flags = zip(course.situations, course.obvious, strict=True)
        some = [situation for situation, flag in flags if flag == obvious]
        return interleave(rng.sample(some, len(some)), rules, focus)

    telling, easy = mixed(obvious=False), mixed(obvious=True)
    few = rest // _OBVIOUS_EVERY
    plan = [*course.situations * rounds, *[*easy[:few], *telling, *easy[few:]][:rest]]
    rng.shuffle(plan)
    return plan
