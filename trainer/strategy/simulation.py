"""Whole rounds through the table's own code, as a check on the exact engine."""

from collections.abc import Callable
from functools import cache
from math import nan, sqrt
from random import Random
from typing import NamedTuple

from trainer.blackjack.chips import CHIP
from trainer.blackjack.hands import Hand, Move
from trainer.blackjack.round import Action, Round
from trainer.blackjack.rules import Rules
from trainer.blackjack.seats import Stake
from trainer.blackjack.shoe import FreshShoe
from trainer.strategy.chart import chart_for

Player = Callable[[Action], Move]

_ROUNDS_PER_REPORT = 1000


class Estimate(NamedTuple):
    """The house edge and its standard error, in percent of the initial bet."""

    rounds: int
    edge_percent: float
    # Not a number after a single round.
    standard_error: float


def chart_player(rules: Rules) -> Player:
    """Makes the chart's move among those on offer."""
    chart = chart_for(rules)

    @cache
    def choose(values: tuple[int, ...], hands: int, upcard: int, moves: tuple[Move, ...]) -> Move:
        return chart.move(Hand(values, hands), upcard, moves)

    def play(action: Action) -> Move:
        cards, upcard, hands, insurance = action.matchup
        if insurance:
            return chart.insurance
        return choose(tuple([card.value for card in cards]), hands, upcard.value, action.moves)

    return play


def simulate(
    rules: Rules,
    player: Player,
    rounds: int,
    rng: Random,
    progress: Callable[[int], object] = lambda rounds: None,
) -> Estimate:
    """One seat, ample chips and a fresh shoe each round. `progress` is told of each batch."""
    if rounds < 1:
        raise ValueError(f"A simulation takes at least 1 round, not {rounds}.")
    shoe, stakes = FreshShoe(rules.decks, rng), [Stake.ample(CHIP)]
    won = squares = 0
    for start in range(0, rounds, _ROUNDS_PER_REPORT):
        batch = min(_ROUNDS_PER_REPORT, rounds - start)
        for _ in range(batch):
            shoe.refill()
            round = Round(rules, shoe, stakes)
            while action := round.action:
                round.push(player(action))
            net = round.seats[0].net
            won += net
            squares += net * net
        progress(batch)
    variance = (squares - won * won / rounds) / (rounds - 1) if rounds > 1 else nan
    return Estimate(rounds, -100 * won / rounds / CHIP, 100 * sqrt(variance / rounds) / CHIP)
