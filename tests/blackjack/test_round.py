import pytest

from tests.blackjack.stacked import dealer, play, ranks, results, seat, stacked_table
from trainer.blackjack.hands import Move
from trainer.blackjack.round import MoveError
from trainer.blackjack.seats import Stake

S17 = "6d-s17-das-ls"
EARLY = "6d-h17-das-es"
NO_HOLE = "6d-h17-das-ls-enhc"
SIX_TO_FIVE = "6d-h17-das-ls-6to5"


class TestTheDeal:
    def test_cards_go_one_at_a_time_from_the_dealers_left_twice_round(self):
        table = stacked_table("2 3 4 5 6 7 8 9")
        table.deal([Stake.ample(10)] * 3)
        assert [ranks(seat(table, number).hands[0]) for number in range(3)] == ["26", "37", "48"]
        assert dealer(table) == "5?"

    def test_each_card_keeps_its_place_in_the_order_through_a_split(self):
        view = play("88", "6 T", "2 9 K 5", "split hit stand stand").view().round
        assert [[c.order for c in hand.cards] for hand in view.seats[0].hands] == [
            [0, 4, 5],
            [2, 6],
        ]
        assert [card.order for card in view.dealer.cards] == [1, 3, 7]
        assert view.dealer.began_at == 7


class TestInsurance:
    def test_it_is_offered_to_each_seat_under_an_ace(self):
        table = play("T9 | 55", "A 7")
        assert str(table.action.matchup) == "Ts 9s v As insurance"
        assert table.action.moves == ("insure", "decline")
        table.push(Move.DECLINE)
        assert (table.action.seat, table.action.matchup.insurance) == (1, True)

    def test_it_is_half_the_bet_and_pays_2_to_1(self):
        table = play("T9", "A K", moves="insure", bet=5)
        assert (seat(table).insurance, seat(table).insurance_net) == (25, 50)
        assert results(table) == [("lose", -5)]
        assert (seat(table).net, seat(table).chips) == (0, 1000)

    def test_it_is_lost_at_the_peek_and_the_hand_goes_on(self):
        table = play("T9", "A 7", moves="insure")
        assert seat(table).insurance_net == -50
        table.push(Move.STAND)
        assert seat(table).chips == 1050

    @pytest.mark.parametrize("hole", ["K", "7"])
    def test_even_money_pays_1_to_1_whatever_the_dealer_has(self, hole):
        table = play("AK", f"A {hole}", chips=10)
        assert table.action.even_money
        table.push(Move.INSURE)
        assert results(table) == [("even-money", 10)]
        assert seat(table).chips == 200

    @pytest.mark.parametrize(("hole", "result"), [("K", ("push", 0)), ("7", ("blackjack", 15))])
    def test_a_natural_that_declines_takes_its_chance(self, hole, result):
        assert results(play("AK", f"A {hole}", moves="decline")) == [result]

    @pytest.mark.parametrize(("hole", "net"), [("K", 100), ("7", 70)])
    def test_a_natural_at_6_to_5_is_offered_ordinary_insurance(self, hole, net):
        table = play("AK", f"A {hole}", key=SIX_TO_FIVE)
        assert not table.action.even_money
        table.push(Move.INSURE)
        assert seat(table).net == net

    def test_nothing_is_offered_under_a_ten(self):
        assert not play("T9", "K 7").action.matchup.insurance
        assert results(play("AK", "K 7")) == [("blackjack", 15)]


class TestThePeek:
    @pytest.mark.parametrize(("cards", "moves"), [("K A", ""), ("A K", "decline decline")])
    def test_a_dealer_natural_pushes_other_naturals_and_beats_the_rest(self, cards, moves):
        table = play("AQ | 65", cards, moves=moves)
        assert table.action is None
        assert results(table, 0) + results(table, 1) == [("push", 0), ("lose", -10)]

    @pytest.mark.parametrize("upcard", ["K", "6"])
    def test_otherwise_a_natural_is_paid_before_anyone_acts(self, upcard):
        table = play("T6 | AQ", f"{upcard} 5")
        assert table.action.seat == 0
        assert results(table, 1) == [("blackjack", 15)]

    @pytest.mark.parametrize(("key", "net"), [(S17, 105), (SIX_TO_FIVE, 84)])
    def test_a_natural_on_an_odd_bet_is_paid_exactly(self, key, net):
        assert seat(play("AK", "9 9", key=key, bet=7)).net == net


