"""The simulator, and its figures as CSV."""

from collections.abc import Callable

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from trainer.accounts.visitors import VisitorRequest
from trainer.blackjack.rules import Rules
from trainer.charts.choice import chosen_rules
from trainer.practice.models import Learner
from trainer.progress.evidence import evidence_of
from trainer.progress.own_edge import own_edge
from trainer.progress.simulator.figures import Figures, signed, simulate
from trainer.progress.simulator.forms import SEEDS, SimulatorForm, Way
from trainer.progress.simulator.own_player import own_player
from trainer.strategy.bankrolls import MOST_ROUNDS, PATHS, PLAYERS
from trainer.strategy.players import ChartPlayer, DealerMimic, NeverBust
from trainer.ui.problems import Problem
from trainer.ui.spreadsheets import Rows, csv_download

_PLAYERS = {Way.CHART: ChartPlayer, Way.DEALER: DealerMimic, Way.NEVER_BUST: NeverBust}


@require_safe
def simulator(request: VisitorRequest) -> HttpResponse:
    rules, form = chosen_rules(request), SimulatorForm.of(request.GET)
    context = {"rules": rules, "form": form, "most_rounds": MOST_ROUNDS}
    if form.is_valid() and (figures := _figures(request, rules, form)):
        low, median, high = figures.percentiles
        chips = {"low": low, "median": median, "high": high, "mean": figures.mean}
        chips["expected"] = figures.expected
        context |= {
            "figures": figures,
            "given": form.cleaned_data,
            "chips": {name: signed(value) for name, value in chips.items()},
            "players": PLAYERS,
            "paths": PATHS,
            "next_seed": form.cleaned_data["seed"] % SEEDS + 1,
        }
    return render(request, "progress/simulator.html", context)


@require_safe
def download(request: VisitorRequest) -> StreamingHttpResponse:
    rules, form = chosen_rules(request), SimulatorForm.of(request.GET)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Problem("That cannot be simulated", f"{form[name].label}: {errors[0]}")
    if not (figures := _figures(request, rules, form)):
        raise Problem("That cannot be simulated", "Your record is too short so far.")
    settings = [("figure", "value"), ("rules", rules.key), *form.cleaned_data.items()]
    parts: dict[str, Callable[[], Rows]] = {
        "figures": lambda: [*settings, *figures.rows()],
        "paths": figures.path_rows,
        "players": figures.player_rows,
    }
    if (part := request.GET.get("part", "figures")) not in parts:
        raise Problem("That download is not known", f"The parts are {', '.join(parts)}.")
    return csv_download(f"simulation {part} {rules}", parts[part]())


def _figures(request: VisitorRequest, rules: Rules, form: SimulatorForm) -> Figures | None:
    """None where the user's own record is asked for, and is too short to go by."""
    given = dict(form.cleaned_data)
    way = Way(given.pop("play"))
    if way is not Way.MINE:
        return simulate(_PLAYERS[way](rules), **given)
    edge = own_edge(rules, evidence_of(Learner.of(request.visitor.user)))
    return None if edge.percent is None else simulate(own_player(rules, edge), **given)
