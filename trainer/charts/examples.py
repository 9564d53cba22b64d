"""Cards to draw for a hand that is known only by its ranks, or by its place on the chart."""

from collections.abc import Sequence

from trainer.blackjack.cards import ACE, SUITS, TEN, Card, symbol
from trainer.blackjack.hands import Hand, Matchup
from trainer.blackjack.rules import Rules
from trainer.blackjack.typed import Total
from trainer.strategy.cells import Cell
from trainer.strategy.chart import TWO_CARD_HANDS, ways_to_deal
from trainer.strategy.grading import odds_agree
from trainer.strategy.rows import Kind, Row, row_of


def with_suits(ranks: Sequence[str], upcard: str, hands: int = 1) -> Matchup:
    """No card comes twice before all four suits of its rank have."""
    dealt = [*ranks, upcard]
    cards = [
        Card(rank, SUITS[(dealt.index(rank) + dealt[:place].count(rank)) % len(SUITS)])
        for place, rank in enumerate(dealt)
    ]
    return Matchup(tuple(cards[:-1]), cards[-1], hands)


def example_of(cell: Cell, rules: Rules) -> Matchup:
    """The two cards that most often land on a printed cell, among those that bear it out."""
    row, upcard = cell

    def merit(hand: Hand) -> tuple[bool, bool, int]:
        ways = ways_to_deal(hand, upcard, rules.decks)
        return not hand.is_pair, odds_agree(hand, upcard, rules), ways

    if row.kind is Kind.PAIR:
        hand = Hand((row.number, row.number))
    else:
        hand = max((hand for hand in TWO_CARD_HANDS if row_of(hand, ()) == row), key=merit)
    values = hand.values if hand.is_soft else reversed(hand.values)
    return with_suits([symbol(value) for value in values], symbol(upcard))


def cards_making(total: Total, upcard: int, hands: int, rules: Rules) -> tuple[str, ...]:
    """Ranks for a bare total. A 21 is not a blackjack, and a split hand is not a split ace."""
    if total.number == 21:
        return tuple(map(symbol, (6, 4, ACE) if total.is_soft else (TEN, 6, 5)))
    row = Row(Kind.SOFT if total.is_soft else Kind.HARD, total.number)
    ranks = tuple(card.rank for card in example_of(Cell(row, upcard), rules).cards)
    return ranks[::-1] if total.is_soft and hands > 1 else ranks
