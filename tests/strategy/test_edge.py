from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.any_rules import any_rules
from tests.strategy.figures import reference_rows
from tests.strategy.slow import SlowCalculator, draws
from trainer.blackjack.cards import UPCARDS, in_shoe
from trainer.blackjack.hands import Hand, Move, legal_moves
from trainer.blackjack.rules import DEFAULT_RULES, Doubling, Rules, Surrender
from trainer.strategy.chart import chart_for
from trainer.strategy.edge import (
    error_costs,
    frequencies,
    house_edge,
    insurance_frequencies,
    stakes,
)
from trainer.strategy.rows import Kind, Row, row_of

# Each is the stricter table and then the kinder one.
OPTIONS = [
    ("hits_soft_17", True, False),
    ("double_after_split", False, True),
    ("surrender", Surrender.NONE, Surrender.LATE),
    ("surrender", Surrender.NONE, Surrender.EARLY_EXCEPT_ACE),
    ("surrender", Surrender.LATE, Surrender.EARLY),
    ("surrender", Surrender.EARLY_EXCEPT_ACE, Surrender.EARLY),
    ("six_to_five", True, False),
    ("doubling", Doubling.TEN_TO_ELEVEN, Doubling.NINE_TO_ELEVEN),
    ("doubling", Doubling.NINE_TO_ELEVEN, Doubling.ANY_TWO),
    ("max_hands", 2, 3),
    ("max_hands", 3, 4),
    ("resplit_aces", False, True),
    ("hit_split_aces", False, True),
    ("surrender_after_split", False, True),
]


def edge(key):
    return house_edge(Rules.parse(key))


@pytest.mark.parametrize("row", reference_rows("edge.csv"), ids=lambda row: row["rules"])
def test_the_house_edge_matches_an_independent_analyzer(row):
    if row["chart"]:
        assert edge(row["rules"]) == pytest.approx(float(row["chart"]), abs=0.00001)
    else:
        assert 0 < edge(row["rules"]) - float(row["perfect"]) < 0.01


def test_the_usual_table_keeps_half_a_percent_and_less_if_the_dealer_stands_on_soft_17():
    assert (round(edge("6d-h17-das-ls"), 1), round(edge("6d-s17-das-ls"), 1)) == (0.5, 0.3)


@pytest.mark.parametrize(("field", "strict", "kind"), OPTIONS)
@settings(max_examples=3)
@given(rules=any_rules(decks=st.sampled_from([1, 2, 6])))
def test_an_extra_option_never_raises_the_house_edge(rules, field, strict, kind):
    edges = [house_edge(replace(rules, **{field: value})) for value in (strict, kind)]
    assert edges[1] <= edges[0] + 0.0005


@pytest.mark.parametrize(
    ("key", "option"), [("6d-h17-das-ns", "sas"), ("6d-h17-das-ls-sp2", "rsa")]
)
def test_an_option_that_can_never_be_used_changes_nothing(key, option):
    assert edge(f"{key}-{option}") == edge(key)
    assert chart_for(Rules.parse(f"{key}-{option}")).csv() == chart_for(Rules.parse(key)).csv()


def walk_unsplit_hands(rules, upcard):
    """Deal every order of cards, and yield each decision that is faced with its chance."""
    slow, chart = SlowCalculator(rules, upcard), chart_for(rules)

    def walk(cards, shoe, chance):
        hand = Hand(cards)
        if len(cards) >= 2:
            offered = legal_moves(hand, upcard, rules)
            if len(offered) == 1:
                return
            natural = shoe[0] / sum(shoe) if upcard == 10 and rules.peek else 0
            if rules.early_surrender and Move.SURRENDER in offered:
                natural = 0
            move = chart.move(hand, upcard)
            yield hand, (row_of(hand, offered), upcard, move), chance * (1 - natural)
            if move is not Move.HIT:
                return
        for card, then, rest in draws(shoe):
            yield from walk(tuple(sorted((*cards, card))), rest, chance * then)

    return walk((), slow.shoe, in_shoe(upcard, rules.decks) / (52 * rules.decks))


