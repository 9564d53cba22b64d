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
from trainer.practice.mistakes import open_mistakes
from trainer.practice.models import Learner
from trainer.progress import accuracy, own_edge, review
from trainer.progress.accuracy import Count, Period, Selection
from trainer.progress.evidence import RECENT_ANSWERS, evidence_of
from trainer.progress.export import decision_rows
from trainer.progress.mastery import heat_map
from trainer.progress.plots import plots
from trainer.progress.trend import trend
from trainer.progress.views.options import chosen
from trainer.skills.focus import MISTAKES, syllabus
from trainer.skills.registry import MAIN_SKILL, SKILLS
from trainer.skills.strategy.situations import CELL_MOVES, ChartSituation
from trainer.skills.strategy.skill import STRATEGY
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
        skill=chosen(request, "skill", SKILLS) or MAIN_SKILL,
    )
    counts, scores = accuracy.DailyCounts(user), accuracy.scores(selection)
    all_days = counts.by_day(MAIN_SKILL)
    days = counts.by_day(selection.skill, selection.since, selection.rules)
    over_time = trend(selection, days)
    edge = own_edge.own_edge(rules, evidence_of(learner))
    context = {
        "rules": rules,
        "selection": selection,
        "periods": Period,
        "rules_played": counts.rules_played,
        "has_answers": bool(learner.answered),
        "skills": list(dict.fromkeys(score.category.skill for score in scores)),
        "overall": Count.sum(all_days.values()),
        "today": counts.days[today],
        "days_in_a_row": accuracy.days_in_a_row(counts.days, today),
        "due": learner.memory.due(rules, today),
        "open": open_mistakes(learner, rules),
        "selected": Count.sum(days.values()),
        "scores": scores,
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
        asked = Cell.parse(key)
    except ValueError as error:
        raise Problem("That cell is not known", str(error), status=404) from error
    user, rules = request.visitor.user, chosen_rules(request)
    memory, today, chart = Learner.of(user).memory, _today(user), chart_for(rules)
    play, dealt = chart.play(*asked), set(syllabus(STRATEGY, rules, MISTAKES).situations)
    moves = sorted(CELL_MOVES, key=lambda move: move is not play.move)
    scores = review.scores_in(
        user, [STRATEGY.situation_of(ChartSituation(*asked, move)) for move in moves]
    )
    answered = [situation for situation, (_, total) in scores.items() if total]
    context = {
        "rules": rules,
        "cell": asked,
        "play": play,
        "rule": rule_of_thumb(asked.row, chart),
        "days_to_know": DAYS_TO_KNOW,
        "focus": asked.key,
        "situations": [
            (each, memory.mastery(each, today), right, total, each in dealt)
            for each, (right, total) in scores.items()
            if total or each.answer == play.move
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
