"""A player's own house edge: the chart's, plus what their errors cost in real play."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from trainer.blackjack.cards import ACE, TEN
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.learning.situations import EVEN_MONEY, INSURANCE, Situation
from trainer.strategy import edge
from trainer.strategy.cache import RulesCache
from trainer.strategy.odds import insurance_value

# With evidence for less of real play than this, no figure is given.
LEAST_COVERAGE = 0.5
# In percent of the bet. One stray tap on a 20 against a ten would otherwise add 4.
MOST_FOR_ONE_MISS = 0.1

Offer = frozenset[Move]


class Evidence(NamedTuple):
    """A player's answers in one situation."""

    # How often each move was made, by the moves on offer. The counts may be weighted.
    moves: Mapping[Offer, Mapping[Move, float]]
    missed_once: bool = False


class Leak(NamedTuple):
    situation: Situation
    # The wrong move that costs the most.
    move: Move
    # What it would add to the edge if the evidence were taken at its word.
    in_full: float
    missed_once: bool

    @property
    def percent(self) -> float:
        return min(self.in_full, MOST_FOR_ONE_MISS) if self.missed_once else self.in_full


class OwnEdge(NamedTuple):
    chart: float
    # The costliest first.
    leaks: list[Leak]
    # The share of real play's decisions that there is evidence for.
    coverage: float

    @property
    def errors(self) -> float:
        return sum(leak.percent for leak in self.leaks)

    @property
    def percent(self) -> float | None:
        return self.chart + self.errors if self.coverage >= LEAST_COVERAGE else None


class Stake(NamedTuple):
    """One situation with one set of moves on offer, in a round of real play."""

    times: float
    # What each move would lose, in initial bets a round, if it were always made.
    losses: dict[Move, float]


def own_edge(rules: Rules, evidence: Mapping[Situation, Evidence]) -> OwnEdge:
    """Where there is no evidence, the player is taken to follow the chart."""
    leaks = []
    faced = covered = 0.0
    for situation, by_offer in _stakes(rules).items():
        answers, missed_once = evidence.get(situation) or Evidence({})
        lost: dict[Move, float] = defaultdict(float)
        for offer, (times, losses) in by_offer.items():
            faced += times
            if moves := answers.get(offer) or _nearest(answers, offer):
                covered += times
                total = sum(moves.values())
                for move, count in moves.items():
                    lost[move] += 100 * losses.get(move, 0) * count / total
        if in_full := sum(lost.values()):
            leaks.append(Leak(situation, max(lost, key=lost.__getitem__), in_full, missed_once))
    leaks.sort(key=lambda leak: (leak.percent, leak.in_full), reverse=True)
    return OwnEdge(edge.house_edge(rules), leaks, covered / faced)


def _nearest(answers: Mapping[Offer, Mapping[Move, float]], offer: Offer) -> Mapping[Move, float]:
    """For an offer never put to the player: the moves that it allows, from the closest one."""
    for other in sorted(answers, key=lambda other: (len(offer - other), len(other))):
        if moves := {move: count for move, count in answers[other].items() if move in offer}:
            return moves
    return {}


class _ByOffer(edge.Tally):
    """Keeps offers apart, since someone who doubles 9 v 2 cannot do so with three cards."""

    def __init__(self, rules: Rules) -> None:
        self.stakes: dict[Situation, dict[Offer, Stake]] = defaultdict(dict)
        super().__init__(rules)

    def _add(self, situation: edge.Situation, times: float, costs: dict[Move, float]) -> None:
        by_offer, offer = self.stakes[Situation(*situation)], frozenset([situation[2], *costs])
        before = by_offer.get(offer, Stake(0, {}))
        losses = {move: before.losses.get(move, 0) + times * cost for move, cost in costs.items()}
        by_offer[offer] = Stake(before.times + times, losses)


def _work_out_stakes(rules: Rules) -> dict[Situation, dict[Offer, Stake]]:
    offer = frozenset([Move.INSURE, Move.DECLINE])
    others, naturals = edge.insurance_frequencies(rules)
    on_all = -(others + naturals) * insurance_value(rules.decks, ())
    on_naturals = -naturals * insurance_value(rules.decks, (ACE, TEN))
    return {
        **_ByOffer(rules).stakes,
        INSURANCE: {offer: Stake(others, {Move.INSURE: on_all - on_naturals})},
        EVEN_MONEY: {offer: Stake(naturals, {Move.INSURE: on_naturals})},
    }


_stakes = RulesCache(_work_out_stakes, size=16)
