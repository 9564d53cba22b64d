"""The review of mistakes: all of them by situation, and each one in a situation."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from trainer.accounts.visitors import VisitorRequest
from trainer.charts.choice import chosen_rules
from trainer.practice.models import Learner
from trainer.progress import review
from trainer.progress.review import Order, Status
from trainer.progress.views.options import chosen
from trainer.skills.focus import MISTAKES
from trainer.skills.strategy.dealing import situations
from trainer.skills.strategy.situations import ChartCategory, ChartSituation
from trainer.ui.problems import Problem

SITUATIONS_A_PAGE = 16
MISTAKES_A_PAGE = 10


@require_safe
def mistakes(request: VisitorRequest) -> HttpResponse:
    user, rules = request.visitor.user, chosen_rules(request)
    learner = Learner.of(user)
    order = chosen(request, "sort", Order) or Order.COST
    status = chosen(request, "status", Status) or Status.ALL
    category = chosen(request, "category", ChartCategory)
    groups = review.groups(learner, order=order, status=status, category=category)
    page = Paginator(groups, SITUATIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "rules": rules,
        "answered": learner.answered,
        "open": review.open_mistakes(learner, rules),
        "order": order,
        "orders": Order,
        "status": status,
        "statuses": Status,
        "category": category,
        "categories": list(ChartCategory),
        "is_filtered": status is not Status.ALL or category is not None,
        "times": sum(group.times for group in groups),
        "page": page,
        "groups": review.with_latest(user, page, category),
    }
    return render(request, "progress/mistakes.html", context)


@require_safe
def situation(request: VisitorRequest, key: str) -> HttpResponse:
    try:
        missed = ChartSituation.parse(key)
    except ValueError as error:
        raise Problem("That situation is not known", str(error), status=404) from error
    user, category = request.visitor.user, chosen(request, "category", ChartCategory)
    misses = review.mistakes_in(user, [missed], category)
    page = Paginator(misses, MISTAKES_A_PAGE).get_page(request.GET.get("page"))
    latest, rules = misses.first(), chosen_rules(request)
    context = {
        # Its links lead to a table where it comes up.
        "rules": latest.rules if latest and missed not in situations(rules, MISTAKES) else rules,
        "situation": missed,
        "category": category,
        "is_open": missed in Learner.of(user).memory.open_mistakes(),
        "page": page,
        "latest": latest,
    }
    return render(request, "progress/situation.html", context)
