"""The distribution of one round's result, from a full shoe. docs/engine.md has the method."""

from collections import defaultdict
from functools import cache, lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import ACE, TEN, VALUES
from trainer.blackjack.hands import Hand, Move
from trainer.blackjack.rules import Rules
from trainer.strategy.chart import TWO_CARD_HANDS
from trainer.strategy.chart_play import chance_of_deal
from trainer.strategy.dealer import STANDING_TOTALS, standing_chances
from trainer.strategy.odds import INSURANCE_PAYS, INSURANCE_STAKE, UNSPLIT_MOVES, odds_for
from trainer.strategy.players import ChartPlayer
from trainer.strategy.positions import (
    CARDS,
    HANDS,
    ONE_CARD,
    POSITIONS,
    Floats,
    Ints,
    draw_chances,
    number_of,
)
from trainer.strategy.splits import split_hands, split_limit

# The chart's standard deviation for one round, in initial bets. It hardly depends on the rules.
USUAL_DEVIATION = 1.15

# Any round but a natural's ends on a half bet, from four doubled hands lost to four won.
NETS = np.arange(-16, 17) / 2
# One hand's results are the middle of those.
_OF_A_HAND = slice(12, 21)
_HANDS = len(HANDS.totals)
_ROUNDING = 1e-15


class Outcomes(NamedTuple):
    """Each net result in initial bets, in rising order, and its chance."""

    nets: tuple[float, ...]
    chances: tuple[float, ...]

    @property
    def mean(self) -> float:
        return float(np.dot(self.nets, self.chances))

    @property
    def variance(self) -> float:
        return float(np.dot(np.square(self.nets), self.chances)) - self.mean**2

    @property
    def deviation(self) -> float:
        return sqrt(self.variance)


@lru_cache(maxsize=256)
def outcomes(player: ChartPlayer) -> Outcomes:
    rules, play = player.rules, _Play(player)
    # (dealer's natural or not, upcard, net)
    ends = play.unsplit()
    for pair, upcard in np.argwhere(play.splits).tolist():
        ends[:, upcard] += play.splits[pair, upcard] * play.split(pair + 1, upcard + 1)

    chances: dict[float, float] = defaultdict(float)

    def add(net: float, chance: float, dealer_natural: int, insured: float) -> None:
        side_bet = INSURANCE_STAKE * (INSURANCE_PAYS if dealer_natural else -1)
        chances[round(net, 1)] += chance * (1 - insured)
        chances[round(net + side_bet, 1)] += chance * insured

    natural = Hand((ACE, TEN))
    for upcard in VALUES:
        insured = (upcard == ACE) * player.insures(natural=False)
        for dealer_natural, at in np.argwhere(ends[:, upcard - 1]).tolist():
            add(NETS.item(at), ends.item(dealer_natural, upcard - 1, at), dealer_natural, insured)
        insured = (upcard == ACE) * player.insures(natural=True)
        dealt = chance_of_deal(natural, upcard, rules.decks)
        clear = play.paybacks.no_natural.item(number_of(natural.values), upcard - 1)
        add(float(rules.natural_pays), dealt * clear, False, insured)
        add(0.0, dealt * (1 - clear), True, insured)
    nets = sorted(net for net, chance in chances.items() if chance > _ROUNDING)
    return Outcomes(tuple(nets), tuple(chances[net] for net in nets))


def chart_outcomes(rules: Rules) -> Outcomes:
    return outcomes(ChartPlayer(rules))


def _at(net: float) -> int:
    return int(2 * (net - NETS[0]))


@cache
def _split_positions() -> list[Ints]:
    """For each pair card, the positions of the hands that splitting it makes."""
    aside = POSITIONS.out - HANDS.counts[POSITIONS.hand]
    return [np.flatnonzero(column) for column in aside.T]


