from typing import Any

from trainer.blackjack.rules import Rules
from trainer.charts.management.base import RulesCommand
from trainer.strategy.edge import house_edge


class Command(RulesCommand):
    help = "Print the house edge with chart play, in percent of the initial bet."

    def answer(self, rules: Rules, options: dict[str, Any]) -> str:
        return f"{house_edge(rules):.6f}"
