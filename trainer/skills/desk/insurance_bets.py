"""Insurance bets: how much may go up beside this bet?"""

from dataclasses import dataclass
from decimal import Decimal
from random import Random

from trainer.blackjack.rules import Rules
from trainer.skills.desk.bets import BetQuestion, BetSkill, parse_bet
from trainer.skills.skill import Situation


@dataclass(frozen=True)
class InsuranceQuestion(BetQuestion):
    prompt = "Largest insurance?"
    rate = Decimal("0.5")

    @property
    def slips(self) -> dict[Decimal, str]:
        return {Decimal(1): "That is what full insurance wins, at 2 to 1."}

    @property
    def situation(self) -> Situation:
        return INSURANCE_BETS.situations[self.kind]

    @property
    def title(self) -> str:
        return f"Insurance on {self.bet_written}"

    @property
    def text(self) -> str:
        return self.bet_written

    @property
    def spoken(self) -> str:
        return f"The dealer shows an ace. The bet is {self.bet_written}."


class InsuranceBets(BetSkill):
    name = "insurance-bets"
    label = "Insurance bets"

    def parse(self, text: str, rules: Rules) -> InsuranceQuestion:
        return InsuranceQuestion(rules, parse_bet(text))

    def ask(self, bet: Decimal, rules: Rules, rng: Random) -> InsuranceQuestion:
        return InsuranceQuestion(rules, bet)


INSURANCE_BETS = InsuranceBets()
