"""The progress page, the history of one cell, and the download."""

from datetime import date

from django.core.paginator import Paginator
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from trainer.accounts.models import User
from trainer.accounts.visitors import VisitorRequest
from trainer.charts.choice import chosen_rules
from trainer.learning.memory import DAYS_TO_KNOW
from trainer.practice.models import Learner
from trainer.progress import accuracy, own_edge, review
from trainer.progress.accuracy import Count, Period, Selection
from trainer.progress.evidence import RECENT_ANSWERS, evidence_of
from trainer.progress.export import decision_rows
from trainer.progress.mastery import heat_map
from trainer.progress.plots import plots
from trainer.progress.trend import trend
from trainer.progress.views.options import chosen
from trainer.skills.focus import MISTAKES, Focus
from trainer.skills.strategy.dealing import situations
from trainer.skills.strategy.situations import CELL_MOVES, ChartSituation
from trainer.strategy.advice import rule_of_thumb
from trainer.strategy.cells import Cell
from trainer.strategy.chart import chart_for
from trainer.ui.problems import Problem
from trainer.ui.spreadsheets import csv_download

LEAKS_NAMED = 5
ANSWERS_A_PAGE = 12


@require_safe
def progress(request: VisitorRequest) -> HttpResponse:
    user, rules = request.visitor.user, chosen_rules(request)
    learner, today = Learner.of(user), _today(user)
    selection = Selection(
        user,
        today,
        period=chosen(request, "period", Period) or Period.ALL,
        rules=rules if request.GET.get("rules") else None,
    )
    diary = accuracy.Diary(user)
    all_days, days = diary.by_day(), diary.by_day(selection.since, selection.rules)
    over_time = trend(selection, days)
    edge = own_edge.own_edge(rules, evidence_of(learner))
    context = {
        "rules": rules,
        "selection": selection,
        "periods": Period,
        "rules_played": diary.rules_played,
        "overall": Count.sum(all_days.values()),
        "today": all_days.get(today),
        "days_in_a_row": accuracy.days_in_a_row(all_days, today),
        "due": learner.memory.due(rules, today),
        "open": review.open_mistakes(learner, rules),
        "selected": Count.sum(days.values()),
        "scores": accuracy.scores(selection),
        "trend": over_time,
        "plots": plots(over_time.points),
        "edge": edge,
        "leaks": edge.leaks[:LEAKS_NAMED],
        "coverage": int(round(100 * edge.coverage, 6)),
        "least_coverage": round(100 * own_edge.LEAST_COVERAGE),
        "most_for_one_miss": own_edge.MOST_FOR_ONE_MISS,
        "days_to_know": DAYS_TO_KNOW,
        "recent_answers": RECENT_ANSWERS,
        "heat_map": heat_map(learner.memory, rules, today),
    }
    return render(request, "progress/progress.html", context)


@require_safe
def cell(request: VisitorRequest, key: str) -> HttpResponse:
    try:
        place = Cell.parse(key)
    except ValueError as error:
        raise Problem("That cell is not known", str(error), status=404) from error
    user, rules = request.visitor.user, chosen_rules(request)
    memory, today, chart = Learner.of(user).memory, _today(user), chart_for(rules)
    play, dealt = chart.play(*place), set(situations(rules, MISTAKES))
    moves = sorted(CELL_MOVES, key=lambda move: move is not play.move)
    scores = review.scores_in(user, [ChartSituation(*place, move) for move in moves])
    answered = [situation for situation, (_, total) in scores.items() if total]
    context = {
        "rules": rules,
        "cell": place,
        "play": play,
        "rule": rule_of_thumb(place.row, chart),
        "days_to_know": DAYS_TO_KNOW,
        "focus": Focus.of_cells([place]),
        "situations": [
            (each, memory.mastery(each, today), right, total, each in dealt)
            for each, (right, total) in scores.items()
            if total or each.move is play.move
        ],
        "page": Paginator(review.answers_in(user, answered), ANSWERS_A_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "progress/cell.html", context)


@require_safe
def download(request: VisitorRequest) -> StreamingHttpResponse:
    return csv_download("upcard-decisions", decision_rows(request.visitor.user))


def _today(user: User | None) -> date:
    return user.day_of(timezone.now()) if user else timezone.now().date()
