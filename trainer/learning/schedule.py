"""Which hand comes next. docs/learning.md gives the reasons and the measurements' method."""

from datetime import date
from random import Random

import numpy as np
from numpy.typing import NDArray

from trainer.blackjack.hands import Question
from trainer.blackjack.rules import Rules
from trainer.learning.catalogue import Form
from trainer.learning.dealing import NothingToDeal, deal, why_empty
from trainer.learning.focus import Focus
from trainer.learning.memory import Memory, day_number, is_open, is_shaky
from trainer.learning.syllabus import Syllabus, syllabus

__all__ = ["NothingToDeal", "next_question"]

Mask = NDArray[np.bool_]

# Gaps count the other hands between two showings of a situation.
LEAST_GAP = 2
MISS_GAPS = (3, 8)
LAST_MISS_GAP = 12
SHAKY_GAP = 25

# The shares of the hands that no miss or change of rules has claimed. An empty queue's share
# goes to the others.
NEW_SHARE = 5
SHAKY_SHARE = 5
DUE_SHARE = 1
OBVIOUS_CHANCE = 0.06
# A queue's next hand is any of its first few, so that the order cannot be learned.
WINDOW = 4


def next_question(memory: Memory, rules: Rules, focus: Focus, today: date, rng: Random) -> Question:
    """The next hand of a drill. The same memory and seed always give the same one."""
    if reason := why_empty(rules, focus):
        raise NothingToDeal(reason)
    course = syllabus(rules, focus)
    traces = memory.traces(course.numbers)
    gap = memory.turn - traces["turn"].astype(np.int64)

    inside = is_open(traces) if focus.is_mistakes else np.ones(len(traces), np.bool_)
    if not inside.any():
        raise NothingToDeal(_why_no_mistakes(memory))
    # A small focus leaves as many hands between showings as it can.
    rest = min(LEAST_GAP, int(np.count_nonzero(inside)) - 1)
    ready = inside & ((traces["turn"] == 0) | (gap >= rest))
    waiting = ready & traces["wrong"] & (gap <= LAST_MISS_GAP)
    free = ready & ~waiting

    # No two misses have the same gap, so taking the oldest keeps every one of them in time.
    if len(returning := _longest_ago(waiting & (gap >= rng.randint(*MISS_GAPS)), gap)):
        place = returning[0]
    elif (changed := free & course.first_two & memory.known_otherwise(course.numbers)).any():
        # Only the first two cards are sure to offer the move that changed.
        return deal(course.situations[changed.argmax()], rules, focus, rng, form=Form.FIRST_TWO)
    else:
        members = _queue(course, traces, gap, free if free.any() else ready, day_number(today), rng)
        queue = _longest_ago(members, gap)
        place = queue[rng.randrange(min(WINDOW, (len(queue) + 1) // 2))]

    situation = course.situations[place]
    # The form of a miss may be what misled, as when soft 17 is three cards, so it is kept.
    miss = memory.last_miss(situation)
    return deal(situation, rules, focus, rng, form=miss.form if miss else None, unlike=miss)


def _queue(
    course: Syllabus,
    traces: NDArray[np.void],
    gap: NDArray[np.int64],
    free: Mask,
    today: int,
    rng: Random,
) -> Mask:
    """The members of the queue that gets this hand. There is always one, if any is free."""
    new: Mask = free & (traces["turn"] == 0)
    due: Mask = free & ~new & (traces["due"] <= today)
    shaky = free & is_shaky(traces) & (due | (gap >= SHAKY_GAP))
    obvious: Mask = free & course.obvious & ~traces["missed"]
    telling: Mask = free & ~obvious

    if rng.random() < OBVIOUS_CHANCE and obvious.any():
        return obvious
    queues = [(NEW_SHARE, new & telling), (SHAKY_SHARE, shaky), (DUE_SHARE, due & telling & ~shaky)]
    queues = [(share, members) for share, members in queues if members.any()]
    if not queues:
        return telling if telling.any() else free
    [(_, members)] = rng.choices(queues, [share for share, _ in queues])
    return members


def _longest_ago(members: Mask, gap: NDArray[np.int64]) -> NDArray[np.intp]:
    """The members' places, longest unseen first. Those never seen keep the order of teaching."""
    places = np.flatnonzero(members)
    return places[np.argsort(-gap[places], kind="stable")]


def _why_no_mistakes(memory: Memory) -> str:
    if memory.open_mistakes():
        return "None of your open mistakes comes up under these rules."
    return "You have no open mistakes to drill."
