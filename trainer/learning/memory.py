"""What one user knows: a fold of their decisions, stored as one line of text."""

from base64 import b64decode, b64encode
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from typing import Self

import fsrs
import numpy as np
from numpy.typing import NDArray

from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import Rules
from trainer.skills.focus import EVERYTHING
from trainer.skills.strategy.catalogue import Form
from trainer.skills.strategy.dealing import Likeness
from trainer.skills.strategy.situations import CELL_MOVES, NUMBERS, SITUATIONS, ChartSituation
from trainer.skills.strategy.syllabus import Mask, syllabus

VERSION = "1"
# One situation's record. docs/learning.md describes each field; a change needs a new VERSION.
TRACE = np.dtype(
    [
        ("number", "<u2"),
        ("turn", "<u4"),
        ("day", "<u2"),
        ("due", "<u2"),
        ("stability", "<f2"),
        ("difficulty", "<f2"),
        ("days_right", "u1"),
        ("missed", "?"),
        ("wrong", "u1"),
        ("first_choice", "?"),
        ("likeness", "u1", 3),
    ]
)

Traces = NDArray[np.void]

# A situation once missed is known when it has been right on this many later days.
DAYS_TO_KNOW = 3

_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)
_LAST_DAY = np.iinfo(np.uint16).max
# FSRS spaces the days and nothing else: the order within a day is the schedule's own job.
_FSRS = fsrs.Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)
_UNSEEN = np.zeros(1, TRACE)


class Mastery(StrEnum):
    UNSEEN = "unseen"
    # An open mistake: not yet answered right on a later day.
    MISSED = "missed"
    # Due for review, or missed and since right on too few days.
    LEARNING = "learning"
    KNOWN = "known"


def _day_number(day: date) -> int:
    return min(max((day - _EPOCH.date()).days, 0), _LAST_DAY)


def is_open(traces: Traces) -> Mask:
    mistakes: Mask = traces["missed"] & (traces["days_right"] == 0)
    return mistakes


def is_due(traces: Traces, today: date) -> Mask:
    return (traces["turn"] > 0) & (traces["due"] <= _day_number(today))


