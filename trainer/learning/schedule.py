"""Which hand comes next. docs/learning.md has the order in words, and the reasons for it."""

from collections.abc import Collection
from datetime import date
from random import Random

import numpy as np
from numpy.typing import NDArray

from trainer.blackjack.rules import Rules
from trainer.learning.memory import Memory, Records, is_due
from trainer.skills.focus import MISTAKES, Focus, syllabus, why_empty
from trainer.skills.skill import Mask, NothingToDeal, Question, Situation, Skill, Syllabus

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
OCCASIONAL_CHANCE = 0.02
# The rest. An empty queue's share goes to the others.
NEW_SHARE = 10
MISSED_SHARE = 6
REVIEW_SHARE = 1
# A queue's next hand is any of its first few, so that the order cannot be learned.
WINDOW = 4


def mistakes_under(memory: Memory, rules: Rules) -> list[Situation]:
    """The open mistakes that these rules can deal."""
    missed = memory.open_mistakes()
    skills = {each.skill for each in missed}
    dealt = {each for skill in skills for each in syllabus(skill, rules, MISTAKES).situations}
    return [each for each in missed if each in dealt]


def next_question(
    memory: Memory,
    rules: Rules,
    focus: Focus,
    today: date,
    rng: Random,
    done: Collection[Situation] = (),
) -> Question:
    """The next hand of a drill. The same memory and seed always give the same one.

    A drill of mistakes leaves out those that are `done`, and so comes to an end.
    """
    if not focus.is_mistakes:
        if reason := why_empty(rules, focus):
            raise NothingToDeal(reason)
        skills = [skill for skill in focus.skills if syllabus(skill, rules, focus).situations]
        skill = rng.choice(skills) if len(skills) > 1 else skills[0]
        return _next_of(skill, memory, rules, focus, today, rng)
    if left := [each for each in mistakes_under(memory, rules) if each not in done]:
        return _next_of(rng.choice(left).skill, memory, rules, focus, today, rng, left)
    if memory.open_mistakes():
        raise NothingToDeal("None of your open mistakes comes up under these rules.")
    raise NothingToDeal("You have no open mistakes to drill.")


def _next_of(
    skill: Skill,
    memory: Memory,
    rules: Rules,
    focus: Focus,
    today: date,
    rng: Random,
    only: Collection[Situation] = (),
) -> Question:
    taught, known = syllabus(skill, rules, focus), memory.of(skill)
    records = known.records(taught.numbers)
    gap = known.answers - records["latest"].astype(np.int64)

    inside = np.ones(len(records), np.bool_)
    if only:
        inside = np.isin(taught.numbers, [each.number for each in only if each.skill is skill])
    # A small focus leaves as many hands between showings as it can.
    rest = min(LEAST_GAP, int(np.count_nonzero(inside)) - 1)
    ready = inside & ((records["latest"] == 0) | (gap >= rest))
    waiting = ready & (records["wrong"] > 0) & (gap <= LAST_MISS_GAP)
    free = ready & ~waiting
    # A crowd's returns would take most hands for as long as the user kept missing them.
    if np.count_nonzero(stubborn := waiting & (records["wrong"] >= STUBBORN)) >= CROWD:
        waiting &= ~stubborn

    # No two misses have the same gap, so taking the oldest keeps every one of them in time.
    if (returning := waiting & (gap >= rng.randint(*MISS_GAPS))).any():
        index = _longest_ago(returning, gap)[0]
    elif (changed := free & taught.first_choice & known.known_otherwise(taught.numbers)).any():
        return skill.deal_first_choice(taught.situations[changed.argmax()], rules, focus, rng)
    elif free.any():
        queue = _longest_ago(_queue(taught, records, gap, free, today, rng), gap)
        index = queue[rng.randrange(min(WINDOW, (len(queue) + 1) // 2))]
    else:
        index = _longest_ago(ready, gap)[0]

    situation = taught.situations[index]
    return skill.deal(situation, rules, focus, rng, memory.last_miss(situation))


def _queue(
    taught: Syllabus, records: Records, gap: NDArray[np.int64], free: Mask, today: date, rng: Random
) -> Mask:
    """The members of the queue that gets this hand: at least one of those that are `free`."""
    new = free & (records["latest"] == 0)
    due = free & is_due(records, today)
    missed = free & records["missed"]
    obvious = taught.obvious & ~missed

    chance = rng.random()
    if chance < OBVIOUS_CHANCE:
        rare = _or_else(obvious & new, obvious & due)
    else:
        is_occasion = chance < OBVIOUS_CHANCE + OCCASIONAL_CHANCE
        rare = free & taught.occasional & (gap >= PRACTICE_GAP) & is_occasion
    if rare.any():
        return rare

    # A wrong answer that is free has outlived its return, as an exam's or a stubborn one may.
    owed = missed & (due | (records["wrong"] > 0))
    rested = missed & (gap // PRACTICE_GAP > records["days_right"])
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
    """The members' indexes, longest unseen first. Those never seen keep the order of teaching."""
    indexes = np.flatnonzero(members)
    return indexes[np.argsort(-gap[indexes], kind="stable")]
