import pytest

from trainer.blackjack.cards import CardError, read_values
from trainer.blackjack.hands import Hand, Matchup, legal_moves
from trainer.blackjack.rules import Rules


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [
        ("A 6", 17, True),
        ("A 2 4", 17, True),
        ("A A 5", 17, True),
        ("A 7 9", 17, False),
        ("A A", 12, True),
        ("K Q 2", 22, False),
    ],
)
def test_an_ace_counts_eleven_unless_that_busts(cards, total, soft):
    hand = Hand(read_values(cards))
    assert (hand.total, hand.is_soft) == (total, soft)


def test_only_the_first_two_cards_make_a_natural():
    assert Hand(read_values("A K")).is_natural
    assert not Hand(read_values("A K"), hands=2).is_natural
    assert not Hand(read_values("7 7 7")).is_natural


@pytest.mark.parametrize(
    "typed", ["10 K", "T,k", "t, 10", " jq ", "10-10", "1010", "Th Ks", "10♠Q♦"]
)
def test_tens_can_be_typed_many_ways(typed):
    assert read_values(typed) == (10, 10)


@pytest.mark.parametrize("typed", ["X 5", "1 5", "11", "5 0", "h 5", "5hh"])
def test_what_is_no_card_is_named(typed):
    with pytest.raises(CardError, match="is not a card"):
        read_values(typed)


@pytest.mark.parametrize(
    ("key", "cards", "hands", "upcard", "moves"),
    [
        ("6d-h17-das-ls", "J K", 1, "6", "hit stand double split surrender"),
        ("6d-h17-das-ls", "8 4 4", 1, "9", "hit stand"),
        ("6d-h17-das-ls", "7 7 7", 1, "9", "stand"),
        ("6d-h17-das-ls", "8 8", 3, "9", "hit stand double split"),
        ("6d-h17-das-ls", "8 8", 4, "9", "hit stand double"),
        ("6d-h17-das-ls-sp2", "8 8", 2, "9", "hit stand double"),
        ("6d-h17-ndas-ls", "8 3", 2, "6", "hit stand"),
        ("6d-h17-das-ls-sas", "8 7", 2, "T", "hit stand double surrender"),
        ("6d-h17-das-ns-sas", "8 7", 2, "T", "hit stand double"),
        ("6d-h17-das-es10", "T 6", 1, "T", "hit stand double surrender"),
        ("6d-h17-das-es10", "T 6", 1, "A", "hit stand double"),
        ("6d-h17-das-ns-d9", "A 7", 1, "4", "hit stand"),
        ("6d-h17-das-ns-d9", "A 8", 1, "4", "hit stand"),
        ("6d-h17-das-ns-d9", "5 4", 1, "4", "hit stand double"),
        ("6d-h17-das-ns-d10", "5 4", 1, "4", "hit stand"),
        ("6d-h17-das-ls", "A 5", 2, "6", "stand"),
        ("6d-h17-das-ls", "5 A", 2, "6", "hit stand double"),
        ("6d-h17-das-ls", "A A", 2, "6", "stand"),
        ("6d-h17-das-ls-rsa", "A A", 2, "6", "stand split"),
        ("6d-h17-das-ls-hsa", "A A", 2, "6", "hit stand double"),
        ("6d-h17-das-ls-rsa-hsa", "A A", 2, "6", "hit stand double split"),
    ],
)
def test_the_rules_decide_what_is_on_offer(key, cards, hands, upcard, moves):
    offered = legal_moves(Hand(read_values(cards), hands), *read_values(upcard), Rules.parse(key))
    assert " ".join(offered) == moves


@pytest.mark.parametrize("text", ["Ah 7c v 9s", "8h 3c 2d v Ts of 3", "Ah Kc v As insurance"])
def test_a_question_round_trips(text):
    assert str(Matchup.parse(text)) == text
