from collections.abc import Iterator
from typing import Any

from django.core.management import CommandParser

from trainer.blackjack.cards import ACE, UPCARDS, CardError, in_shoe, read_values, symbol
from trainer.blackjack.hands import Hand, Move, legal_moves
from trainer.blackjack.holding import check_hand
from trainer.blackjack.rules import Rules
from trainer.blackjack.typed import Total, read_hand
from trainer.charts.management.base import RulesCommand
from trainer.strategy.chart import TWO_CARD_HANDS
from trainer.strategy.odds import odds_for

COLUMNS = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)


class Command(RulesCommand):
    help = "Print each move's odds against each upcard as CSV, for every two-card hand or for one."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--cards", help='one hand, such as "A 2 4"')

    def answer(self, rules: Rules, options: dict[str, Any]) -> str:
        if options["cards"] is None:
            hands = [hand for hand in TWO_CARD_HANDS if not hand.is_natural]
        else:
            ranks = read_hand(options["cards"])
            if isinstance(ranks, Total):
                raise CardError("The figures depend on the cards, so give them, not their total.")
            hands = [Hand(read_values(" ".join(ranks)))]
            check_hand(hands[0], None, rules)
        lines = [["cards", "upcard", *COLUMNS]]
        lines += [line for hand in hands for line in _lines(hand, rules)]
        return "\n".join(",".join(line) for line in lines)


def _lines(hand: Hand, rules: Rules) -> Iterator[list[str]]:
    # Two cards are written as players say them: `A 7`, but `T 6`.
    high_first = len(hand.values) == 2 and ACE not in hand.values
    cards = " ".join(map(symbol, sorted(hand.values, reverse=high_first)))
    for upcard in UPCARDS:
        if hand.values.count(upcard) < in_shoe(upcard, rules.decks):
            odds = odds_for(rules).after_peek(hand, upcard, legal_moves(hand, upcard, rules))
            yield [cards, symbol(upcard), *(f"{odds[m]:.6f}" if m in odds else "" for m in COLUMNS)]