class TestPlayersTurns:
    def test_seats_act_in_action(self):
        table = play("T8 | T9 | T7", "9 9", moves="stand")
        assert table.action.seat == 1
        assert [seat(table, n).hands[0].active for n in range(3)] == [False, True, False]

    def test_after_a_hit_there_is_only_hit_or_stand(self):
        table = play("44", "9 9", "2")
        assert table.action.moves == ("hit", "stand", "double", "split", "surrender")
        table.push(Move.HIT)
        assert table.action.moves == ("hit", "stand")

    def test_a_move_that_is_not_on_offer_changes_nothing(self):
        table = play("44", "9 9", "K", "hit")
        before = table.save()
        with pytest.raises(MoveError, match="hit, stand"):
            table.push(Move.SPLIT)
        assert table.save() == before

    def test_21_stands_without_being_asked(self):
        assert results(play("T6", "9 9", "5", "hit")) == [("win", 10)]

    def test_a_double_takes_exactly_one_card_for_twice_the_bet(self):
        table = play("65", "6 T", "2 K", "double")
        assert ranks(seat(table).hands[0]) == "652"
        assert results(table) == [("win", 20)]

    def test_limits_on_doubling_apply(self):
        assert "double" not in play("54", "6 T", key="6d-h17-das-ls-d10").action.moves
        assert "double" not in play("88", "6 T", "3", "split", key="6d-h17-ndas-ls").action.moves

    def test_a_bust_loses_at_once_even_if_the_dealer_busts_later(self):
        table = play("T6 | T3", "6 T", "K Q", "hit")
        assert results(table) == [("bust", -10)]
        table.push(Move.STAND)
        assert results(table, 0) + results(table, 1) == [("bust", -10), ("win", 10)]

    def test_surrender_loses_half(self):
        assert results(play("T6", "T 9", moves="surrender", bet=5)) == [("surrender", -2.5)]


class TestSplits:
    def test_the_second_hand_waits_for_its_card(self):
        table = play("88", "6 T", "3", "split")
        assert [ranks(hand) for hand in seat(table).hands] == ["83", "8"]
        assert table.action.matchup.hands == 2

    def test_each_hand_is_settled_by_itself(self):
        table = play("88", "T 8", "3 9 8 K 9", "split double split stand stand")
        assert results(table) == [("win", 20), ("push", 0), ("lose", -10)]
        assert seat(table).chips == 1100

    def test_any_two_tens_are_a_pair(self):
        assert "split" in play("JK", "6 T").action.moves

    @pytest.mark.parametrize(("part", "hands"), [("-sp2", 2), ("-sp3", 3), ("", 4)])
    def test_resplitting_stops_at_the_limit(self, part, hands):
        table = play("88", "6 T", "8 8 8", "split " * (hands - 1), key=S17 + part)
        assert table.action.matchup.hand.is_pair
        assert "split" not in table.action.moves

    def test_a_split_21_is_no_natural(self):
        assert results(play("AA", "T Q", "K 5", "split")) == [("win", 10), ("lose", -10)]

    def test_a_split_21_pushes_with_the_dealers_21(self):
        assert results(play("AA", "T 6", "K K 5", "split")) == [("push", 0), ("push", 0)]

    def test_split_aces_get_one_card_each_and_are_split_once(self):
        table = play("AA", "9 9", "A 2", "split")
        assert table.action is None
        assert [ranks(hand) for hand in seat(table).hands] == ["AA", "A2"]

    def test_aces_are_resplit_under_rsa(self):
        table = play("AA", "9 9", "A 9 8 7", "split", key=S17 + "-rsa")
        assert table.action.moves == ("stand", "split")
        table.push(Move.SPLIT)
        assert results(table) == [("win", 10), ("win", 10), ("push", 0)]

    def test_split_aces_are_played_on_under_hsa(self):
        table = play("AA", "9 9", "2 7 3 5", "split hit stand double", key=S17 + "-hsa")
        assert results(table) == [("win", 10), ("win", 20)]

    def test_a_split_hand_surrenders_only_under_sas(self):
        assert "surrender" not in play("88", "T 7", "7", "split").action.moves
        table = play("88", "T 7", "7 K", "split surrender stand", key=S17 + "-sas")
        assert results(table) == [("surrender", -5), ("win", 10)]


class TestShortOfChips:
    def test_a_double_is_for_the_whole_chips_that_are_left(self):
        table = play("65", "9 9", "9", chips=14.5)
        assert (table.action.extra, table.action.full_extra, table.action.share * 5) == (40, 100, 2)
        table.push(Move.DOUBLE)
        assert results(table) == [("win", 14)]

    def test_a_split_is_for_less(self):
        table = play("99", "8 T", "K K", "split stand stand", chips=13)
        assert results(table) == [("win", 10), ("win", 3)]

    def test_insurance_is_for_less(self):
        table = play("T9", "A K", moves="insure", chips=11.5)
        assert (seat(table).insurance_net, seat(table).chips) == (30, 45)

    @pytest.mark.parametrize("chips", [10, 10.5])
    def test_without_a_whole_chip_there_is_no_double_or_split(self, chips):
        assert play("88", "9 9", chips=chips).action.moves == ("hit", "stand", "surrender")

    def test_with_nothing_left_insurance_is_not_offered(self):
        assert not play("T9", "A 7", chips=10).action.matchup.insurance

    def test_aces_that_cannot_be_paid_for_are_not_resplit(self):
        assert play("AA", "9 9", "A 2", "split", key=S17 + "-rsa", chips=20).action is None


