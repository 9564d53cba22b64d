"""Questions whose answer need not be a round number, so that a near reply is right."""

import re
from abc import abstractmethod
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import ClassVar, NamedTuple
from unicodedata import normalize

from trainer.skills.skill import Grade, Question, ReplyError

_DECIMAL = r"[0-9]{1,12}(?:\.[0-9]{0,20})?|\.[0-9]{1,20}"
_NUMBER = re.compile(rf"([+-]?) ?({_DECIMAL})(?: ?/ ?({_DECIMAL}))? ?(%?)")
_SPELLINGS = str.maketrans("−–⁄÷,", "--//.")
_TOO_LARGE = 999_999


class Typed(NamedTuple):
    value: Fraction
    is_fraction: bool
    is_percent: bool


def rounded(number: Fraction, places: int) -> str:
    """Halves go away from zero, as at school. There are no zeros at the end."""
    exact = Decimal(number.numerator) / number.denominator
    near = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return f"{near.normalize():f}" if near else "0"


def with_sign(number: str) -> str:
    return number if number == "0" else f"+{number}".replace("+-", "−")


@dataclass(frozen=True)
class RoundedQuestion(Question):
    # The answer has this many decimals, and a reply may be out by one in the last of them.
    places: ClassVar[int]
    # Replies that can be read, for someone whose own could not.
    examples: ClassVar[str]

    @property
    @abstractmethod
    def exact(self) -> Fraction: ...

    @abstractmethod
    def meant(self, typed: Typed) -> Fraction:
        """In the answer's unit, or else a `ReplyError` that asks what was meant."""

    @property
    def tolerance(self) -> str:
        return rounded(Fraction(1, 10**self.places), self.places)

    @property
    def right_between(self) -> tuple[float, float]:
        slack = Fraction(self.tolerance)
        return float(self.exact - slack), float(self.exact + slack)

    @property
    def answer(self) -> str:
        return rounded(self.exact, self.places)

    @property
    def is_rounded(self) -> bool:
        return Fraction(self.answer) != self.exact

    def read(self, typed: str) -> str:
        # Without the space, 1½ would become 11/2.
        spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", typed)
        match = _NUMBER.fullmatch(normalize("NFKC", spaced).translate(_SPELLINGS).strip())
        if not match or not (under := Fraction(match[3] or 1)):
            raise ReplyError(f"Type one number, such as {self.examples}. Nothing was scored.")
        value = Fraction(match[1] + match[2]) / under
        number = self.meant(Typed(value, bool(match[3]), bool(match[4])))
        if abs(number) > _TOO_LARGE:
            raise ReplyError("That number is too large. Nothing was scored.")
        # A stored reply has ten characters at most.
        return rounded(number, 4 if abs(number) < 1000 else 2)

    def grade(self, reply: str) -> Grade:
        return Grade(bool(reply) and abs(Fraction(reply) - self.exact) <= Fraction(self.tolerance))
