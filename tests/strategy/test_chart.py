from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.any_rules import any_rules
from tests.strategy.figures import CHART_KEYS, REFERENCE, deal
from trainer.blackjack.cards import UPCARDS, VALUES, symbol
from trainer.blackjack.hands import Hand, Move, legal_moves
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.strategy.chart import TWO_CARD_HANDS, Play, chart_for
from trainer.strategy.odds import odds_for
from trainer.strategy.rows import Row, row_of

# One hand of three or more cards for every total that such a hand can have.
LONGER_HANDS = {
    (hand.total, hand.is_soft): hand
    for two in TWO_CARD_HANDS
    for third in VALUES
    if not (hand := Hand((*two.values, third))).is_bust
}.values()


def chart(key):
    return chart_for(Rules.parse(key))


@pytest.mark.parametrize("key", CHART_KEYS)
def test_every_cell_matches_the_published_chart(key):
    assert chart(key).csv() == (REFERENCE / "charts" / f"{key}.csv").read_text()


@pytest.mark.parametrize("rest", ["h17-das-ls", "s17-das-ls"])
def test_four_six_and_eight_decks_share_a_chart_but_one_and_two_do_not(rest):
    six = chart(f"6d-{rest}")
    same = [decks for decks in (1, 2, 4, 8) if not six.differences(chart(f"{decks}d-{rest}"))]
    assert same == [4, 8]


@pytest.mark.parametrize("decks", [4, 6, 8])
def test_the_soft_17_rule_changes_exactly_six_cells(decks):
    h17, s17 = chart(f"{decks}d-h17-das-ls"), chart(f"{decks}d-s17-das-ls")
    assert [
        f"{row} v {symbol(up)}: {h17.play(row, up)}, {s17.play(row, up)}"
        for row, up in h17.differences(s17)
    ] == [
        "hard 11 v A: Dh, H",
        "hard 15 v A: Rh, H",
        "hard 17 v A: Rs, S",
        "soft 18 v 2: Ds, S",
        "soft 19 v 6: Ds, S",
        "pair 8 v A: Rp, P",
    ]


@pytest.mark.parametrize(
    ("key", "text", "move"),
    [
        ("2d-h17-das-ls", "6 6 v 7", "split"),
        ("6d-h17-das-ls", "6 6 v 7", "hit"),
        ("6d-s17-das-ls", "T 5 v A", "hit"),
        ("6d-h17-das-ls", "T 5 v A", "surrender"),
        ("6d-h17-das-ls", "8 4 4 v 9", "hit"),
        ("6d-h17-das-ls", "T 4 3 v A", "stand"),
        ("6d-h17-das-ls", "2 3 6 v 6", "hit"),
        ("6d-h17-das-ls", "A 3 4 v 4", "stand"),
        ("6d-h17-das-ls-d9", "A 7 v 4", "stand"),
        ("6d-h17-das-ls-d10", "5 4 v 4", "hit"),
        ("6d-h17-ndas-ls", "4 4 v 5", "hit"),
        ("6d-h17-ndas-ls", "8 3 v 5 of 2", "hit"),
        ("6d-s17-das-ns-enhc", "6 5 v T", "hit"),
        ("6d-h17-das-ls", "8 8 v A of 2", "split"),
        ("6d-h17-das-ls", "8 8 v T of 4", "hit"),
        ("6d-h17-das-ls-sas", "8 8 v T of 4", "surrender"),
        ("6d-h17-das-ls", "2 2 v 5 of 4", "hit"),
        ("6d-h17-das-ls", "A A v 5 of 2", "stand"),
        ("6d-h17-das-ls-hsa", "A A v 9 of 2", "hit"),
        ("6d-h17-das-ls-rsa", "A A v 9 of 2", "split"),
        ("6d-s17-das-ns-enhc-rsa", "A A v A of 2", "split"),
        ("6d-h17-das-es10", "8 6 v T", "surrender"),
        ("6d-h17-das-es10", "T 6 v A", "hit"),
        # A split hand comes after the peek, unless there is none.
        ("6d-h17-das-es-sas", "8 6 v T of 2", "hit"),
        ("6d-h17-das-es-sas", "8 8 v T of 2", "split"),
        ("6d-h17-das-es-sas", "9 7 v T of 2", "surrender"),
        ("6d-h17-das-es-enhc-sas", "8 6 v T of 2", "surrender"),
    ],
)
def test_the_charts_move_is_the_best_of_those_on_offer(key, text, move):
    assert chart(key).move(*deal(text)) == move


@given(any_rules())
def test_every_reachable_hand_gets_a_legal_move_that_follows_its_cell(rules):
    table = chart_for(rules)
    split = [Hand((a, b), n) for a in VALUES for b in VALUES for n in {2, rules.max_hands}]
    for hand in [*TWO_CARD_HANDS, *LONGER_HANDS, *split]:
        for upcard in UPCARDS:
            offered, move = legal_moves(hand, upcard, rules), table.move(hand, upcard)
            assert move in offered
            if len(offered) > 1 and not hand.after_split:
                play = table.play(row_of(hand, offered), upcard)
                assert move is (play.move if play.move in offered else play.fallback)


@given(any_rules(six_to_five=st.just(True)))
def test_6_to_5_changes_no_cell(rules):
    assert chart_for(rules).csv() == chart_for(replace(rules, six_to_five=False)).csv()


def test_a_cells_odds_weigh_its_hands_by_the_chance_of_being_dealt_them():
    # With a ten up, six decks hold 95 x 24 ways to T,6 and 24 x 24 to 9,7. 8,8 has its own row.
    ten_six, nine_seven = (odds_for(DEFAULT_RULES).of(*deal(f"{c} v T")) for c in ("T 6", "9 7"))
    expected = {move: (95 * ten_six[move] + 24 * nine_seven[move]) / 119 for move in ten_six}
    assert chart_for(DEFAULT_RULES).odds(Row.parse("hard 16"), 10) == pytest.approx(expected)


def test_a_total_that_rests_on_a_pair_has_no_odds_for_a_split():
    assert Move.SPLIT not in chart_for(DEFAULT_RULES).odds(Row.parse("hard 20"), 6)


def test_a_play_names_its_move_and_its_fallback():
    assert (Play.P.move, Play.P.fallback, Play.P.label) == (Move.SPLIT, None, "Split")
    assert (Play.Rp.move, Play.Rp.fallback) == (Move.SURRENDER, Move.SPLIT)
    assert Play.Ds.label == "Double if allowed, otherwise stand"
