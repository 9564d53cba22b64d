from collections import Counter
from random import Random

import pytest

from trainer.blackjack.cards import DECK
from trainer.blackjack.shoe import FreshShoe, OutOfCardsError, Shoe


@pytest.mark.parametrize("make", [Shoe.shuffled, FreshShoe])
def test_a_shoe_deals_each_card_once_for_each_deck_and_no_more(make):
    shoe = make(2, Random(1))
    cards = [shoe.draw() for _ in range(104)]
    assert Counter(cards) == dict.fromkeys(DECK, 2)
    assert cards[:52] != list(DECK)
    with pytest.raises(OutOfCardsError):
        shoe.draw()


@pytest.mark.parametrize(("decks", "before"), [(1, 32), (2, 78), (6, 234)])
def test_the_cut_card_comes_out_with_the_first_card_behind_it(decks, before):
    shoe = Shoe.shuffled(decks, Random(1))
    for _ in range(before):
        shoe.draw()
    assert not shoe.cut_card_out
    shoe.draw()
    assert shoe.cut_card_out


def test_an_empty_shoe_reshuffles_the_discards_and_a_full_shuffle_is_still_due():
    shoe = Shoe(1, Random(1), [], DECK[:40])
    assert shoe.draw() in DECK[:40]
    assert (len(shoe.cards), shoe.discards, shoe.cut_card_out) == (39, [], True)


def test_a_refilled_shoe_deals_every_card_equally_often():
    shoe, seen = FreshShoe(1, Random(1)), Counter()
    for _ in range(5200):
        shoe.refill()
        shoe.draw()
        seen[shoe.draw()] += 1
    # Chi-squared with 51 degrees of freedom passes 88 once in a thousand times.
    assert sum((seen[card] - 100) ** 2 / 100 for card in DECK) < 88
