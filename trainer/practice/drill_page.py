"""The page on which hands are played, for a user's own drills and exams and for assigned ones."""

from abc import ABC, abstractmethod
from datetime import datetime
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from trainer.accounts.visitors import VisitorRequest
from trainer.charts.lookups import load_rules
from trainer.practice import drills
from trainer.practice.drills import Activity, Post, Result, StaleError, token
from trainer.practice.models import Decision, Drill, Learner
from trainer.practice.timing import arrival, clock_of, fair_arrival
from trainer.skills.focus import Focus, why_empty
from trainer.skills.skill import ReplyError
from trainer.ui.htmx import is_htmx

SHOW_TOTAL_COOKIE = "upcard_total"
TOO_SLOW = "Time ran out on that hand: the connection held your answer up for too long."


class DrillPage(Activity, ABC):
    """A view makes one and returns its `respond()`. Templates know it as `page`."""

    # It extends `practice/playing.html`.
    template = "practice/playing.html"
    title = ""
    # Where the title leads. Blank opens the focus picker, and lets the rules be changed.
    title_url = ""

    def __init__(self, request: VisitorRequest, drill: Drill) -> None:
        super().__init__(drill)
        self.request = request
        # The page's address, to which answers are posted too.
        self.url = request.path

    @abstractmethod
    def ended(self, drill: Drill) -> HttpResponse:
        """The response once the drill is over."""

    def context(self, learner: Learner, drill: Drill) -> dict[str, Any]:
        """Additions and changes, such as a `hint` under the question or the bar's `length`."""
        return {}

    def respond(self) -> HttpResponse:
        request, now = self.request, timezone.now()
        arrival(request)
        # The engine runs here, and not under the write lock.
        why_empty(load_rules(self.drill.rules), Focus.parse(self.drill.focus))
        if request.method != "POST":
            learner = Learner.of(request.visitor.user)
            return self._show(learner, self.load(learner, now))

        with fair_arrival(request) as arrived:
            turn, move, answer, show = (request.POST.get(name, "") for name in Post._fields[:4])
            shown = _seconds(request.POST.get("shown", ""))
            return self._take(Post(turn, move, answer, show, shown, arrived), now)

    def _take(self, post: Post, now: datetime) -> HttpResponse:
        request = self.request
        if request.visitor.user is None:
            # Only an answer that counts makes a guest.
            learner = Learner.of(None)
            drill = self.load(learner, now)
            try:
                drills.reply_in(post, learner, drill, now)
            except ReplyError as refusal:
                return self._after(post, Result(learner, drill, refusal=refusal))
        result = drills.answer(user=request.visitor.keep(), activity=self, post=post, now=now)
        return self._after(post, result)

    def _show(self, learner: Learner, drill: Drill) -> HttpResponse:
        if drill.finished:
            return self.ended(drill)
        # A browser without a script comes here after each post, naming the turn that follows.
        after = self.request.GET.get("after")
        last = last_decision(drill) if after == token(drill, learner) else None
        return self._render(learner, drill, last=last, settling=after is not None)

    def _after(self, post: Post, result: Result) -> HttpResponse:
        learner, drill, decision, refusal = result
        if drill.finished:
            return self.ended(drill)
        if isinstance(refusal, StaleError):
            return self.stale(post, result)
        if refusal:
            return self._render(learner, drill, notice=str(refusal), typed=post.answer[:20])
        if is_htmx(self.request):
            was_slow = decision and not decision.move and post.move and post.shown is not None
            return self._render(learner, drill, last=decision, notice=TOO_SLOW if was_slow else "")
        return redirect(f"{self.url}{'&' if '?' in self.url else '?'}after={token(drill, learner)}")

    def stale(self, post: Post, result: Result) -> HttpResponse:
        """A double tap or a retry gets what the first post got. A second tab is told the truth."""
        learner, drill, _, refusal = result
        turn = _turn_named(post, drill)
        first = None if turn is None else drill.decisions.filter(turn=turn).first()
        is_repeat = first is None or first.move in ("", post.move, post.answer.strip())
        if is_repeat and turn == drill.turn - 1:
            return self._render(learner, drill, last=first)
        notice = "That hand had been answered already, and the first answer is the one that counts."
        return self._render(learner, drill, notice=notice if first else str(refusal))

    def _render(
        self,
        learner: Learner,
        drill: Drill,
        *,
        last: Decision | None = None,
        notice: str = "",
        settling: bool = True,
        typed: str = "",
    ) -> HttpResponse:
        question, is_exam = drill.question, bool(drill.as_exam)
        context = {
            "page": self,
            "drill": drill,
            "turn": token(drill, learner),
            "question": question,
            "explanation": question.explain(drill.correcting)
            if question and drill.correcting
            else None,
            "is_correcting": bool(question and drill.correcting),
            "enabled": drills.enabled_moves(drill),
            "may_show": drills.may_show(drill),
            "length": drill.length,
            "show_total": drill.correcting
            or (not is_exam and Focus.parse(drill.focus).lesson)
            or (not is_exam and self.request.visitor.recall(SHOW_TOTAL_COOKIE)),
            "number": drill.answered + (drill.correcting in ("", question and question.answer)),
            "settling": settling,
            "typed": typed,
            "notice": notice or ("Time ran out on that hand." if last and not last.move else ""),
            # An exam's page never holds a grade.
            "praised": last if last and last.correct and not is_exam else None,
            "clock": clock_of(self.request, drill, token(drill, learner)),
            **self.context(learner, drill),
        }
        template = "practice/hand.html" if is_htmx(self.request) else self.template
        return render(self.request, template, context)


def last_decision(drill: Drill) -> Decision | None:
    """The decision of the turn just ended, if it had one."""
    return drill.decisions.filter(turn=drill.turn - 1).first() if drill.pk else None


def _turn_named(post: Post, drill: Drill) -> int | None:
    """Which of this drill's past turns the post was for, if any."""
    number, _, turn = post.turn.partition(".")
    if number == "new" and drill.pk:
        first = drill.decisions.filter(turn=0).values_list("cards", flat=True)
        return 0 if turn.partition(".")[2] in first else None
    is_ours = number == str(drill.pk) and turn.isascii() and turn.isdigit() and len(turn) < 10
    return int(turn) if is_ours else None


def _seconds(milliseconds: str) -> float | None:
    is_number = milliseconds.isascii() and milliseconds.isdigit() and len(milliseconds) < 10
    return int(milliseconds) / 1000 if is_number else None
