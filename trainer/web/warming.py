"""Running the engine ahead of time, so that it never runs under the database's write lock."""

from trainer.blackjack.rules import Rules
from trainer.learning.dealing import situations
from trainer.learning.focus import EVERYTHING


def warm(rules: Rules) -> None:
    situations(rules, EVERYTHING)