# At these tables only aces are split against a ten, and they get no choice after that.
@pytest.mark.parametrize("key", ["2d-h17-ndas-es", "6d-s17-das-ns-enhc"])
def test_frequencies_match_dealing_every_order_of_cards(key):
    rules = Rules.parse(key)
    expected = Counter()
    for _, situation, chance in walk_unsplit_hands(rules, 10):
        expected[situation] += chance
    ours = {situation: n for situation, n in frequencies(rules).items() if situation[1] == 10}
    assert ours == pytest.approx(dict(expected), rel=1e-9)


def test_stakes_are_kept_apart_by_the_moves_on_offer():
    by_offer = stakes(Rules.parse("6d-h17-das-ls"))[Row(Kind.HARD, 9), 2, Move.HIT]
    drawn = frozenset([Move.HIT, Move.STAND])
    first_two = drawn | {Move.DOUBLE, Move.SURRENDER}
    assert by_offer.keys() == {drawn, drawn | {Move.DOUBLE}, first_two}
    assert all(stake.costs.keys() == offer - {Move.HIT} for offer, stake in by_offer.items())
    # 3,6 or 4,5 in either order, or 2,7 with one 2 fewer left for the upcard.
    assert by_offer[first_two].times == pytest.approx(24 * 24 * (4 * 24 + 2 * 23) / 312 / 311 / 310)


def test_an_error_costs_the_mean_over_the_hands_that_offer_the_move():
    rules = Rules.parse("2d-h17-ndas-es")
    slow, situation = SlowCalculator(rules, 10), (Row.parse("hard 13"), 10, Move.HIT)
    offered, lost = Counter(), Counter()
    for hand, faced, chance in walk_unsplit_hands(rules, 10):
        if faced == situation:
            odds = slow.odds(hand)
            for move in odds.keys() - {Move.HIT}:
                offered[move] += chance
                lost[move] += chance * max(0, odds[Move.HIT] - odds[move])
    expected = {move: lost[move] / offered[move] for move in offered}
    assert error_costs(rules)[situation] == pytest.approx(expected)


@pytest.mark.parametrize("key", ["6d-h17-das-ls", "6d-h17-das-es", "2d-s17-das-es10-enhc"])
def test_never_surrendering_costs_what_a_table_without_surrender_does(key):
    rules = Rules.parse(key)
    chart, lost = chart_for(rules), 0
    for (row, upcard, move), times in frequencies(rules).items():
        if move is Move.SURRENDER:
            lost += times * error_costs(rules)[row, upcard, move][chart.play(row, upcard).fallback]
    without = house_edge(replace(rules, surrender=Surrender.NONE))
    # Costs assume the best play after a hit, and the edge assumes the chart's.
    assert house_edge(rules) + 100 * lost == pytest.approx(without, abs=0.002)


def test_split_hands_are_counted_too():
    stuck_pair = (Row.parse("hard 4"), 5, Move.HIT)
    # Twos are dealt against a five, and each of the two hands may then draw another.
    expected = 24 * 24 * 23 / (312 * 311 * 310) * 2 * 22 / 309
    assert frequencies(Rules(max_hands=2))[stuck_pair] == pytest.approx(expected)


@settings(max_examples=15)
@given(any_rules())
def test_every_situation_that_comes_up_has_a_cost_for_each_other_move(rules):
    assert frequencies(rules).keys() == error_costs(rules).keys()
    assert {upcard for _, upcard, _ in frequencies(rules)} == set(UPCARDS)
    for situation, costs in error_costs(rules).items():
        assert frequencies(rules)[situation] > 0
        assert situation[2] not in costs
        assert min(costs.values()) >= 0


def test_an_ace_up_brings_an_offer_of_insurance_or_even_money():
    natural = 2 * 23 * 96 / (311 * 310)
    assert insurance_frequencies(DEFAULT_RULES) == pytest.approx(((1 - natural) / 13, natural / 13))