class Memory:
    def __init__(self, packed: bytes = b"") -> None:
        # Row 0 stays blank and stands for every unseen situation, so look-ups need no branch.
        self._traces = np.frombuffer(bytearray(TRACE.itemsize) + packed, TRACE)
        self._rows = np.zeros(len(SITUATIONS), np.intp)
        self._rows[self._traces["number"][1:]] = np.arange(1, len(self._traces))
        # How many decisions have been recorded.
        self.turn = int(self._traces["turn"].max())

    @classmethod
    def loads(cls, text: str) -> Self:
        if not text:
            return cls()
        version, _, packed = text.partition(":")
        if version != VERSION:
            raise ValueError(f"This release cannot read a memory in format {version[:10]!r}.")
        return cls(b64decode(packed))

    def dumps(self) -> str:
        packed = self._traces.tobytes()[TRACE.itemsize :]
        return f"{VERSION}:{b64encode(packed).decode()}" if packed else ""

    def record(
        self,
        situation: ChartSituation,
        *,
        correct: bool,
        day: date,
        question: Matchup,
        rules: Rules,
    ) -> None:
        """Fold in one decision, made on the user's local `day`."""
        number, today = NUMBERS[situation], _day_number(day)
        new = not self._rows[number]
        if new:
            self._rows[number] = len(self._traces)
            self._traces = np.frombuffer(
                bytearray(self._traces.tobytes() + _UNSEEN.tobytes()), TRACE
            )
        trace = self._traces[self._rows[number]]
        self.turn += 1
        trace["number"], trace["turn"] = number, self.turn
        trace["wrong"] = 0 if correct else min(int(trace["wrong"]) + 1, 255)

        # Only a day's first answer shows what lasted. A day earlier than the latest counts as it.
        if new or today > trace["day"]:
            _review(trace, today, correct=correct, new=new)
        if not correct:
            trace["missed"], trace["days_right"] = True, 0
            trace["due"] = min(int(trace["day"]) + 1, _LAST_DAY)
            trace["likeness"] = Likeness.of(question, rules)
        if len(question.cards) == 2 and question.hands == 1 and not question.insurance:
            # With every move on offer, this is what the cell says first under these rules.
            first = number - number % len(CELL_MOVES)
            self._traces["first_choice"][self._rows[first : first + len(CELL_MOVES)]] = False
            trace["first_choice"] = True

    def traces(self, numbers: NDArray[np.intp]) -> Traces:
        """A copy of these situations' records. An unseen one is all zeros."""
        return self._traces.take(self._rows[numbers])

    def known_otherwise(self, numbers: NDArray[np.intp]) -> Mask:
        """For each situation, whether its cell last had another first choice for this user."""
        latest = self._traces["number"][self._traces["first_choice"]]
        of_cell = np.full(len(SITUATIONS) // len(CELL_MOVES) + 1, -1)
        of_cell[latest // len(CELL_MOVES)] = latest
        known = of_cell[numbers // len(CELL_MOVES)]
        result: Mask = (known >= 0) & (known != numbers)
        return result

    def last_miss(self, situation: ChartSituation) -> Likeness | None:
        """The hand that was missed, while the situation is an open mistake."""
        trace = self._trace(situation)
        if not is_open(trace):
            return None
        form, values, cards = trace["likeness"][0].tolist()
        return Likeness(Form(form), values, cards)

    def mastery(self, situation: ChartSituation, today: date) -> Mastery:
        trace = self._trace(situation)
        if not trace["turn"]:
            return Mastery.UNSEEN
        if is_open(trace):
            return Mastery.MISSED
        if is_due(trace, today) or (trace["missed"] and trace["days_right"] < DAYS_TO_KNOW):
            return Mastery.LEARNING
        return Mastery.KNOWN

    def seen(self) -> list[ChartSituation]:
        return _named(self._traces[1:])

    def open_mistakes(self) -> list[ChartSituation]:
        """Under any rules. Each was missed, and has not been right on a later day."""
        return _named(self._traces[is_open(self._traces)])

    def due(self, rules: Rules, today: date) -> int:
        """How many reviews a drill of everything owes. Obvious hands count only once missed."""
        course = syllabus(rules, EVERYTHING)
        traces = self.traces(course.numbers)
        return int(np.count_nonzero(is_due(traces, today) & (traces["missed"] | ~course.obvious)))

    def _trace(self, situation: ChartSituation) -> Traces:
        row = self._rows[NUMBERS[situation]]
        return self._traces[row : row + 1]


def _named(traces: Traces) -> list[ChartSituation]:
    return [SITUATIONS[number] for number in sorted(traces["number"].tolist())]


def _review(trace: np.void, today: int, *, correct: bool, new: bool) -> None:
    midnight = _EPOCH + timedelta(days=today)
    card = fsrs.Card(card_id=0, due=midnight)
    if not new:
        card.state, card.step = fsrs.State.Review, None
        card.stability, card.difficulty = float(trace["stability"]), float(trace["difficulty"])
        card.last_review = _EPOCH + timedelta(days=int(trace["day"]))
    # Right at first sight means known already, and Easy moves it out of the way.
    right = fsrs.Rating.Easy if new else fsrs.Rating.Good
    card, _ = _FSRS.review_card(card, right if correct else fsrs.Rating.Again, midnight)
    assert card.stability is not None
    assert card.difficulty is not None
    trace["stability"], trace["difficulty"] = min(card.stability, 36500), card.difficulty
    trace["day"], trace["due"] = today, _day_number(card.due.date())
    if correct:
        trace["days_right"] = min(int(trace["days_right"]) + 1, 255)
