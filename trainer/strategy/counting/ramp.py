"""How much a counter bets at each true count."""

from typing import NamedTuple, Self

# The true counts that have a bet of their own. The first and last stand for all beyond them.
STEPS = range(1, 7)
MOST_UNITS = 50


class RampError(ValueError):
    """Text that is no ramp. The message is fit to show to the user."""


class Ramp(NamedTuple):
    """Written as the units bet at each of `STEPS`: `1-2-4-6-8-8`."""

    units: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        words = text.strip().split("-")
        if len(words) != len(STEPS) or not all(w.isdecimal() and len(w) < 3 for w in words):
            raise RampError(f"A ramp is {len(STEPS)} bets, such as {USUAL_RAMP}.")
        units = tuple(map(int, words))
        if not all(1 <= each <= MOST_UNITS for each in units):
            raise RampError(f"Each bet of a ramp is 1 to {MOST_UNITS} units.")
        return cls(units)

    def __str__(self) -> str:
        return "-".join(map(str, self.units))

    def at(self, true_count: int) -> int:
        return self.units[min(max(true_count, STEPS[0]), STEPS[-1]) - STEPS[0]]


USUAL_RAMP = Ramp((1, 2, 4, 6, 8, 8))
