from collections import Counter

import pytest

from trainer.blackjack.cards import in_shoe
from trainer.strategy.splits import split_hands


def deal_second_cards(pair_cards, cards, limit, hands=2, waiting=2):
    """The expected number of each outcome, dealing one second card at a time."""
    expected = Counter()
    if not waiting:
        return expected
    pairs = pair_cards / cards
    branches = [("unpaired", 1 - pairs, pair_cards, hands, waiting - 1)]
    if pair_cards and hands < limit:
        branches.append((hands, pairs, pair_cards - 1, hands + 1, waiting + 1))
    elif pair_cards:
        branches.append(("stuck", pairs, pair_cards - 1, hands, waiting - 1))
    for outcome, chance, left, *state in branches:
        expected[outcome] += chance
        for later, times in deal_second_cards(left, cards - 1, limit, *state).items():
            expected[later] += chance * times
    return expected


@pytest.mark.parametrize("limit", [2, 3, 4])
@pytest.mark.parametrize(("decks", "pair", "upcard"), [(1, 8, 8), (1, 1, 6), (1, 10, 5), (6, 9, 2)])
def test_a_split_makes_as_many_hands_as_dealing_them_out_does(decks, pair, upcard, limit):
    made = split_hands(decks, limit)
    by_second_card = made.played[:, pair - 1, :, upcard - 1].sum(axis=0)
    stuck = by_second_card[pair - 1]
    ours = {"stuck": stuck, "unpaired": by_second_card.sum() - stuck}
    ours |= {hands: n[:, pair - 1, :, upcard - 1].sum() for hands, n in made.resplit.items()}

    pair_cards = in_shoe(pair, decks) - 2 - (pair == upcard)
    expected = deal_second_cards(pair_cards, 52 * decks - 3, limit)
    assert ours == pytest.approx(dict.fromkeys(ours, 0) | expected)
