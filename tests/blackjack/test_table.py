import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.any_rules import any_rules
from tests.blackjack.stacked import dealer, play, stacked_table
from trainer.blackjack.cards import DECK
from trainer.blackjack.hands import Hand, Move
from trainer.blackjack.round import MoveError
from trainer.blackjack.rules import Rules
from trainer.blackjack.seats import BetError, Stake
from trainer.blackjack.table import SavedTableError, Table

ONE_DECK = Rules.parse("1d-h17-das-ns-rsa-hsa")
SEVEN = [Stake.ample(10)] * 7

any_stake = st.builds(
    lambda bet, spare: Stake(bet * 10, bet * 10 + spare), st.integers(1, 9), st.integers(0, 300)
)
any_game = given(
    any_rules(decks=st.sampled_from([1, 1, 2, 6])),
    st.lists(any_stake, min_size=1, max_size=7),
    st.integers(0, 10**6),
)


def actions(table, stakes, rng, rounds=6):
    """Deals and random moves, each to be applied before the next is asked for."""
    for _ in range(rounds):
        yield lambda table: table.deal(stakes)
        # Every move but one per hand takes a card, so a longer round is not going to end.
        for _ in range(2 * table.shoe.size):
            if table.action:
                moves = table.action.moves
                move = Move.SPLIT if "split" in moves and rng.random() < 0.7 else rng.choice(moves)
                yield lambda table, move=move: table.push(move)
        assert table.action is None


def all_cards(table):
    piles = [table.round.dealer, *(hand for seat in table.round.seats for hand in seat.hands)]
    on_felt = [card for pile in piles for card in pile.cards]
    return Counter(table.shoe.cards + table.shoe.discards + on_felt)


def reloaded(table, rng):
    return Table.load(json.loads(json.dumps(table.save())), rng)


@any_game
def test_every_round_ends_with_cards_and_chips_conserved(rules, stakes, seed):
    rng = Random(seed)
    table = Table.new(rules, rng)
    for act in actions(table, stakes, rng):
        act(table)
        assert all_cards(table) == dict.fromkeys(DECK, rules.decks)
        for stake, seat in zip(stakes, table.view().round.seats, strict=True):
            at_stake = sum(hand.bet for hand in seat.hands if hand.outcome is None)
            at_stake += seat.insurance if seat.insurance_net is None else 0
            assert seat.chips >= 0
            assert seat.chips + at_stake == stake.chips + seat.net
            assert table.action or not at_stake
            for hand in seat.hands:
                assert hand.total == Hand.of(shown.card for shown in hand.cards).total


@any_game
def test_saving_and_loading_at_every_point_changes_nothing(rules, stakes, seed):
    table, rng = Table.new(rules, Random(seed)), Random(seed)
    copy = Table.new(rules, rng)
    for act in actions(table, stakes, Random(seed), rounds=3):
        copy = reloaded(copy, rng)
        act(table)
        act(copy)
        assert (copy.view(), copy.save()) == (table.view(), table.save())


@pytest.mark.parametrize(
    ("upcard", "holes", "key"),
    [("A", "K5", "6d-h17-das-ls"), ("K", "A5", "6d-h17-das-es"), ("6", "A5", "6d-h17-das-ls")],
)
def test_the_view_is_the_same_whatever_the_hole_card_and_the_shoe_hold(upcard, holes, key):
    one, other = (play("97", f"{upcard} {hole}", hole, key=key) for hole in holes)
    assert one.view() == other.view()
    assert dealer(one) == upcard + "?"


def test_a_finished_round_stays_face_up_until_the_next_deal():
    table = play("T9", "9 9", "2 3 4 5", "stand")
    assert (dealer(table), table.view().in_tray) == ("99", 0)
    table.deal([Stake.ample(10)])
    assert (dealer(table), table.view().in_tray, table.view().in_shoe) == ("3?", 4, 304)


