"""The simulator against players who are dealt cards, and how long it keeps anyone waiting."""

import argparse
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from math import sqrt
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from time import perf_counter

import numpy as np

from benchmarks.site import Browser, Site
from benchmarks.students import Student, expect_ok
from trainer.blackjack.chips import CHIP
from trainer.blackjack.round import Round
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.blackjack.seats import Stake
from trainer.blackjack.shoe import Shoe
from trainer.strategy.bankrolls import PLAYERS, run
from trainer.strategy.outcomes import chart_outcomes
from trainer.strategy.simulation import chart_player

BANKROLL, ROUNDS = 15, 100
# Nobody goes broke, so every round is played.
LONG_RUN = "/simulator/?rounds=10000&bankroll=1000000&seed={}"
TOLERANCE = 3


def dealt_results(players: int) -> list[float]:
    """In bets. The players take turns at one shoe, which is shuffled at its cut card."""
    shoe, play = Shoe.shuffled(DEFAULT_RULES.decks, Random(1)), chart_player(DEFAULT_RULES)
    results = []
    for _ in range(players):
        chips = BANKROLL * CHIP
        for _ in range(ROUNDS):
            if chips < CHIP:
                break
            if shoe.cut_card_out:
                shoe.shuffle()
            round = Round(DEFAULT_RULES, shoe, [Stake.ample(CHIP)])
            while action := round.action:
                round.push(play(action))
            shoe.discards += round.dealt
            chips += round.seats[0].net
        results.append(chips / CHIP - BANKROLL)
    return results


def widest_gap(players: int) -> float:
    dealt, gaps = np.array(dealt_results(players)), []
    drawn = run(chart_outcomes(DEFAULT_RULES), bet=1, bankroll=BANKROLL, rounds=ROUNDS, seed=1)
    for name, cards, simulator in (
        ("End ahead", np.mean(dealt > 0), np.mean(drawn.results > 0)),
        ("Go broke", np.mean(dealt < 1 - BANKROLL), drawn.broke.mean()),
    ):
        error = sqrt(simulator * (1 - simulator) * (1 / players + 1 / PLAYERS))
        gaps.append(float(abs(cards - simulator) / error))
        print(f"{name}: {cards:.1%} with cards, {simulator:.1%} in the simulator")
    return max(gaps)


def seconds(work: Callable[[], object], times: int) -> float:
    def once() -> float:
        started = perf_counter()
        work()
        return perf_counter() - started

    return median(once() for _ in range(times))


def waits(port: int) -> tuple[float, float]:
    """The seconds for a long run, and how many times as long an answer takes beside such runs."""
    seeds, done, student = count(1), Event(), Student("guest", port)

    def simulate() -> None:
        expect_ok(Browser(port).get(LONG_RUN.format(next(seeds))))

    def keep_simulating() -> None:
        while not done.is_set():
            simulate()

    page, alone = seconds(simulate, 5), seconds(student.answer, 50)
    with ThreadPoolExecutor() as pool:
        running = [pool.submit(keep_simulating) for _ in range(2)]
        try:
            beside = seconds(student.answer, 200)
        finally:
            done.set()
    for each in running:
        each.result()
    print(f"An answer: {1000 * alone:.0f} ms alone, {1000 * beside:.0f} ms beside simulations")
    return page, beside / alone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=3000, choices=range(1, 10**6), metavar="N")
    gap = widest_gap(parser.parse_args().players)
    with TemporaryDirectory() as folder, Site(Path(folder) / "data").serving() as server:
        page, slowed = waits(server.port)
    print(
        f"Seconds for ten thousand rounds: {page:.2f}. An answer beside them, over one alone: "
        f"{slowed:.2f}. Widest gap from dealt cards, over its standard error: {gap:.2f}"
    )
    if gap > TOLERANCE:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
