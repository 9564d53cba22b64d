"""A user's decisions as rows for a spreadsheet. docs/progress.md describes the columns."""

from collections.abc import Iterator, Sequence

from trainer.accounts.models import User
from trainer.blackjack.cards import format_cards
from trainer.practice.models import Decision
from trainer.skills.strategy.situations import ChartCategory
from trainer.ui.spreadsheets import Cell

COLUMNS = (
    *("time", "mode", "rules", "cards", "upcard", "hands", "situation", "categories"),
    *("offered", "move", "chart_move", "result", "cost", "seconds"),
)
# Each batch is a query of its own, so that a slow download holds no read open.
_BATCH = 2000


def decision_rows(user: User | None) -> Iterator[Sequence[Cell]]:
    yield COLUMNS
    if user is None:
        return
    decisions = Decision.objects.released().filter(user=user).select_related("drill")
    decisions = decisions.defer("drill__plan", "drill__marks", "drill__focus").order_by("place")
    after: int | None = -1
    while batch := list(decisions.filter(place__gt=after)[:_BATCH]):
        yield from (_row(decision, user) for decision in batch)
        after = batch[-1].place


def _row(decision: Decision, user: User) -> Sequence[Cell]:
    question = decision.question
    return (
        decision.at.astimezone(user.zone).isoformat(timespec="seconds"),
        decision.drill.kind,
        decision.rules,
        format_cards(question.cards),
        str(question.upcard),
        question.hands,
        decision.situation_key,
        " ".join(ChartCategory.unpack(decision.categories)),
        decision.offered,
        decision.move,
        decision.chart_move,
        _result(decision),
        round(decision.cost, 6),
        None if decision.milliseconds is None else decision.milliseconds / 1000,
    )


def _result(decision: Decision) -> str:
    if decision.correct:
        return "correct off chart" if decision.is_off_chart else "correct"
    return "mistake" if decision.move else "out of time"
