from typing import Any

from django.core.management import CommandParser

from trainer.blackjack.cards import read_values
from trainer.blackjack.hands import Hand
from trainer.blackjack.holding import check_hand, read_upcard
from trainer.blackjack.rules import Rules
from trainer.charts.management.base import RulesCommand
from trainer.strategy.advice import reason, rule_of_thumb
from trainer.strategy.chart import chart_for
from trainer.strategy.odds import odds_for
from trainer.strategy.rows import row_of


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

        chart, odds = chart_for(rules), odds_for(rules)
        values = odds.of(hand, upcard)
        offered = tuple(values)
        allowing = ", allowing for a dealer blackjack" * odds.includes_natural(hand, upcard)
        best_first = sorted(values.items(), key=lambda item: -item[1])
        return "\n".join(
            [
                chart.move(hand, upcard),
                rule_of_thumb(row_of(hand, offered), chart, offered, after_split=hand.after_split),
                reason(hand, upcard, rules),
                f"Odds in initial bets{allowing}:",
                *(f"  {move:<10}{value:+.6f}" for move, value in best_first),
            ]
        )