class TestEarlySurrender:
    @pytest.mark.parametrize(("cards", "first"), [("K A", ""), ("A K", "decline")])
    def test_it_saves_half_from_a_dealer_natural(self, cards, first):
        table = play("T6", cards, moves=first, key=EARLY)
        assert table.action.before_peek
        assert table.action.moves == ("hit", "stand", "double", "surrender")
        table.push(Move.SURRENDER)
        assert results(table) == [("surrender", -5)]

    @pytest.mark.parametrize("move", ["hit", "stand", "double", "split"])
    def test_a_natural_takes_only_the_first_bet_from_any_other_move(self, move):
        table = play("88", "K A", moves=move, key=EARLY)
        assert results(table) == [("lose", -10)]
        assert ranks(seat(table).hands[0]) == "88"

    def test_everyone_declares_and_then_the_moves_are_carried_out_in_action(self):
        table = play("T2 | 65", "K 7", "3 4 9", "hit", key=EARLY)
        assert (table.action.seat, seat(table).declared) == (1, "hit")
        table.push(Move.DOUBLE)
        assert (table.action.seat, table.action.before_peek) == (0, False)
        table.push(Move.HIT)
        table.push(Move.STAND)
        assert [ranks(seat(table, n).hands[0]) for n in (0, 1)] == ["T234", "659"]
        assert results(table, 1) == [("win", 20)]

    def test_insurance_stays_in_play_after_a_surrender(self):
        assert seat(play("T6", "A K", moves="insure surrender", key=EARLY)).net == 50

    def test_es10_peeks_first_under_an_ace_and_offers_no_surrender(self):
        key = "6d-h17-das-es10"
        assert results(play("T6", "A K", moves="decline", key=key)) == [("lose", -10)]
        assert "surrender" not in play("T6", "A 7", moves="decline", key=key).action.moves
        assert results(play("T6", "K A", moves="surrender", key=key)) == [("surrender", -5)]

    def test_a_split_hand_surrenders_after_the_peek(self):
        table = play("88", "K 7", "7", "split", key=EARLY + "-sas")
        assert "surrender" in table.action.moves
        assert table.view().round.dealer.peeked


class TestNoHoleCard:
    def test_the_dealers_second_card_comes_last(self):
        table = play("T2", "9", "7 8", key=NO_HOLE)
        assert dealer(table) == "9"
        table.push(Move.HIT)
        table.push(Move.STAND)
        assert (dealer(table), results(table)) == ("98", [("win", 10)])

    def test_a_natural_takes_doubles_and_splits_and_beats_21(self):
        table = play("88", "K", "3 K 9 A", "split double stand", key=NO_HOLE)
        assert results(table) == [("lose", -20), ("lose", -10)]

    @pytest.mark.parametrize(
        ("key", "second", "result"),
        [
            (NO_HOLE, "A", ("lose", -10)),
            (NO_HOLE, "5", ("surrender", -5)),
            (EARLY + "-enhc", "A", ("surrender", -5)),
        ],
    )
    def test_a_late_surrender_loses_all_to_a_natural(self, key, second, result):
        table = play("T6", "K", second, "surrender", key=key)
        assert (dealer(table), results(table)) == ("K" + second, [result])

    @pytest.mark.parametrize(("second", "result"), [("A", ("push", 0)), ("5", ("blackjack", 15))])
    def test_a_natural_waits_under_a_ten(self, second, result):
        table = play("AK | T9", "K", second, key=NO_HOLE)
        assert seat(table).hands[0].outcome is None
        table.push(Move.STAND)
        assert results(table) == [result]

    def test_insurance_waits_for_the_second_card_even_after_a_bust(self):
        table = play("T6", "A", "K K", "insure hit", key=NO_HOLE)
        assert (results(table), seat(table).insurance_net) == ([("bust", -10)], 100)


class TestTheDealer:
    @pytest.mark.parametrize(
        ("key", "cards", "draws", "final"),
        [
            (S17, "T 6", "A 5", "T6A"),
            (S17, "6 A", "2", "6A"),
            (S17, "2 A", "4 2", "2A4"),
            (EARLY, "6 A", "2", "6A2"),
            (EARLY, "2 A", "4 5 5", "2A455"),
            (EARLY, "7 T", "2", "7T"),
            (EARLY, "6 A", "K 2", "6AK"),
            (EARLY, "7 A", "2", "7A"),
        ],
    )
    def test_hits_16_stands_on_17_and_plays_soft_17_by_the_rules(self, key, cards, draws, final):
        assert dealer(play("TT", cards, draws, "stand", key=key)) == final

    def test_shows_the_hole_card_but_does_not_draw_when_no_hand_is_left(self):
        assert dealer(play("T6", "5 4", "K", "hit")) == "54"

    def test_the_higher_total_wins_and_equal_totals_push(self):
        table = play("T9 | T8 | T7", "9 9", moves="stand stand stand")
        assert [results(table, n)[0] for n in range(3)] == [("win", 10), ("push", 0), ("lose", -10)]
