"""The exact house edge against a player who knows only some of the lessons.

It is the sum that `edge` makes for the chart, done over arrays because ordering a course takes
some forty such players.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import VALUES
from trainer.blackjack.hands import Hand, Move, legal_moves
from trainer.blackjack.rules import Rules
from trainer.strategy.chart import TWO_CARD_HANDS
from trainer.strategy.chart_play import HANDS_ON, chance_of_deal
from trainer.strategy.course_rules import ASKED, RuleOfThumb, Topic, thumbs_for, total_of
from trainer.strategy.odds import SURRENDER_REFUND, goes_on, odds_for, worth
from trainer.strategy.paybacks import Paybacks, hit_paybacks
from trainer.strategy.positions import CARDS, HANDS, POSITIONS, Bools, Floats, Ints, number_of
from trainer.strategy.rows import ROWS, Kind, Row, row_of
from trainer.strategy.splits import split_hands, split_limit

_SURRENDER, _SPLIT, _DOUBLE, _STAND, _HIT = range(len(ASKED))
_NUMBER = {row: number for number, row in enumerate(ROWS)}


def dealer_stands(row: Row, rules: Rules) -> bool:
    kind, total = total_of(row)
    return total > 17 or (total == 17 and not (kind is Kind.SOFT and rules.hits_soft_17))


def willing(rules: Rules, thumbs: Iterable[RuleOfThumb]) -> Bools:
    """(split hand or not, row, upcard, move in the order asked): where the player says yes.

    Where no rule of thumb speaks, they play as the dealer does.
    """
    says = np.zeros((2, len(ROWS), CARDS, len(ASKED)), bool)
    for thumb in thumbs:
        hands = slice(None) if thumb.after_split is None else int(thumb.after_split)
        for (row, upcard), move in thumb.moves.items():
            says[hands, _NUMBER[row], upcard - 1, ASKED.index(move)] = True
    stands = np.array([dealer_stands(row, rules) for row in ROWS])
    says[..., _STAND] |= stands[:, None] & ~says[..., _HIT]
    says[..., _HIT] = ~says[..., _STAND]
    return says


class _Openings(NamedTuple):
    rows: Ints  # (hand,)
    offered: Bools  # (hand, upcard, move)

    def moves(self, says: Bools) -> Ints:
        """(hand, upcard): the first move on offer that gets a yes. A hand with none stands."""
        yes = says[self.rows] & self.offered
        return np.where(yes.any(axis=-1), yes.argmax(axis=-1), _STAND)


def _openings(hands: Iterable[Hand], rules: Rules) -> _Openings:
    rows, offered = [], []
    for hand in hands:
        offers = [legal_moves(hand, upcard, rules) for upcard in VALUES]
        # 21 has no row, and needs none: it can only stand.
        rows.append(_NUMBER.get(row_of(hand, offers[0]), 0))
        offered.append([[move in offer for move in ASKED] for offer in offers])
    return _Openings(np.array(rows), np.array(offered))


class Edges:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._dealt = _openings(TWO_CARD_HANDS, rules)
        self._split = _openings(
            (Hand((pair, second), rules.max_hands) for pair in VALUES for second in VALUES), rules
        )
        self._positions = np.array([number_of(hand.values) for hand in TWO_CARD_HANDS])
        self._chances = np.array(
            [[chance_of_deal(hand, up, rules.decks) for up in VALUES] for hand in TWO_CARD_HANDS]
        )
        # (further pair cards out, pair card, second card, upcard)
        made = [split_hands(rules.decks, split_limit(pair, 1, rules)).played for pair in VALUES]
        self._made = np.stack([played[:, at] for at, played in enumerate(made)], axis=1)
        self._paybacks: dict[bytes, Paybacks] = {}

    def knowing(self, topics: Collection[Topic]) -> float:
        """In percent of the initial bet."""
        rules = self._rules
        says = willing(rules, (t for t in thumbs_for(rules) if t.topic in topics))
        paybacks = self._playing_on(says[0, ..., _HIT])

        after_split = self._split.moves(says[1]).reshape(CARDS, CARDS, CARDS)
        splits = (self._made * self._worths(paybacks, POSITIONS.split, after_split)).sum((0, 2))
        moves = self._dealt.moves(says[0])
        first_cards = [hand.values[0] - 1 for hand in TWO_CARD_HANDS]
        worths = self._worths(paybacks, self._positions, moves)
        worths = np.where(moves == _SPLIT, splits[first_cards], worths)

        # A natural found at the peek takes the one bet, less any early surrender's refund.
        saved = SURRENDER_REFUND * (moves == _SURRENDER) * rules.early_surrender
        worths -= (1 - goes_on(paybacks, rules, self._positions)) * (1 - saved)
        naturals = np.array([hand.is_natural for hand in TWO_CARD_HANDS])
        unmatched = paybacks.no_natural[self._positions[naturals]]
        worths[naturals] = float(rules.natural_pays) * unmatched
        return -100 * float((self._chances * worths).sum())

    def _worths(self, paybacks: Paybacks, positions: Ints, moves: Ints) -> Floats:
        unsplit = [(at, move) for at, move in enumerate(ASKED) if move is not Move.SPLIT]
        worths: Floats = np.select(
            [moves == at for at, _ in unsplit],
            [worth(move, paybacks, self._rules, positions) for _, move in unsplit],
        )
        return worths

    def _playing_on(self, hits_by_row: Bools) -> Paybacks:
        """Only two lessons change which hands hit, so few of these sweeps are needed."""
        totals = hits_by_row[[_NUMBER[row] for row in HANDS_ON]]
        if (key := totals.tobytes()) not in self._paybacks:
            hits = np.zeros((len(HANDS.totals), CARDS), bool)
            for hands, by_upcard in zip(HANDS_ON.values(), totals, strict=True):
                hits[hands] = by_upcard
            best = odds_for(self._rules).paybacks
            hit = hit_paybacks(self._rules.decks, best.stand, hits)
            self._paybacks[key] = best._replace(hit=hit)
        return self._paybacks[key]
