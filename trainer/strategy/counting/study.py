"""All that the engine works out about counting at one table. It takes about a second."""

from typing import NamedTuple

import numpy as np

from trainer.blackjack.rules import Rules
from trainer.strategy.cache import Line, RulesCache
from trainer.strategy.chart import chart_for
from trainer.strategy.counting.indices import Indices
from trainer.strategy.counting.rounds import by_the_chart, by_the_indices, moments
from trainer.strategy.counting.shoes import NODES, mean_shoe
from trainer.strategy.counting.thresholds import find_thresholds
from trainer.strategy.odds import Odds, odds_for
from trainer.strategy.positions import Floats


class Study(NamedTuple):
    indices: Indices
    # Each is (node, 2): the mean and the mean square of a round that begins at that true count.
    chart_play: Floats
    index_play: Floats


def _study(rules: Rules) -> Study:
    chart = chart_for(rules)
    by_node = [
        Odds(rules, mean_shoe(rules.decks, count)) if count else odds_for(rules) for count in NODES
    ]
    indices = Indices(chart, find_thresholds(chart, by_node))
    counters = (by_the_indices(indices, chart, count) for count in NODES)
    return Study(
        indices,
        np.array([moments(odds, by_the_chart(chart)) for odds in by_node]),
        np.array([moments(odds, player) for odds, player in zip(by_node, counters, strict=True)]),
    )


studies = RulesCache(_study, size=64)
# Its own, so that nobody waits behind a counter for a chart.
_line = Line()


def study_for(rules: Rules) -> Study:
    """With new rules, ask before taking the write lock. It may raise `NoPlaceError`."""
    if rules in studies:
        return studies(rules)
    with _line.turn(rules):
        return studies(rules)


def indices_for(rules: Rules) -> Indices:
    return study_for(rules).indices
