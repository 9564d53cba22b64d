"""What each rule adds to the house edge of the default table."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from trainer.blackjack.rules import DEFAULT_RULES, Doubling, Rules, Surrender
from trainer.strategy.edge import house_edge

# By the guide's topic: the rule that changes, and what it changes to.
_CHANGES: dict[str, tuple[str, tuple[Any, ...]]] = {
    "payout": ("six_to_five", (True,)),
    "decks": ("decks", (1, 2, 4, 8)),
    "soft_17": ("hits_soft_17", (False,)),
    "das": ("double_after_split", (False,)),
    "late_surrender": ("surrender", (Surrender.NONE,)),
    "early_surrender": ("surrender", (Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE)),
    "no_hole_card": ("peek", (False,)),
    "double_limits": ("doubling", (Doubling.NINE_TO_ELEVEN, Doubling.TEN_TO_ELEVEN)),
    "split_limits": ("max_hands", (3, 2)),
    "rsa": ("resplit_aces", (True,)),
    "hsa": ("hit_split_aces", (True,)),
    "sas": ("surrender_after_split", (True,)),
}
_TABLES = {
    topic: [replace(DEFAULT_RULES, **{rule: value}) for value in values]
    for topic, (rule, values) in _CHANGES.items()
}
_background = ThreadPoolExecutor(max_workers=1, thread_name_prefix="rule-costs")


class Cost(NamedTuple):
    """The default table with one rule changed."""

    rules: Rules
    # In percent of the initial bet, or None until it has been worked out.
    added_edge: float | None

    @property
    def is_negligible(self) -> bool:
        """Below this, even its sign is within the engine's one approximation."""
        return self.added_edge is not None and abs(self.added_edge) < 0.001


@cache
def added_edges() -> Future[dict[Rules, float]]:
    """They take six shoes and some seconds, so a worker finds them once and no page waits."""

    def compute() -> dict[Rules, float]:
        usual = house_edge(DEFAULT_RULES)
        return {rules: house_edge(rules) - usual for each in _TABLES.values() for rules in each}

    return _background.submit(compute)


def rule_costs(added: dict[Rules, float]) -> dict[str, list[Cost]]:
    return {
        topic: [Cost(rules, added.get(rules)) for rules in tables]
        for topic, tables in _TABLES.items()
    }
