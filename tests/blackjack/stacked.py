"""Tables whose shoes are stacked, for tests that read like a hand at the table."""

from random import Random

from trainer.blackjack.cards import DECK, read_ranks
from trainer.blackjack.chips import CHIP
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.blackjack.seats import Stake
from trainer.blackjack.shoe import Shoe
from trainer.blackjack.table import Table

DEFAULT = "6d-h17-das-ls"


def stacked_table(ranks, key=DEFAULT):
    """A table with a whole shoe, whose first cards have these ranks."""
    rules = Rules.parse(key)
    rest, top = list(DECK * rules.decks), []
    for rank in read_ranks(ranks):
        top.append(next(card for card in rest if card.rank == rank))
        rest.remove(top[-1])
    return Table(rules, Shoe(rules.decks, Random(0), top + rest))


def play(players, dealer, draws="", moves="", *, key=DEFAULT, bet=10, chips=100):
    """Deal `T6 | 88` against `9 7`, with `draws` next in the shoe, and make the moves.

    With no hole card, `dealer` is the upcard alone.
    """
    seats = [read_ranks(cards) for cards in players.split("|")]
    up, *hole = read_ranks(dealer)
    order = [*(first for first, _ in seats), up, *(second for _, second in seats), *hole, draws]
    table = stacked_table(" ".join(order), key)
    table.deal([Stake(bet * CHIP, round(chips * CHIP))] * len(seats))
    for move in moves.split():
        table.push(Move(move))
    return table


def seat(table, number=0):
    return table.view().round.seats[number]


def results(table, number=0):
    """Each hand's outcome and net in chips."""
    return [(hand.outcome, hand.net / CHIP) for hand in seat(table, number).hands]


def ranks(hand):
    return "".join(shown.card.rank if shown.card else "?" for shown in hand.cards)


def dealer(table):
    return ranks(table.view().round.dealer)
