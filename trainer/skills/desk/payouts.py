"""Payouts: what does a blackjack win on this bet?"""

from dataclasses import dataclass
from decimal import Decimal
from random import Random
from zlib import crc32

from trainer.blackjack.cards import ACE, TEN, Card, format_cards, parse_cards
from trainer.blackjack.rules import Rules
from trainer.skills.cards import cards_of
from trainer.skills.desk.bets import BetQuestion, BetSkill, parse_bet
from trainer.skills.skill import Likeness, Situation

_THREE_TO_TWO, _SIX_TO_FIVE = Decimal("1.5"), Decimal("1.2")


@dataclass(frozen=True)
class PayoutQuestion(BetQuestion):
    cards: tuple[Card, ...]

    prompt = "What does it win?"

    @property
    def rate(self) -> Decimal:
        return _SIX_TO_FIVE if self.rules.six_to_five else _THREE_TO_TWO

    @property
    def pays(self) -> str:
        return "{} to {}".format(*self.rate.as_integer_ratio())

    @property
    def slips(self) -> dict[Decimal, str]:
        slips = {
            Decimal(1): "That is even money.",
            _THREE_TO_TWO: "That is 3 to 2.",
            _SIX_TO_FIVE: "That is 6 to 5.",
            self.rate + 1: "That counts the stake, which is the player’s already.",
        }
        return {rate: words for rate, words in slips.items() if rate != self.rate}

    @property
    def situation(self) -> Situation:
        return PAYOUTS.situations[self.kind]

    @property
    def title(self) -> str:
        return f"{self.bet_written} at {self.pays}"

    @property
    def text(self) -> str:
        return f"{self.bet_written} on {format_cards(self.cards)}"

    @property
    def spoken(self) -> str:
        return f"A blackjack on a bet of {self.bet_written}, at {self.pays}."

    @property
    def cards_shown(self) -> tuple[tuple[Card, ...], None, int]:
        return self.cards, None, 1

    @property
    def likeness(self) -> Likeness:
        # Other cards do not make it another sum.
        return 0, 0, crc32(self.bet_written.encode()) & 0xFF


class Payouts(BetSkill):
    name = "payouts"
    label = "Payouts"
    pays_money = True

    def parse(self, text: str, rules: Rules) -> PayoutQuestion:
        bet, cards = text.split(" on ")
        return PayoutQuestion(rules, parse_bet(bet), parse_cards(cards))

    def ask(self, bet: Decimal, rules: Rules, rng: Random) -> PayoutQuestion:
        return PayoutQuestion(rules, bet, cards_of(rng.sample((ACE, TEN), 2), rng))


PAYOUTS = Payouts()
