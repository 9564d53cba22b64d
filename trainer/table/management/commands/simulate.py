from random import Random
from typing import Any

from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from trainer.blackjack.rules import Rules
from trainer.charts.management.base import RulesCommand
from trainer.strategy.simulation import Estimate, chart_player, simulate

_MAX_ROUNDS = 10**9


class Command(RulesCommand):
    help = "Play rounds by the chart, each from a fresh shoe, and print the house edge as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--rounds", type=int, required=True, metavar="N", help="how many")
        parser.add_argument("--seed", type=int, metavar="S", help="to deal the same rounds again")

    def answer(self, rules: Rules, options: dict[str, Any]) -> str:
        rounds, rng = options["rounds"], Random(options["seed"])
        if not 1 <= rounds <= _MAX_ROUNDS:
            raise CommandError(f"--rounds must be from 1 to {_MAX_ROUNDS:,}, not {rounds}.")
        # With `disable=None`, the bar shows only when standard error is a terminal.
        with tqdm(total=rounds, unit=" rounds", unit_scale=True, leave=False, disable=None) as bar:
            _, edge, error = simulate(rules, chart_player(rules), rounds, rng, bar.update)
        return f"{','.join(Estimate._fields)}\n{rounds},{edge:.4f},{error:.4f}"
