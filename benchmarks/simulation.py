"""Simulated rounds against the exact engine's house edge, under very different rules."""

import argparse
import time
from random import Random

from tqdm import tqdm

from trainer.blackjack.rules import Rules
from trainer.strategy.course import course_for
from trainer.strategy.edge import house_edge
from trainer.strategy.simulation import chart_player, simulate

KEYS = (
    "6d-h17-das-ls",
    "1d-s17-ndas-ns-d10-sp2",
    "8d-h17-das-es-rsa-sas",
    "2d-h17-ndas-es10-6to5-d9-sp3",
    "6d-s17-das-ls-enhc",
    "1d-h17-das-ls-rsa-hsa-sas",
    "4d-s17-das-es-enhc-hsa-sas",
)
TOLERANCE = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", type=Rules.parse, default=[*map(Rules.parse, KEYS)])
    parser.add_argument("--rounds", type=int, default=2_000_000, help="for each set of rules")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--after", type=int, metavar="N", help="know only the first N lessons")
    options = parser.parse_args()
    if options.rounds < 1000:
        parser.error("--rounds must be at least 1000")

    print("| rules | exact edge % | simulated % | standard error | gap in errors | rounds/CPU s |")
    print("|---|---|---|---|---|---|")
    gaps = []
    for rules in options.rules:
        exact, player = house_edge(rules), chart_player(rules)
        if options.after is not None:
            course, known = course_for(rules), max(options.after, 0)
            exact += course.cost - sum(lesson.gain for lesson in course.lessons[:known])
            player = course.after(known).act
        rng = Random(f"{options.seed} {rules}")
        started = time.process_time()
        with tqdm(desc=rules.key, total=options.rounds, leave=False, disable=None) as bar:
            rounds, edge, error = simulate(rules, player, options.rounds, rng, bar.update)
        speed = rounds / (time.process_time() - started)
        gaps.append((edge - exact) / error)
        figures = f"{exact:.3f} | {edge:.3f} | {error:.3f} | {gaps[-1]:+.2f} | {speed:,.0f}"
        print(f"| `{rules}` | {figures} |", flush=True)

    widest = max(map(abs, gaps))
    print(f"\nWidest gap between simulated and exact edge, over its standard error: {widest:.2f}")
    if widest > TOLERANCE:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
