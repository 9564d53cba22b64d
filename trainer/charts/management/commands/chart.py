from typing import Any

from trainer.blackjack.rules import Rules
from trainer.charts.management.base import RulesCommand
from trainer.strategy.chart import chart_for


class Command(RulesCommand):
    help = "Print the basic strategy chart as CSV."

    def answer(self, rules: Rules, options: dict[str, Any]) -> str:
        return chart_for(rules).csv()
