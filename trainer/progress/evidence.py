"""Which answers show how a user plays today, and whether a miss was a habit or a slip.

The schedule asks again what was missed, so plain counts would be mostly of repeats just after a
correction. docs/progress-reference.md has the rules below in words.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from trainer.blackjack.hands import Move
from trainer.learning.memory import DAYS_TO_KNOW
from trainer.practice.models import Decision, Learner, Tally
from trainer.progress.own_edge import Counts, Evidence
from trainer.skills.registry import SITUATION_NAMED
from trainer.skills.strategy.situations import ChartSituation
from trainer.skills.strategy.skill import STRATEGY, on_chart
from trainer.strategy.edge import Offer

RECENT_ANSWERS = 2000
# A habit is one miss, and then at least one more for every so many answers.
ANSWERS_TO_A_MISS = 8


class Answer(NamedTuple):
    day: date
    offer: Offer
    move: Move


def evidence_of(learner: Learner) -> dict[ChartSituation, Evidence]:
    recent = Decision.objects.released().filter(user=learner.user_id, skill=STRATEGY.name)
    columns = ("situation_key", "day", "offered", "move", "correct", "chart_move")
    rows = list(recent.latest_first().values_list(*columns)[:RECENT_ANSWERS])
    answers = defaultdict(list)
    for key, day, offered, move, correct, right in reversed(rows):
        # Running out of time, or beating the chart, says nothing of what the user would play.
        if move and correct == (move == right) and key in SITUATION_NAMED:
            answers[key].append(Answer(day, _offer(offered), _MOVES[move]))
    evidence = {
        (situation := ChartSituation.parse(key)): weigh(some, situation.move)
        for key, some in answers.items()
    }
    return evidence | _older(
        learner, (each for each in on_chart(learner.memory.seen()) if each not in evidence)
    )


def weigh(answers: Sequence[Answer], right: Move) -> Evidence:
    """What one situation's answers show, given oldest first."""
    moves: dict[Offer, Counter[Move]] = defaultdict(Counter)
    while_known: dict[Offer, Counter[Move]] = defaultdict(Counter)
    since_miss: list[Answer] = []
    misses: list[Move] = []
    known, corrected_on = False, None
    for answer in answers:
        day, offer, move = answer
        if day != corrected_on:
            # A new offer may bring out a wrong belief that the others could not.
            if known and offer in moves:
                while_known[offer][move] += 1
            moves[offer][move] += 1
            since_miss.append(answer)
        if move is not right:
            misses.append(move)
            corrected_on, since_miss = day, []
        elif misses and len({each.day for each in since_miss}) >= DAYS_TO_KNOW:
            # It has been unlearned, so only the answers since then stand.
            misses.clear()
            moves.clear()
            for each in since_miss:
                moves[each.offer][right] += 1
        known = (known and move is right) or _is_known(moves, misses, right)
    return Evidence(dict(moves), known, len(misses) == 1, dict(while_known))


def _is_known(moves: Counts, misses: list[Move], right: Move) -> bool:
    if not any(right in counts for counts in moves.values()):
        return False
    # Three-card hands give no chance to double wrongly, so they do not thin such a habit out.
    chances = (sum(each.values()) for offer, each in moves.items() if not offer.isdisjoint(misses))
    return len(misses) < 2 or (len(misses) - 1) * ANSWERS_TO_A_MISS < sum(chances)


def _older(
    learner: Learner, situations: Iterable[ChartSituation]
) -> dict[ChartSituation, Evidence]:
    """With no recent answer, an open mistake stands and anything else is taken as known."""
    open_mistakes = set(on_chart(learner.memory.open_mistakes()))
    evidence, still_open = {}, []
    for situation in situations:
        if situation in open_mistakes:
            still_open.append(situation.key)
        else:
            evidence[situation] = Evidence({_UNKNOWN_OFFER: {situation.move: 1}}, known=True)
    misses = Tally.objects.filter(user=learner.user_id, correct=False, situation_key__in=still_open)
    missed = set()
    for key, move, count in (
        misses.exclude(move="").order_by("last_at").values_list("situation_key", "move", "count")
    ):
        once = count == 1 and key not in missed
        evidence[ChartSituation.parse(key)] = Evidence(
            {_UNKNOWN_OFFER: {Move(move): 1}}, missed_once=once
        )
        missed.add(key)
    return evidence


_MOVES = {move.value: move for move in Move}
_UNKNOWN_OFFER: Offer = frozenset()


@cache
def _offer(offered: str) -> Offer:
    return frozenset(map(Move, offered.split()))
