from tests.blackjack.stacked import play
from trainer.table.felt import lay_out


def laid(table, cards_seen):
    return lay_out(table.view().round, cards_seen)


def own_beats(felt):
    return [[card.lands for card in cards] for _, cards in felt.own.hands]


def test_a_deal_lands_in_the_order_dealt():
    felt = laid(play("T6", "9 8"), 0)
    (first, second), (upcard, hole) = own_beats(felt)[0], felt.dealer
    assert first < upcard.lands < second < hole.lands == felt.last_beat
    assert (hole.card, hole.flips) == (None, None)


def test_only_new_cards_land():
    felt = laid(play("88", "6 T", "3", "split"), 4)
    assert own_beats(felt) == [[None, 0], [None]]
    assert [card.lands for card in felt.dealer] == [None, None]


def test_the_hole_card_turns_after_a_double_and_before_the_dealer_draws():
    felt = laid(play("56", "6 T", "9 K", "double"), 4)
    _, hole, drawn = felt.dealer
    assert hole.lands is None
    assert own_beats(felt)[0][2] < hole.flips < drawn.lands


def test_with_no_hole_card_there_is_none_to_turn():
    felt = laid(play("TT", "9", "8", "stand", key="6d-s17-das-ns-enhc"), 3)
    assert [(card.lands, card.flips) for card in felt.dealer] == [(None, None), (0, None)]


def test_nothing_moves_on_a_reload():
    felt = laid(play("56", "6 T", "9 K", "double"), None)
    assert {card[1:] for card in felt.dealer + felt.own.hands[0][1]} == {(None, None)}


def test_a_full_table_is_dealt_from_the_right_within_the_beats_that_have_styles():
    felt = laid(play("23 | 24 | 25 | 26 | 27 | 28 | 29", "9 8"), 0)
    assert [seat.place for seat in felt.others] == [3, 2, 1, -1, -2, -3]
    assert felt.last_beat <= 20
