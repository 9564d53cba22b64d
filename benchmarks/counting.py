"""A counter's figures against rounds dealt from real shoes: `python -m benchmarks.counting`.

The simulation shares only the list of indices with the figures that it checks. It shuffles, cuts
and counts real cards, and plays them through the table's own round code.
"""

import sys
from functools import cache
from math import floor, sqrt
from random import Random
from time import process_time

from trainer.blackjack.cards import DECK
from trainer.blackjack.chips import CHIP
from trainer.blackjack.hands import Hand, Move
from trainer.blackjack.round import Round
from trainer.blackjack.rules import Rules
from trainer.blackjack.seats import Stake
from trainer.blackjack.shoe import FreshShoe
from trainer.strategy.counting.outlook import outlook
from trainer.strategy.counting.ramp import Ramp
from trainer.strategy.counting.study import indices_for

GAMES = [
    ("6d-h17-das-ls", 0.75, "1-2-4-6-8-8"),
    ("2d-h17-das-ns", 0.65, "1-2-3-4-5-6"),
    ("8d-s17-das-ns-enhc", 0.85, "1-4-8-12-16-16"),
    ("1d-h17-ndas-ns-6to5", 0.5, "1-2-2-3-3-4"),
]
ROUNDS = 2_000_000
TAG = {card: (card.rank in "23456") - (card.rank in "TJQKA") for card in DECK}


def simulate(
    rules: Rules, penetration: float, ramp: Ramp, rounds: int, rng: Random
) -> tuple[float, float, float]:
    """The mean bet, the mean win and its standard deviation, in units a round."""
    indices, size = indices_for(rules), len(DECK) * rules.decks
    choose = cache(indices.choose)
    shoe, stakes = FreshShoe(rules.decks, rng), [Stake.ample(CHIP)]
    running = dealt = 0
    bets = won = squares = 0.0
    for _ in range(rounds):
        if dealt > size * penetration:
            shoe.refill()
            running = dealt = 0
        units = ramp.at(floor(running * len(DECK) / (size - dealt)))
        round = Round(rules, shoe, stakes)
        while action := round.action:
            hidden = round.dealer.cards[1:]
            seen = running + sum(map(TAG.__getitem__, round.dealt)) - sum(TAG[c] for c in hidden)
            count = seen * len(DECK) // (size - dealt - len(round.dealt) + len(hidden))
            cards, upcard, hands, insurance = action.matchup
            if insurance:
                round.push(Move.INSURE if indices.insures(count) else Move.DECLINE)
            else:
                round.push(choose(Hand.of(cards, hands), upcard.value, count, action.moves))
        running += sum(map(TAG.__getitem__, round.dealt))
        dealt += len(round.dealt)
        net = units * round.seats[0].net / CHIP
        bets, won, squares = bets + units, won + net, squares + net * net
    return bets / rounds, won / rounds, sqrt(squares / rounds - (won / rounds) ** 2)


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else ROUNDS
    slowest = widest = 0.0
    print("In units a round, worked out and then simulated. A gap is in standard errors.")
    for seed, (key, penetration, steps) in enumerate(GAMES):
        rules, ramp, start = Rules.parse(key), Ramp.parse(steps), process_time()
        indices_for(rules)
        slowest = max(slowest, process_time() - start)
        ours = outlook(rules, penetration, ramp, indices=True)
        bet, win, deviation = simulate(rules, penetration, ramp, rounds, Random(seed))
        error = deviation / sqrt(rounds)
        widest = max(widest, abs(win - ours.win) / error)
        print(
            f"{key:20} {penetration:.0%} {steps:15} bet {ours.bet:.3f} {bet:.3f}  "
            f"win {ours.win:+.4f} {win:+.4f} ± {error:.4f}, gap {(win - ours.win) / error:+.2f}  "
            f"deviation {ours.deviation:.3f} {deviation:.3f}",
            flush=True,
        )
    print(f"slowest cold indices {slowest:.2f} s of CPU; widest gap {widest:.2f} standard errors")


if __name__ == "__main__":
    main()
