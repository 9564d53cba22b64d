"""Rounds dealt card by card through the table's own code, which shares nothing with `outcomes`."""

from trainer.blackjack.chips import CHIP
from trainer.blackjack.hands import Move
from trainer.blackjack.round import Round
from trainer.blackjack.seats import Stake
from trainer.blackjack.shoe import FreshShoe


def results(rules, player, rng):
    """Each round's result in initial bets, without end."""
    shoe, stakes = FreshShoe(rules.decks, rng), [Stake.ample(CHIP)]
    while True:
        shoe.refill()
        dealt = Round(rules, shoe, stakes)
        while action := dealt.action:
            dealt.push(player(action))
        yield dealt.seats[0].net / CHIP


def as_a_dealer_who_hits_soft_17(action):
    hand = action.matchup.hand
    if action.matchup.insurance:
        return Move.DECLINE
    return Move.HIT if hand.total < 17 + hand.is_soft else Move.STAND
