"""Which hand comes next. docs/learning.md has the order in words, and the reasons for it."""

from datetime import date
from random import Random

import numpy as np
from numpy.typing import NDArray

from trainer.blackjack.hands import Matchup
from trainer.blackjack.rules import Rules
from trainer.learning.memory import Memory, Traces, is_due, is_open
from trainer.skills.focus import Focus
from trainer.skills.strategy.catalogue import Form
from trainer.skills.strategy.dealing import NothingToDeal, deal, why_empty
from trainer.skills.strategy.syllabus import Mask, Syllabus, syllabus

__all__ = ["NothingToDeal", "next_question"]

# A gap is the number of other hands since a situation was last answered.
LEAST_GAP = 2
MISS_GAPS = (5, 10)
LAST_MISS_GAP = 12
# A situation missed this many times running is stubborn, and this many of those are a crowd.
STUBBORN = 3
CROWD = 5
# A situation once missed gets extra practice at this gap, times one more than its days right.
PRACTICE_GAP = 20

# The shares of the hands that no miss or change of rules has claimed.
OBVIOUS_CHANCE = 0.07
INSURANCE_CHANCE = 0.02
# The rest. An empty queue's share goes to the others.
NEW_SHARE = 10
MISSED_SHARE = 6
REVIEW_SHARE = 1
# A queue's next hand is any of its first few, so that the order cannot be learned.
WINDOW = 4


def next_question(memory: Memory, rules: Rules, focus: Focus, today: date, rng: Random) -> Matchup:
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
    waiting = ready & (traces["wrong"] > 0) & (gap <= LAST_MISS_GAP)
    free = ready & ~waiting
    # A crowd's returns would take most hands for as long as the user kept missing them.
    if np.count_nonzero(stubborn := waiting & (traces["wrong"] >= STUBBORN)) >= CROWD:
        waiting &= ~stubborn

    # No two misses have the same gap, so taking the oldest keeps every one of them in time.
    if (returning := waiting & (gap >= rng.randint(*MISS_GAPS))).any():
        place = _longest_ago(returning, gap)[0]
    elif (changed := free & course.first_two & memory.known_otherwise(course.numbers)).any():
        # Only the first two cards are sure to offer the move that changed.
        return deal(course.situations[changed.argmax()], rules, focus, rng, form=Form.FIRST_TWO)
    elif free.any():
        queue = _longest_ago(_queue(course, traces, gap, free, today, rng), gap)
        place = queue[rng.randrange(min(WINDOW, (len(queue) + 1) // 2))]
    else:
        place = _longest_ago(ready, gap)[0]

    situation = course.situations[place]
    # The form of a miss may be what misled, as when soft 17 is three cards, so it is kept.
    miss = memory.last_miss(situation)
    return deal(situation, rules, focus, rng, form=miss.form if miss else None, unlike=miss)


def _queue(
    course: Syllabus, traces: Traces, gap: NDArray[np.int64], free: Mask, today: date, rng: Random
) -> Mask:
    """The members of the queue that gets this hand: at least one of those that are `free`."""
    new = free & (traces["turn"] == 0)
    due = free & is_due(traces, today)
    missed = free & traces["missed"]
    obvious = course.obvious & ~missed

    chance = rng.random()
    if chance < OBVIOUS_CHANCE:
        rare = _or_else(obvious & new, obvious & due)
    else:
        turn_of_insurance = chance < OBVIOUS_CHANCE + INSURANCE_CHANCE
        rare = free & course.insurance & (gap >= PRACTICE_GAP) & turn_of_insurance
    if rare.any():
        return rare

    # A wrong answer that is free has outlived its return, as an exam's or a stubborn one may.
    owed = missed & (due | (traces["wrong"] > 0))
    rested = missed & (gap // PRACTICE_GAP > traces["days_right"])
    queues = [
        (NEW_SHARE, new & ~obvious),
        (MISSED_SHARE, _or_else(owed, rested)),
        (REVIEW_SHARE, due & ~missed & ~obvious),
    ]
    if queues := [(share, members) for share, members in queues if members.any()]:
        [(_, members)] = rng.choices(queues, [share for share, _ in queues])
        return members
    return _or_else(free & ~obvious, free)


def _or_else(members: Mask, others: Mask) -> Mask:
    return members if members.any() else others


def _longest_ago(members: Mask, gap: NDArray[np.int64]) -> NDArray[np.intp]:
    """The members' places, longest unseen first. Those never seen keep the order of teaching."""
    places = np.flatnonzero(members)
    return places[np.argsort(-gap[places], kind="stable")]


def _why_no_mistakes(memory: Memory) -> str:
    if memory.open_mistakes():
        return "None of your open mistakes comes up under these rules."
    return "You have no open mistakes to drill."
