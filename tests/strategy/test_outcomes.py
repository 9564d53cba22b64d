from collections import Counter
from io import StringIO
from itertools import islice
from math import sqrt
from random import Random

import pytest
from django.core.management import call_command

from tests.strategy.dealt import as_a_dealer_who_hits_soft_17, results
from trainer.blackjack.cards import VALUES
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.strategy.edge import house_edge
from trainer.strategy.outcomes import chart_outcomes, outcomes
from trainer.strategy.players import DealerMimic, ErringPlayer, Error, NeverBust
from trainer.strategy.rows import Row
from trainer.strategy.simulation import chart_player

ROUNDS = 15_000


# Wizard of Odds' simulations, in blackjack appendix 4.
@pytest.mark.parametrize(
    ("key", "variance"),
    [("6d-s17-das-ls-rsa", 1.303), ("6d-h17-ndas-ns", 1.308), ("6d-h17-das-ns", 1.346)],
)
def test_the_command_gives_the_published_variance(key, variance):
    call_command("outcomes", key, stdout=(out := StringIO()))
    heading, *lines = out.getvalue().splitlines()
    rows = [tuple(map(float, line.split(","))) for line in lines]
    mean = sum(net * chance for net, chance in rows)
    assert heading == "net,chance"
    assert sum(p * (net - mean) ** 2 for net, p in rows) == pytest.approx(variance, abs=0.012)


@pytest.mark.parametrize(
    "key",
    [
        "1d-h17-das-ls-rsa-hsa-sas",
        "1d-s17-ndas-ns-d10-sp2",
        "1d-s17-das-es-enhc-hsa-sas",
        "1d-h17-das-ls-enhc",
        "1d-h17-ndas-es10-6to5-d9-sp3",
    ],
)
def test_the_chances_add_up_to_one_and_the_mean_is_the_house_edge(key):
    rules = Rules.parse(key)
    found = chart_outcomes(rules)
    assert sum(found.chances) == pytest.approx(1, abs=1e-9)
    assert -100 * found.mean == pytest.approx(house_edge(rules), abs=1e-6)


def assert_as_dealt(player, at_the_table):
    expected = dict(zip(*outcomes(player), strict=True))
    dealt = Counter(islice(results(player.rules, at_the_table, Random(3)), ROUNDS))
    assert set(dealt) <= set(expected)
    for net, chance in expected.items():
        assert abs(dealt[net] - ROUNDS * chance) < 4 * sqrt(ROUNDS * chance) + 2, net


def test_playing_as_the_dealer_does_ends_as_dealt_rounds_do():
    assert_as_dealt(DealerMimic(Rules.parse("1d-h17-das-ls-6to5")), as_a_dealer_who_hits_soft_17)


def test_never_busting_ends_as_dealt_rounds_do():
    rules = Rules.parse("1d-s17-das-ns-enhc")
    chart = chart_player(rules)

    def play(action):
        move, hand = chart(action), action.matchup.hand
        if move is Move.HIT and sum(hand.values) > 11:
            safe = tuple(each for each in action.moves if each in (Move.STAND, Move.SPLIT))
            return chart(action._replace(moves=safe))
        return move

    assert_as_dealt(NeverBust(rules), play)


def test_splitting_tens_and_insuring_half_the_time_ends_as_dealt_rounds_do():
    rules, rng = Rules.parse("6d-h17-das-ns"), Random(4)
    chart = chart_player(rules)

    def play(action):
        if action.matchup.insurance:
            return rng.choice([Move.INSURE, Move.DECLINE])
        splits = action.matchup.hand.values == (10, 10) and Move.SPLIT in action.moves
        return Move.SPLIT if splits else chart(action)

    errors = frozenset(Error(Row.parse("pair T"), up, Move.STAND, Move.SPLIT, 1) for up in VALUES)
    assert_as_dealt(ErringPlayer(rules, errors, insurance=(0.5, 0.5)), play)
