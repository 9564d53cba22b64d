"""The page on which hands are played, for a user's own drills and exams and for assigned ones."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from trainer.accounts.visitors import VisitorRequest
from trainer.blackjack.rules import Rules
from trainer.practice.drills import Outcome, Result, enabled_moves, token
from trainer.practice.models import Decision, Drill, Learner
from trainer.ui.htmx import is_htmx

SHOW_TOTAL_COOKIE = "upcard_total"
_NOTICES = {
    Result.STALE: "That hand had already gone, so nothing was scored. This is the current one.",
    Result.ILLEGAL: "That move is not on offer, so nothing was scored.",
}


class Frame(NamedTuple):
    """What differs between the pages that play hands."""

    # The page's address, to which answers are posted too.
    url: str
    title: str
    # Where the title leads. Blank opens the focus picker, and lets the rules be changed.
    title_url: str = ""
    # A line under the question.
    hint: str = ""
    # What the progress bar runs to, for a drill with no length of its own.
    length: int | None = None
    # It extends `practice/stage.html`.
    template: str = "practice/stage.html"
    context: Mapping[str, Any] = {}


def show(request: VisitorRequest, learner: Learner, drill: Drill, frame: Frame) -> HttpResponse:
    """The response to a GET for an open drill."""
    # `respond` sends a browser without a script here, naming the turn just answered.
    last = last_decision(drill) if request.GET.get("after") == token(drill, learner) else None
    return _render(request, learner, drill, frame, last=last, settling="after" in request.GET)


def respond(
    request: VisitorRequest, learner: Learner, drill: Drill, frame: Frame, outcome: Outcome
) -> HttpResponse:
    """The response to a post that left the drill open."""
    if outcome.result is Result.STALE and _names_last_turn(request, drill):
        last = last_decision(drill)
        # A double tap or a retry deserves the response that the first post got. Another move,
        # from a second tab, must not be praised for the one that counted.
        if last is None or last.move in ("", request.POST.get("move")):
            return _render(request, learner, drill, frame, last=last)
    if notice := _NOTICES.get(outcome.result):
        return _render(request, learner, drill, frame, notice=notice)
    if is_htmx(request):
        return _render(request, learner, drill, frame, last=outcome.decision)
    return redirect(f"{frame.url}{'&' if '?' in frame.url else '?'}after={token(drill, learner)}")


def last_decision(drill: Drill) -> Decision | None:
    """The decision of the turn just ended, if it had one."""
    return drill.decisions.filter(turn=drill.turn - 1).first() if drill.pk else None


def _names_last_turn(request: VisitorRequest, drill: Drill) -> bool:
    turn = request.POST.get("turn", "")
    return turn == f"{drill.pk}.{drill.turn - 1}" or (drill.turn == 1 and turn.startswith("new."))


def _render(
    request: VisitorRequest,
    learner: Learner,
    drill: Drill,
    frame: Frame,
    *,
    last: Decision | None = None,
    notice: str = "",
    settling: bool = True,
) -> HttpResponse:
    question, rules = drill.question, Rules.parse(drill.rules)
    is_exam = drill.kind == Drill.Kind.EXAM
    even_money = question.is_even_money(rules)
    offer = "Take even money?" if even_money else "Take insurance?"
    context = {
        "frame": frame,
        "learner": learner,
        "drill": drill,
        "turn": token(drill, learner),
        "question": question,
        "dealer_cards": (question.upcard, None) if rules.peek else (question.upcard,),
        "offered": question.moves(rules),
        "right_move": enabled_moves(drill)[0] if drill.correcting else None,
        "even_money": even_money,
        "ask": offer if question.insurance else "What’s your move?",
        "length": frame.length or drill.length,
        "show_total": drill.correcting
        or (not is_exam and request.visitor.recall(SHOW_TOTAL_COOKIE)),
        "number": drill.answered + (not drill.correcting),
        "settling": settling,
        "notice": "Time ran out on that hand." if last and not last.move else notice,
        # An exam's page never holds a grade.
        "praised": last if last and last.correct and not is_exam else None,
        "seconds_left": _seconds_left(drill),
        **frame.context,
    }
    if is_htmx(request):
        return render(request, "practice/hand.html", context)
    return render(request, frame.template, context)


def _seconds_left(drill: Drill) -> float | None:
    if drill.deadline is None:
        return None
    return max((drill.deadline - timezone.now()).total_seconds(), 0)
