from typing import Any

from django.core.management import CommandParser
from django.template.loader import render_to_string

from trainer.blackjack.cards import read_values
from trainer.blackjack.hands import Hand
from trainer.blackjack.holding import check_hand, read_upcard
from trainer.blackjack.rules import Rules
from trainer.charts.management.base import RulesCommand
from trainer.strategy.explanation import Explanation


class Command(RulesCommand):
    help = "Print the chart's move for a hand, and then the reasons."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("cards", help='the hand, such as "J K"; a split card goes first')
        parser.add_argument("upcard", help="the dealer's upcard, such as 6")
        parser.add_argument(
            "--hands", type=int, default=1, help="how many hands splitting has already made"
        )

    def answer(self, rules: Rules, options: dict[str, Any]) -> str:
        # Before any split, one could as well say that splitting has made no hands.
        hand = Hand(read_values(options["cards"]), options["hands"] or 1)
        upcard = read_upcard(options["upcard"])
        check_hand(hand, upcard, rules)

        explanation = Explanation(hand, upcard, rules)
        allowing = ", allowing for a dealer blackjack" * explanation.allows_for_blackjack
        best_first = sorted(explanation.values.items(), key=lambda item: -item[1])
        return "\n".join(
            [
                explanation.right,
                explanation.rule,
                render_to_string("ui/reason.txt", {"explanation": explanation}),
                f"Odds in initial bets{allowing}:",
                *(f"  {move:<10}{value:+.6f}" for move, value in best_first),
            ]
        )
