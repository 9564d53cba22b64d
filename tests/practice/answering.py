"""Putting chosen answers in a user's history."""

from datetime import UTC, datetime, timedelta

from tests.playing import DEFAULT
from trainer.blackjack.hands import Matchup, Move
from trainer.practice.models import Drill
from trainer.practice.recording import locked, record

NOW = datetime(2026, 3, 31, 12, tzinfo=UTC)


def answer(user, *answers, ago=0, rules=DEFAULT, seconds=2, at=NOW, **drill_fields):
    """Each is such as "Th 6s v Kd: hit". With no move, time ran out."""
    now = at - timedelta(days=ago)
    with locked(user) as learner:
        drill = Drill.objects.create(
            user=user, rules=rules, focus="all", started=now, finished=now, **drill_fields
        )
        for drill.turn, text in enumerate(answers):
            cards, _, move = text.partition(": ")
            drill.dealt, now = now, now + timedelta(seconds=seconds)
            record(
                learner=learner,
                drill=drill,
                question=Matchup.parse(cards),
                move=Move(move) if move else None,
                now=now,
            )
    return drill
