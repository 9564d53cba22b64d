"""A player's own house edge: the chart's, plus what their errors cost in real play."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from trainer.blackjack.cards import ACE, TEN
from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.skills.strategy.situations import EVEN_MONEY, INSURANCE, ChartSituation
from trainer.strategy.edge import Offer, Stake, house_edge, insurance_frequencies, stakes
from trainer.strategy.odds import insurance_value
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
Stakes = Mapping[ChartSituation, Mapping[Offer, Stake]]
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

    @property
    def percent(self) -> float:
        own = min(self.in_full, MOST_FOR_ONE_MISS) if self.missed_once else self.in_full
        return own + self.slips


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


def own_edge(rules: Rules, evidence: Mapping[ChartSituation, Evidence]) -> OwnEdge:
    """A situation that is not known is charged at its own rate, and any other at its pool's."""
    real_play, habits = _real_play(rules), _no_losses()
    at_stake: dict[Pool, float] = defaultdict(float)
    faced = covered = 0.0
    for situation, by_offer in real_play.items():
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

    slips, leaks = _slips(real_play, evidence, at_stake), []
    for situation in habits | slips:
        own, stray = habits[situation], slips[situation]
        move = max(own | stray, key=lambda move: own[move] + stray[move])
        once = evidence[situation].missed_once
        leak = Leak(situation, move, sum(own.values()), once, sum(stray.values()))
        if leak.percent:
            leaks.append(leak)
    leaks.sort(key=lambda leak: (leak.percent, leak.in_full), reverse=True)
    return OwnEdge(house_edge(rules), leaks, covered / faced)


def _slips(
    real_play: Stakes, evidence: Mapping[ChartSituation, Evidence], at_stake: dict[Pool, float]
) -> Losses:
    """Slips lost a share of what was at stake when asked, and lose the same share in real play."""
    asked: dict[Pool, float] = defaultdict(float)
    slips: dict[Pool, list[tuple[ChartSituation, Move, float]]] = defaultdict(list)
    for situation, each in evidence.items():
        if not (by_offer := real_play.get(situation)):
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


def _real_play(rules: Rules) -> Stakes:
    offer = frozenset([Move.INSURE, Move.DECLINE])
    others, naturals = insurance_frequencies(rules)
    on_all = -(others + naturals) * insurance_value(rules.decks, ())
    on_a_natural = -insurance_value(rules.decks, (ACE, TEN))
    on_another = (on_all - naturals * on_a_natural) / others
    return {
        **{ChartSituation(*key): by_offer for key, by_offer in stakes(rules).items()},
        INSURANCE: {offer: Stake(others, {Move.INSURE: on_another})},
        EVEN_MONEY: {offer: Stake(naturals, {Move.INSURE: on_a_natural})},
    }