def test_the_shoe_is_shuffled_before_the_round_after_the_cut_card():
    table = Table.new(Rules(), Random(1))
    while not table.view().cut_card_out:
        table.deal(SEVEN)
        while table.action:
            table.push(table.action.moves[1])
    assert 50 < table.view().in_shoe < 78
    table.deal(SEVEN)
    view = table.view()
    assert (view.in_shoe, view.in_tray, view.cut_card_out) == (296, 0, False)


def test_a_shoe_that_runs_out_in_mid_round_goes_on_with_the_discards():
    table = stacked_table("2 9 3 8", ONE_DECK.key)
    table.shoe.cards, table.shoe.discards = table.shoe.cards[:4], table.shoe.cards[4:]
    table.deal([Stake.ample(10)])
    table.push(Move.HIT)
    assert (table.view().in_shoe, table.view().in_tray) == (47, 0)
    assert all_cards(table) == dict.fromkeys(DECK, 1)
    assert reloaded(table, Random(2)).view() == table.view()


def test_a_round_that_needs_more_than_every_card_gives_the_open_bets_back():
    table = stacked_table("T J Q K 9 8 7 6  T J Q K 9 8 7 6  TT JJ QQ KK", ONE_DECK.key)
    table.deal(SEVEN)
    while table.action:
        table.push(Move.SPLIT if "split" in table.action.moves else Move.HIT)
    hands = [hand for seat in table.view().round.seats for hand in seat.hands]
    assert {(hand.outcome, hand.net) for hand in hands} == {("bust", -10), ("void", 0)}
    assert reloaded(table, Random(2)).view() == table.view()
    table.deal(SEVEN)
    assert table.view().in_shoe == 36


@pytest.mark.parametrize(
    ("stakes", "message"),
    [
        ([Stake(0, 100)], "at least 1"),
        ([Stake(-10, 100)], "at least 1"),
        ([Stake(15, 100)], "whole number"),
        ([Stake(100, 95)], "which is 9.5"),
        ([], "1 to 7 players"),
        ([*SEVEN, Stake.ample(10)], "1 to 7 players"),
    ],
)
def test_a_bad_bet_gets_a_message_and_changes_nothing(stakes, message):
    table = play("T9", "9 9", moves="stand")
    before = table.save()
    with pytest.raises(BetError, match=message):
        table.deal(stakes)
    assert table.save() == before


def test_nothing_is_dealt_or_played_out_of_action():
    with pytest.raises(MoveError, match="Place a bet"):
        stacked_table("").push(Move.HIT)
    with pytest.raises(MoveError, match="Finish this round"):
        play("T9", "9 9").deal(SEVEN)
    with pytest.raises(MoveError, match="over"):
        play("T9", "9 9", moves="stand stand")


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"rules": "9d"},
        {"tray": "As"},
        {"shoe": "Zz"},
        {"shoe": None},
        {"moves": ""},
        {"moves": "split"},
        {"stakes": [[10]]},
    ],
)
def test_a_damaged_save_is_refused(damage):
    with pytest.raises(SavedTableError):
        Table.load(play("T2", "9 9", "3", "hit").save() | damage, Random(0))


def test_a_table_saved_as_version_1_opens_and_plays_on():
    """Users have these stored, so this value is never edited."""
    saved = {
        "version": 1,
        "rules": "1d-h17-das-ls",
        "shoe": "AdKcThJdJs7d7sQs5h8dTcQh6d2s6h6s3s9h6c9c5c3c2d4c8h8sTsKhJcAcKs2hTd4h7cAs8c5sQc2c"
        "5dKdJh9s9dQd3h",
        "tray": "",
        "cut_card_out": False,
        "stakes": [[100, 1000]],
        "dealt": "Ah3d4s7h4d",
        "moves": "hit",
    }
    table = Table.load(saved, Random(0))
    assert str(table.action.matchup) == "Ah 4s 4d v 3d"
    table.push(Move.STAND)
    # The dealer's 3 and 7 draw the ace, and 21 beats 19.
    assert table.view().round.seats[0].chips == 900
