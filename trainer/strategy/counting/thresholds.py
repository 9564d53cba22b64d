"""Finding the true count at which each answer changes, from the odds of a few mean shoes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from trainer.blackjack.cards import ACE, VALUES
from trainer.blackjack.hands import Move, legal_moves
from trainer.strategy.chart import TWO_CARD_HANDS, Chart
from trainer.strategy.chart_play import HANDS_ON, chance_of_deal, drawn_hands, list_openings
from trainer.strategy.counting.indices import ASKED, INSURANCE, LIMIT, OPEN_AT, Spot, Threshold
from trainer.strategy.counting.ramp import USUAL_RAMP
from trainer.strategy.counting.shoes import (
    IN_VIEW,
    USUAL_PENETRATION,
    decks_after,
    likelihood,
    starts,
    through_nodes,
)
from trainer.strategy.odds import (
    SURRENDER_REFUND,
    UNSPLIT_MOVES,
    Odds,
    goes_on,
    insurance_value,
    odds_for,
    worth,
)
from trainer.strategy.positions import CARDS, HANDS, Floats, number_of
from trainer.strategy.rows import row_of
from trainer.strategy.splits import split_limit

_MOVES = tuple(Move)
# The middle of each whole true count, so that a change of sign between two names an index.
_COUNTS = np.arange(-15, 15) + 0.5
# Rarer hands, in times a round, are left out.
_RARE = 1e-8


class _Case(NamedTuple):
    """One hand on which a spot's question is asked."""

    spot: Spot
    hand: int
    # How many times a round, if the dealer never peeked.
    times: float
    # The moves that a no leaves.
    others: tuple[Move, ...]


def find_thresholds(chart: Chart, by_node: Sequence[Odds]) -> dict[Spot, Threshold | None]:
    decks, cases = chart.rules.decks, list(_cases(chart))
    spots = {spot: number for number, spot in enumerate(dict.fromkeys(c.spot for c in cases))}
    hands = np.array([case.hand for case in cases])
    upcards = np.array([case.spot[1] - 1 for case in cases])
    asked = np.array([_MOVES.index(case.spot[2]) for case in cases])
    others = np.array([[move in case.others for move in _MOVES] for case in cases])

    worths = np.array([_worths(odds)[hands, upcards] for odds in by_node])  # (node, case, move)
    yes = worths[:, np.arange(len(cases)), asked]
    gains = yes - np.where(others, worths, -np.inf).max(axis=-1)

    # The player's count takes in their own cards and the upcard. The shoe's came before those.
    in_view, counts = IN_VIEW[hands, upcards], _COUNTS[:, None]
    before = (counts * decks_after(decks, hands) - in_view) / decks  # (count, case)
    times = np.array([case.times for case in cases]) * likelihood(in_view, before)
    by_spot = np.zeros((len(spots), len(_COUNTS)))
    np.add.at(by_spot, [spots[c.spot] for c in cases], (times * through_nodes(gains, before)).T)

    units = _units_bet(decks)
    return {
        spot: _threshold(by_spot[number] * units, _chart_says_yes(chart, spot))
        for spot, number in spots.items()
    }


def _threshold(gains: Floats, chart_says_yes: bool) -> Threshold | None:
    """`gains` are those of a yes at each of `_COUNTS`, in units a round."""
    changes = np.flatnonzero(np.diff(gains > 0)) + 1
    at = np.floor(_COUNTS[changes]).astype(int)
    if not len(at) or abs(at).min() > LIMIT:
        return None
    nearest = abs(at).argmin()
    rising = bool(gains[changes[nearest]] > 0)
    says_yes = (at[nearest] <= _COUNTS) == rising
    gain = gains @ (says_yes.astype(float) - chart_says_yes)
    return Threshold(int(at[nearest]), rising, float(gain))


def _chart_says_yes(chart: Chart, spot: Spot) -> bool:
    row, upcard, asked = spot
    return row is not None and chart.choose(row, upcard, OPEN_AT[asked]) is asked


def _units_bet(decks: int) -> Floats:
    """At each of `_COUNTS`: how often it arises, times the usual bet."""
    chances, _, _, whole = starts(decks, USUAL_PENETRATION)
    lowest = int(_COUNTS[0] - 0.5)
    places = (whole - lowest).clip(0, len(_COUNTS) - 1)
    bets = [USUAL_RAMP.at(lowest + place) for place in range(len(_COUNTS))]
    units = np.bincount(places.ravel(), chances.ravel(), len(_COUNTS)).astype(float) * bets
    # A count too rare for a float must not hide the sign of its gain.
    floored: Floats = units.clip(min=1e-30)
    return floored


def _cases(chart: Chart) -> Iterator[_Case]:
    rules = chart.rules
    for hand in TWO_CARD_HANDS:
        chance = chance_of_deal(hand, ACE, rules.decks)
        yield _Case(INSURANCE, number_of(hand.values), chance, (Move.DECLINE,))

    times: dict[tuple[Spot, int, tuple[Move, ...]], float] = defaultdict(float)
    for hand, upcard, move, weights in list_openings(chart):
        offered = legal_moves(hand, upcard, rules)
        for asked in ASKED:
            others = tuple(each for each in OPEN_AT[asked][1:] if each in offered)
            # Whether to surrender or split is judged on the hand as it was dealt.
            is_judged = not hand.after_split or asked in (Move.DOUBLE, Move.STAND)
            if asked in offered and others and is_judged:
                spot = row_of(hand, offered), upcard, asked
                times[spot, number_of(hand.values), others] += sum(weights.values())
            if asked is move:
                break
    yield from (_Case(spot, n, each, others) for (spot, n, others), each in times.items())

    unsplit = slice(len(HANDS.totals))
    drawn = drawn_hands(chart) / goes_on(odds_for(rules).paybacks, rules, unsplit)
    for row, hands in HANDS_ON.items():
        for place, column in np.argwhere(drawn[hands] > _RARE).tolist():
            spot, number = (row, column + 1, Move.STAND), hands.item(place)
            yield _Case(spot, number, drawn.item(number, column), (Move.HIT,))


def _worths(odds: Odds) -> Floats:
    """(hand, upcard, move): as `worth`, with all that a move saves at the peek."""
    rules, unsplit = odds.rules, slice(len(HANDS.totals))
    worths = {move: np.zeros((len(HANDS.totals), CARDS)) for move in _MOVES}
    worths |= {move: worth(move, odds.paybacks, rules, unsplit) for move in UNSPLIT_MOVES}
    if rules.early_surrender:
        worths[Move.SURRENDER] += SURRENDER_REFUND * (1 - goes_on(odds.paybacks, rules, unsplit))
    for pair in VALUES:
        splits = odds.splits[split_limit(pair, 1, rules)]
        worths[Move.SPLIT][number_of((pair, pair))] = splits[pair - 1]
    for hand in TWO_CARD_HANDS:
        worths[Move.INSURE][number_of(hand.values)] = insurance_value(odds.shoe, hand.values)
    return np.stack(list(worths.values()), axis=-1)