class _Play:
    """Where a player's hands start and end, if the dealer never peeked. Naturals are left out.

    The arrays are (position, upcard): times a round for unsplit hands, and times a split for the
    hands that a split makes.
    """

    def __init__(self, player: ChartPlayer) -> None:
        self.player, self.rules = player, player.rules
        self.paybacks = odds_for(self.rules).paybacks
        self.opened = {move: np.zeros_like(self.paybacks.stand) for move in UNSPLIT_MOVES}
        # (pair card, upcard): splits a round.
        self.splits = np.zeros((CARDS, CARDS))
        for hand in TWO_CARD_HANDS:
            for upcard in () if hand.is_natural else VALUES:
                self._open(hand, upcard)
        # By the bets on the hand.
        self.started = {
            1: self.opened[Move.HIT] + self.opened[Move.STAND],
            2: self.opened[Move.DOUBLE],
        }
        self.stood = {1: self._hit_out() + self.opened[Move.STAND], 2: self._double()}
        # (pair card, total 17 to 21, upcard)
        self.dealer = standing_chances(self.rules.decks, self.rules.hits_soft_17, 2 * ONE_CARD)

    def _open(self, hand: Hand, upcard: int) -> None:
        rules, pair, up = self.rules, hand.values[0], upcard - 1
        dealt = chance_of_deal(hand, upcard, rules.decks)
        for move, share in self.player.opens(hand, upcard).items():
            if move is not Move.SPLIT:
                self.opened[move][number_of(hand.values), up] = dealt * share
                continue
            self.splits[pair - 1, up] = dealt * share
            played = split_hands(rules.decks, split_limit(pair, 1, rules)).played
            for second in VALUES:
                at = POSITIONS.split[:, pair - 1, second - 1], up
                new = Hand((pair, second), rules.max_hands)
                for then, part in self.player.opens(new, upcard).items():
                    self.opened[then][at] = part * played[:, pair - 1, second - 1, up]

    def _draw(self, positions: Ints, times: Floats, into: Floats) -> None:
        drawing = times.any(axis=1)
        positions, times = positions[drawing], times[drawing]
        onward = times[:, None, :] * draw_chances(self.rules.decks, POSITIONS.out[positions])
        for card, after in enumerate(POSITIONS.after[positions].T):
            into[after] += onward[:, card]

    def _hit_out(self) -> Floats:
        hits, reached = self.player.hits(), np.zeros_like(self.paybacks.stand)
        for level in POSITIONS.levels:
            again = reached[level] * hits[POSITIONS.hand[level]]
            reached[level] -= again
            self._draw(level, again + self.opened[Move.HIT][level], reached)
        return reached

    def _double(self) -> Floats:
        asked, reached = np.arange(POSITIONS.asked), np.zeros_like(self.paybacks.stand)
        self._draw(asked, self.opened[Move.DOUBLE][asked], reached)
        return reached

    def unsplit(self) -> Floats:
        """(dealer's natural or not, upcard, net): the chances of the rounds with one hand."""
        rules, paybacks, ends = self.rules, self.paybacks, np.zeros((2, CARDS, len(NETS)))
        clear, pushes = paybacks.no_natural[:_HANDS], paybacks.pushes[:_HANDS]
        wins = (paybacks.stand[:_HANDS] - pushes) / 2

        def chance(times: Floats, then: Floats) -> Floats:
            by_upcard: Floats = (times[:_HANDS] * then).sum(axis=0)
            return by_upcard

        for bets, started in self.started.items():
            win, push = chance(self.stood[bets], wins), chance(self.stood[bets], pushes)
            ends[0, :, _at(bets)] += win
            ends[0, :, _at(0)] += push
            ends[0, :, _at(-bets)] += chance(started, clear) - win - push
            ends[1, :, _at(-1 if rules.peek else -bets)] += chance(started, 1 - clear)
        given_up = self.opened[Move.SURRENDER]
        ends[0, :, _at(-0.5)] += chance(given_up, clear)
        ends[1, :, _at(-0.5 if rules.early_surrender else -1)] += chance(given_up, 1 - clear)
        return ends

    def split(self, pair: int, upcard: int) -> Floats:
        """(dealer's natural or not, net), for one split.

        Given how the dealer's hand ends, the hands are taken to be independent and alike.
        """
        rules, up = self.rules, upcard - 1
        clear = self.paybacks.no_natural.item(number_of((pair, pair)), up)
        stands = self.dealer[pair - 1, :, up]
        dealer = np.array([clear - stands.sum(), *stands, 1 - clear])

        # A pair that is split once is split again for as long as it may be.
        resplit = split_hands(rules.decks, split_limit(pair, 1, rules)).resplit.values()
        at_least = [1, *(times[:, pair - 1, :, up].sum() for times in resplit), 0]
        ends = np.zeros((len(dealer), len(NETS)))
        for end, hand in enumerate(self._split_hand(pair, up)):
            together = hand
            for chance in -np.diff(at_least):
                together = np.convolve(together, hand)
                margin = (len(NETS) - len(together)) // 2
                ends[end, margin : len(NETS) - margin] += dealer[end] * chance * together

        played, natural = ends[:-1].sum(axis=0), ends[-1]
        if rules.peek:
            natural = (1 - clear) * (NETS == -1)
        # The hands and the dealer do take cards from each other. This tilt restores the exact mean.
        gaps = NETS - played @ NETS / clear
        played *= 1 + gaps * (self._split_mean(pair, up) - played @ NETS) / (played @ gaps**2)
        return np.array([played, natural])

    def _split_hand(self, pair: int, up: int) -> Floats:
        """(dealer's bust, 17 to 21 and natural, net): the chances for one of the hands."""
        positions, ends = _split_positions()[pair - 1], np.zeros((7, len(NETS)))
        totals = HANDS.totals[POSITIONS.hand[positions]]
        beats = np.sign(np.arange(22) - np.array([0, *STANDING_TOTALS, 22])[:, None])
        for bets, started in self.started.items():
            stood = np.bincount(totals, self.stood[bets][positions, up], 22)
            win, push = (beats > 0) @ stood, (beats == 0) @ stood
            ends[:, _at(bets)] += win
            ends[:, _at(0)] += push
            ends[:, _at(-bets)] += started[positions, up].sum() - win - push
        given_up = self.opened[Move.SURRENDER][positions, up].sum()
        ends[:-1, _at(-0.5)] += given_up
        ends[-1, _at(-0.5 if self.rules.early_surrender else -1)] += given_up
        chances: Floats = ends[:, _OF_A_HAND].clip(min=0) / ends.sum(axis=1, keepdims=True)
        return chances

    def _split_mean(self, pair: int, up: int) -> float:
        """As the house edge counts it, over the rounds with no dealer natural."""
        ended, new = (_split_positions()[pair - 1], up), (POSITIONS.split[:, pair - 1].ravel(), up)
        stand, clear = self.paybacks.stand[ended], self.paybacks.no_natural[new]
        played = sum(
            bets * (self.stood[bets][ended] @ stand - started[new] @ clear)
            for bets, started in self.started.items()
        )
        return float(played - self.opened[Move.SURRENDER][new] @ clear / 2)
