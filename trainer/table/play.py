"""Taking a post at the table: a deal, a move or a fresh start."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import ValidationError

from trainer.blackjack.chips import CHIP
from trainer.blackjack.hands import Move
from trainer.blackjack.round import Action, Round
from trainer.blackjack.rules import Rules
from trainer.blackjack.seats import BetError, Stake, check_stakes
from trainer.blackjack.table import Table
from trainer.charts.warming import warm
from trainer.practice.models import Learner
from trainer.practice.recording import record
from trainer.skills.skill import Grade
from trainer.skills.strategy.skill import StrategyQuestion
from trainer.strategy.edge import house_edge
from trainer.strategy.simulation import chart_player
from trainer.table.coaching import Finding, Remark, remark_on
from trainer.table.forms import BetField
from trainer.table.models import Sitting, shuffler

DEAL, RESTART = "deal", "restart"
_OTHERS_BETS = (25, 10, 5, 50, 15, 100)
_KEPT_BY_RESTART = ("user", "turn", "other_seats", "holds_coaching")


class Post(NamedTuple):
    turn: str
    move: str
    bet: str


class RefusedError(Exception):
    """A post that changes nothing. The message is fit to show to the user."""


class RepeatedError(RefusedError):
    """A double tap or a retry. It deserves the response that the first post got."""


class RefusedBetError(RefusedError):
    pass


def own_seat(seats: Sequence[object]) -> int:
    """The user sits in the middle."""
    return len(seats) // 2


def check(sitting: Sitting, post: Post) -> None:
    """Raise a `RefusedError` unless the post can be taken."""
    if post.turn != str(sitting.turn):
        if (post.turn, post.move) == (str(sitting.turn - 1), sitting.last_move):
            raise RepeatedError
        raise RefusedError("The table had moved on, so nothing was played. This is how it stands.")
    action = sitting.table and sitting.table.action
    if post.move not in (action.moves if action else (DEAL, RESTART)):
        raise RefusedError("That move is not on offer, so nothing was played.")
    if post.move == DEAL:
        _stake(sitting, post)


def prepare(sitting: Sitting, rules: Rules) -> None:
    """Run the engine for the round that a post will play, before the write lock is taken."""
    if sitting.table and sitting.in_round:
        rules = sitting.table.rules
    warm(rules)
    house_edge(rules)


def take(*, learner: Learner, sitting: Sitting, post: Post, rules: Rules, now: datetime) -> None:
    """Call it inside `locked`. `rules` are for a new round: one in progress keeps its own."""
    check(sitting, post)
    if post.move == RESTART:
        _restart(sitting)
    else:
        table = sitting.table
        if table is None or (post.move == DEAL and table.rules != rules):
            table = sitting.table = Table.new(rules, shuffler)
        _play(learner, sitting, table, post, now)
    sitting.turn += 1
    sitting.last_move = post.move
    sitting.save()


def _stake(sitting: Sitting, post: Post) -> Stake:
    try:
        stake = Stake(BetField().clean(post.bet) * CHIP, sitting.chips)
        check_stakes([stake])
    except ValidationError as error:
        raise RefusedBetError(error.messages[0]) from error
    except BetError as error:
        raise RefusedBetError(str(error)) from error
    return stake


def _restart(sitting: Sitting) -> None:
    for field in Sitting._meta.concrete_fields:
        if field.name not in _KEPT_BY_RESTART:
            setattr(sitting, field.name, field.get_default())
    sitting.table = None


def _play(learner: Learner, sitting: Sitting, table: Table, post: Post, now: datetime) -> None:
    if table.round and table.action:
        round, move = table.round, Move(post.move)
        remark = _remark(round, table.action, move)
        record(
            learner=learner,
            question=StrategyQuestion(table.rules, remark.matchup),
            reply=move,
            now=now,
            asked=sitting.asked,
            offered=table.action.moves,
            grade=Grade(correct=True) if remark.finding is Finding.SHORT_OF_CHIPS else None,
        )
        sitting.saved_remarks.append(remark.save())
        sitting.cards_seen = len(round.dealt)
        round.push(move)
    else:
        round = _deal(sitting, table, _stake(sitting, post))

    by_the_chart = chart_player(table.rules)
    while round.action and round.action.seat != own_seat(round.seats):
        round.push(by_the_chart(round.action))
    if round.action is None:
        _add_to_tally(sitting, round)
    sitting.saved_table = table.save()
    sitting.asked = now


def _remark(round: Round, action: Action, move: Move) -> Remark:
    return remark_on(action, move, round.seats[action.seat].hands[action.hand].bet, round.rules)


def _deal(sitting: Sitting, table: Table, stake: Stake) -> Round:
    stakes = [Stake.ample(bet * CHIP) for bet in _OTHERS_BETS[: sitting.other_seats]]
    stakes.insert(own_seat([*stakes, stake]), stake)
    table.deal(stakes)
    sitting.bet, sitting.cards_seen, sitting.saved_remarks = stake.bet, 0, []
    assert table.round
    return table.round


def _add_to_tally(sitting: Sitting, round: Round) -> None:
    mistakes = [remark for remark in map(Remark.load, sitting.saved_remarks) if remark.is_mistake]
    sitting.chips = round.seats[own_seat(round.seats)].chips
    sitting.rounds += 1
    sitting.wagered += sitting.bet
    sitting.expected -= sitting.bet * house_edge(round.rules) / 100
    sitting.mistakes += len(mistakes)
    sitting.mistakes_cost += sum(mistake.cost for mistake in mistakes)
