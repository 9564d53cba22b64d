"""A player's own house edge: the chart's, plus what their errors cost in real play."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from trainer.blackjack.cards import ACE
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.skills.strategy.real_play import Stakes, real_play
from trainer.skills.strategy.situations import ChartSituation
from trainer.strategy.edge import Offer, Stake, house_edge
from trainer.strategy.rows import Kind, Row

# With evidence for less of real play than this, no figure is given.
LEAST_COVERAGE = 0.5
# In percent of the bet. One stray tap on a 20 against a ten could otherwise add 4.
MOST_FOR_ONE_MISS = 0.1
# Hands are banded by the cost of the next best move. A slip on a close call says little of a 20.
COST_BANDS = (0.1, 0.3)

# How often each move was made, by the moves on offer.
Counts = Mapping[Offer, Mapping[Move, int]]
# Hands that share a rate of slips: their kind and their band of cost.
Pool = tuple[Kind | None, int]
# What each wrong move adds to the edge, in percent.
Losses = dict[ChartSituation, dict[Move, float]]


class Evidence(NamedTuple):
    """A player's answers in one situation."""

    moves: Counts
    # Whether its misses, if it has any, are few enough to be slips.
    known: bool = False
    missed_once: bool = False
    # The answers given while it was known: a fair sample, as that was settled before each.
    while_known: Counts = {}


class Leak(NamedTuple):
    """What the misses in one situation add to the edge."""

    situation: ChartSituation
    # The wrong move that costs the most.
    move: Move
    # What it would add at its own rate if the evidence were taken at its word. Known, it adds 0.
    in_full: float
    missed_once: bool
    # What its slips add, as a sample of those on all hands like it.
    slips: float
    # What it would cost to make that move every time.
    most: float

    @property
    def percent(self) -> float:
        """What this situation itself is taken to cost."""
        return min(self.added, max(self.most, self.in_full))

    @property
    def added(self) -> float:
        own = min(self.in_full, MOST_FOR_ONE_MISS) if self.missed_once else self.in_full
        return own + self.slips


class OwnEdge(NamedTuple):
    chart: float
    # The costliest first.
    leaks: list[Leak]
    # The share of real play's decisions that there is evidence for.
    coverage: float
    # What misses on the hands that count as known could add, at the rate of all their misses.
    doubt: float

    @property
    def low(self) -> float:
        """A lone miss may be a stray tap, and slips may be half as common as they seem."""
        habits = sum(leak.in_full for leak in self.leaks if not leak.missed_once)
        return self.chart + habits + sum(leak.slips for leak in self.leaks) / 2

    @property
    def high(self) -> float:
        slips = sum(leak.slips for leak in self.leaks)
        return self.chart + self.errors + max(self.doubt - slips, slips / 2)

    @property
    def errors(self) -> float:
        return sum(leak.added for leak in self.leaks)

    @property
    def percent(self) -> float | None:
        return self.chart + self.errors if self.coverage >= LEAST_COVERAGE else None


def own_edge(rules: Rules, evidence: Mapping[ChartSituation, Evidence]) -> OwnEdge:
    """A situation that is not known is charged at its own rate, and any other at its pool's."""
    stakes, habits = real_play(rules), _no_losses()
    at_stake: dict[Pool, float] = defaultdict(float)
    faced = covered = 0.0
    for situation, by_offer in stakes.items():
        answers, known, *_ = evidence.get(situation) or Evidence({})
        for offer, (times, costs) in by_offer.items():
            moves = answers.get(offer) or _nearest(answers, offer)
            faced += times
            covered += times if moves else 0
            if moves and not known:
                total = sum(moves.values())
                for move, count in moves.items():
                    habits[situation][move] += 100 * times * costs.get(move, 0) * count / total
            else:
                next_best = min(costs.values())
                at_stake[_pool(situation, next_best)] += 100 * times * next_best

    slips, leaks = _slips(stakes, evidence, at_stake), []
    for situation in habits | slips:
        own, stray = habits[situation], slips[situation]
        move = max(own | stray, key=lambda move: own[move] + stray[move])
        once = evidence[situation].missed_once
        most = sum(100 * times * costs.get(move, 0) for times, costs in stakes[situation].values())
        leak = Leak(situation, move, sum(own.values()), once, sum(stray.values()), most)
        if leak.added:
            leaks.append(leak)
    leaks.sort(key=lambda leak: (leak.percent, leak.in_full), reverse=True)
    return OwnEdge(house_edge(rules), leaks, covered / faced, _doubt(stakes, evidence, at_stake))


def _doubt(
    stakes: Stakes, evidence: Mapping[ChartSituation, Evidence], at_stake: dict[Pool, float]
) -> float:
    """Each pool at its share of misses, first sights too, with an allowance for bad luck."""
    asked: Counter[Pool] = Counter()
    missed: Counter[Pool] = Counter()
    for situation, each in evidence.items():
        if by_offer := stakes.get(situation):
            pool = _pool(situation, min(max(by_offer.values(), key=_times).costs.values()))
            for moves in each.moves.values():
                asked[pool] += sum(moves.values())
                missed[pool] += sum(moves.values()) - moves.get(situation.move, 0)
    usual = missed.total() / max(asked.total(), 1)
    # One answer at the usual rate stands in for a pool that has few or none.
    seen = sum(stake * (missed[it] + usual) / (asked[it] + 1) for it, stake in at_stake.items())
    luck = (2 + sqrt(missed.total())) / (asked.total() + 2)
    return seen + luck * sum(at_stake.values())


def _times(stake: Stake) -> float:
    return stake.times


def _slips(
    stakes: Stakes, evidence: Mapping[ChartSituation, Evidence], at_stake: dict[Pool, float]
) -> Losses:
    """Slips lost a share of what was at stake when asked, and lose the same share in real play."""
    asked: dict[Pool, float] = defaultdict(float)
    slips: dict[Pool, list[tuple[ChartSituation, Move, float]]] = defaultdict(list)
    for situation, each in evidence.items():
        if not (by_offer := stakes.get(situation)):
            continue
        for offer, moves in each.while_known.items():
            # Under other rules the offer may have been one that these never make.
            costs = by_offer[min(by_offer, key=lambda other: len(offer ^ other))].costs
            next_best = min(costs.values())
            pool = _pool(situation, next_best)
            asked[pool] += next_best * sum(moves.values())
            for move, cost in costs.items():
                slips[pool] += [(situation, move, cost)] * moves.get(move, 0)

    added = _no_losses()
    for pool, some in slips.items():
        # Each slip may add more as others bear it out.
        most = MOST_FOR_ONE_MISS * len(some)
        for situation, move, cost in some if asked[pool] else ():
            added[situation][move] += min(at_stake[pool] * cost / asked[pool], most)
    return added


def _no_losses() -> Losses:
    return defaultdict(lambda: defaultdict(float))


def _pool(situation: ChartSituation, next_best: float) -> Pool:
    kind = situation.row.kind if situation.row else None
    # Two aces are a soft hand too, and share nothing with the tens that outweigh other pairs.
    return Kind.SOFT if situation.row == Row(Kind.PAIR, ACE) else kind, bisect(
        COST_BANDS, next_best
    )


def _nearest(answers: Counts, offer: Offer) -> Mapping[Move, int]:
    """For an offer never put to the player: the moves that it allows, from the closest one."""
    for other in sorted(answers, key=lambda other: (len(offer - other), len(other))):
        if moves := {move: count for move, count in answers[other].items() if move in offer}:
            return moves
    return {}
