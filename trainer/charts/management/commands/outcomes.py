from typing import Any

from trainer.blackjack.rules import Rules
from trainer.charts.management.base import RulesCommand
from trainer.strategy.outcomes import chart_outcomes


class Command(RulesCommand):
    help = "Print as CSV the chance of each net result of one round of chart play, in initial bets."

    def answer(self, rules: Rules, options: dict[str, Any]) -> str:
        lines = (
            f"{net:g},{chance:.15f}" for net, chance in zip(*chart_outcomes(rules), strict=True)
        )
        return "\n".join(["net,chance", *lines])
