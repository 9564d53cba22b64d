from typing import Any

from trainer.blackjack.rules import Rules
from trainer.charts.management.base import RulesCommand
from trainer.strategy.counting.study import indices_for


class Command(RulesCommand):
    help = "Print the Hi-Lo index plays from -6 to +6 as CSV."

    def answer(self, rules: Rules, options: dict[str, Any]) -> str:
        return indices_for(rules).csv()
