"""Which answers show how a user plays today, and how much each counts.

The schedule asks again what was missed, so plain counts would be mostly of repeats just after a
correction. docs/progress.md has the rules below in words.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from trainer.blackjack.hands import Move
from trainer.learning.memory import DAYS_TO_KNOW
from trainer.learning.situations import Situation
from trainer.practice.models import Decision, Learner, Tally
from trainer.practice.progress.own_edge import Evidence, Offer

RECENT_ANSWERS = 2000


class Answer(NamedTuple):
    # How many recent answers came before it.
    place: int
    day: date
    offer: Offer
    move: Move


def evidence_of(learner: Learner) -> dict[Situation, Evidence]:
    start = max(learner.answered - RECENT_ANSWERS, 0)
    recent = Decision.objects.released().filter(user=learner.user_id, place__gte=start)
    columns = ("situation_key", "place", "day", "offered", "move", "correct", "chart_move")
    answers = defaultdict(list)
    for key, place, day, offered, move, correct, right in recent.order_by("place").values_list(
        *columns
    ):
        # Running out of time, or beating the chart, says nothing of what the user would play.
        if move and correct == (move == right):
            answers[key].append(Answer(place - start, day, _offer(offered), _MOVES[move]))
    evidence = {
        (situation := Situation.parse(key)): weigh(some, situation.move)
        for key, some in answers.items()
    }
    return evidence | _older(
        learner, (each for each in learner.memory.seen() if each not in evidence)
    )


def weigh(answers: Sequence[Answer], right: Move) -> Evidence:
    """One situation's answers, oldest first, as weighted counts."""
    counted = []
    corrected_on = None
    for answer in answers:
        if answer.day != corrected_on:
            counted.append(answer)
            if answer.move is not right:
                corrected_on = answer.day

    moves: dict[Offer, dict[Move, float]] = {}
    previous = -1
    for place, _, offer, move in _since_unlearned(counted, right):
        # It stands for all the practice since the last one, however soon it was asked again.
        counts = moves.setdefault(offer, {})
        counts[move] = counts.get(move, 0) + place - previous
        previous = place
    return Evidence(moves, missed_once=sum(answer.move is not right for answer in answers) == 1)


def _since_unlearned(answers: list[Answer], right: Move) -> list[Answer]:
    misses = sum(answer.move is not right for answer in answers)
    # A single lapse in something known stays in: it is a sample of the slips still to come.
    if not misses or (misses == 1 and answers[0].move is right):
        return answers
    since = list(takewhile(lambda answer: answer.move is right, reversed(answers)))
    return since[::-1] if len({answer.day for answer in since}) >= DAYS_TO_KNOW else answers


def _older(learner: Learner, situations: Iterable[Situation]) -> dict[Situation, Evidence]:
    """With no recent answer, an open mistake stands and anything else is taken as known."""
    open_mistakes = set(learner.memory.open_mistakes())
    evidence, still_open = {}, []
    for situation in situations:
        if situation in open_mistakes:
            still_open.append(situation.key)
        else:
            evidence[situation] = Evidence({_UNKNOWN_OFFER: {situation.move: 1}})
    misses = Tally.objects.filter(user=learner.user_id, correct=False, situation_key__in=still_open)
    missed = set()
    for key, move, count in (
        misses.exclude(move="").order_by("last_at").values_list("situation_key", "move", "count")
    ):
        once = count == 1 and key not in missed
        evidence[Situation.parse(key)] = Evidence({_UNKNOWN_OFFER: {Move(move): 1}}, once)
        missed.add(key)
    return evidence


_MOVES = {move.value: move for move in Move}
_UNKNOWN_OFFER: Offer = frozenset()


@cache
def _offer(offered: str) -> Offer:
    return frozenset(map(Move, offered.split()))
