from math import isnan
from random import Random
from statistics import mean, stdev

import pytest

from tests.blackjack.stacked import play
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.blackjack.shoe import FreshShoe
from trainer.strategy.simulation import chart_player, simulate


def mimic_the_dealer(action):
    if action.matchup.insurance:
        return Move.DECLINE
    return Move.HIT if action.matchup.hand.total < 17 else Move.STAND


def mimics_loss(shoe):
    """That player's round under S17 in percent of the bet, worked out without the round's code."""

    def total(values):
        return sum(values) + (10 if 1 in values and sum(values) <= 11 else 0)

    shoe.refill()
    dealt = [shoe.draw().value for _ in range(4)]
    player, dealer = dealt[::2], dealt[1::2]
    if total(dealer) == 21:
        return 0 if total(player) == 21 else 100
    if total(player) == 21:
        return -150
    for hand, bust in ((player, 100), (dealer, -100)):
        while total(hand) < 17:
            hand.append(shoe.draw().value)
        if total(hand) > 21:
            return bust
    return 100 * ((total(dealer) > total(player)) - (total(dealer) < total(player)))


def test_the_estimate_is_the_players_mean_loss_and_its_standard_error():
    shoe = FreshShoe(6, Random(1))
    losses = [mimics_loss(shoe) for _ in range(3000)]
    estimate = simulate(Rules.parse("6d-s17-das-ns"), mimic_the_dealer, 3000, Random(1))
    assert estimate == pytest.approx((3000, mean(losses), stdev(losses) / 3000**0.5))


def test_progress_adds_up_to_the_rounds_played():
    batches = []
    simulate(DEFAULT_RULES, mimic_the_dealer, 2500, Random(1), batches.append)
    assert batches == [1000, 1000, 500]


def test_one_round_has_no_standard_error_and_none_is_refused():
    assert isnan(simulate(DEFAULT_RULES, mimic_the_dealer, 1, Random(1)).standard_error)
    with pytest.raises(ValueError, match="at least 1"):
        simulate(DEFAULT_RULES, mimic_the_dealer, 0, Random(1))


@pytest.mark.parametrize(
    ("cards", "dealer", "chips", "move"),
    [
        ("T6", "T 7", 100, "surrender"),
        ("T6", "A 7", 100, "decline"),
        ("88", "6 7", 100, "split"),
        ("88", "6 7", 10, "stand"),
        ("A7", "4 7", 100, "double"),
        ("A7", "4 7", 10, "stand"),
        ("65", "4 7", 10, "hit"),
    ],
)
def test_the_chart_player_chooses_among_the_moves_on_offer(cards, dealer, chips, move):
    assert chart_player(DEFAULT_RULES)(play(cards, dealer, chips=chips).action) == move
