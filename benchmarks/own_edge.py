"""The house edge estimated from a simulated player's drills, against their simulated rounds."""

import argparse
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from math import hypot, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

import benchmarks.scratch  # noqa: F401
from trainer.accounts.models import User
from trainer.blackjack.hands import Hand, Matchup, Move
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.practice.models import Learner
from trainer.practice.sample import daily, play
from trainer.progress.evidence import evidence_of
from trainer.progress.own_edge import own_edge
from trainer.strategy.chart import chart_for
from trainer.strategy.edge import house_edge
from trainer.strategy.odds import odds_for
from trainer.strategy.simulation import Estimate, simulate

TOLERANCE = 3
HANDS_A_DAY = 200


class Spot(NamedTuple):
    hand: Hand
    upcard: int
    # The moves on offer: the chart's, and then the others from best to worst.
    moves: tuple[Move, ...]


class Flawed(NamedTuple):
    """Follows the chart, but with the given chance makes the error, where that is on offer."""

    name: str
    error: Callable[[Spot], Move | None]
    chance: float = 1
    rules: Rules = DEFAULT_RULES

    def move(self, question: Matchup, rng: Random) -> Move:
        spot = _spot(question.hand, question.upcard.value, question.insurance, self.rules)
        error = self.error(spot)
        return (
            error if error and error in spot.moves and rng.random() < self.chance else spot.moves[0]
        )


@cache
def _spot(hand: Hand, upcard: int, insurance: bool, rules: Rules) -> Spot:
    if insurance:
        return Spot(hand, upcard, (Move.DECLINE, Move.INSURE))
    right, odds = chart_for(rules).move(hand, upcard), odds_for(rules).of(hand, upcard)
    return Spot(hand, upcard, tuple(sorted(odds, key=lambda move: (move != right, -odds[move]))))


def _timid(spot: Spot) -> Move | None:
    return Move.STAND if spot.hand.total in (15, 16) and not spot.hand.is_soft else Move.INSURE


def _never_raises(spot: Spot) -> Move:
    return next(move for move in spot.moves if move not in (Move.DOUBLE, Move.SPLIT))


def _bold(spot: Spot) -> Move | None:
    return Move.DOUBLE if 8 <= spot.hand.total <= 11 else None


def _soft(spot: Spot) -> Move | None:
    return spot.moves[1] if spot.hand.is_soft else None


def _next_best(spot: Spot) -> Move:
    return spot.moves[1]


PLAYERS = (
    Flawed("Stands on hard 15 and 16, and insures", _timid),
    Flawed("Never doubles or splits", _never_raises, rules=Rules.parse("1d-h17-ndas-ns")),
    Flawed("Doubles 8 to 11 whenever allowed", _bold, rules=Rules.parse("8d-s17-das-ls-enhc")),
    Flawed("Misplays half of all soft hands", _soft, chance=0.5),
    Flawed("Slips on 1 hand in 50, even on 20", _next_best, chance=0.02),
)


def estimate(player: Flawed, hands: int, rng: Random) -> float:
    """What the progress page would say after this many hands of drills."""
    key = UUID(int=rng.getrandbits(128))
    user = User.objects.create_user(key.hex, key=key)
    visits = daily(hands=hands, a_day=HANDS_A_DAY, rules=player.rules, now=timezone.now())
    play(user=user, player=lambda question, _: (player.move(question, rng), 3), visits=visits)
    percent = own_edge(player.rules, evidence_of(Learner.of(user))).percent
    if percent is None:
        raise SystemExit(f"{hands} hands are too few for an estimate.")
    return percent


def play_rounds(player: Flawed, options: argparse.Namespace) -> Estimate:
    rng = Random(f"{options.seed} {player.name} at the table")
    return simulate(
        player.rules, lambda action: player.move(action.matchup, rng), options.rounds, rng
    )


def compare(player: Flawed, rounds: Future[Estimate], options: argparse.Namespace) -> float:
    """Print the player's row, and return the gap in standard errors."""
    rng = Random(f"{options.seed} {player.name}")
    # Each history deals other hands, so even steady habits leave other evidence.
    estimates = [estimate(player, options.hands, rng) for _ in range(options.histories)]
    spread = stdev(estimates) / sqrt(options.histories)
    _, edge, error = rounds.result()
    gap = (fmean(estimates) - edge) / hypot(error, spread)
    print(
        f"| {player.name} | `{player.rules}` | {house_edge(player.rules):.2f} "
        f"| {fmean(estimates):.2f} ± {spread:.2f} | {edge:.2f} ± {error:.2f} | {gap:+.2f} "
        f"| {min(estimates):.2f} to {max(estimates):.2f} |",
        flush=True,
    )
    return gap


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2_000_000, help="for each player")
    parser.add_argument("--hands", type=int, default=4000, help="answered in each history")
    parser.add_argument("--histories", type=int, default=6, help="for each player")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if min(options.rounds, options.hands) < 1000 or options.histories < 2:
        parser.error("--rounds and --hands must be at least 1000, and --histories at least 2")

    print(
        "| player | rules | chart's edge % | estimated % | simulated % | gap in errors "
        "| single histories % |"
    )
    print("|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(2) as tables:
        rounds = {player: tables.submit(play_rounds, player, options) for player in PLAYERS}
        widest = max(abs(compare(player, rounds[player], options)) for player in PLAYERS)
    print(f"\nWidest gap, over its standard error: {widest:.2f}")
    if widest > TOLERANCE:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
