"""A rule of thumb as a sentence."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from trainer.blackjack.cards import ACE, UPCARDS
from trainer.blackjack.hands import Move
from trainer.strategy.rows import ROWS, Kind, Row


def rule(move: Move, rows: Sequence[Row], against: Sequence[int]) -> str:
    hands, always = _hands(rows), len(against) == len(UPCARDS)
    if move is Move.STAND:
        if not against:
            return f"Hit {hands}."
        if always:
            return f"Stand on {hands}."
        if len(against) > len(UPCARDS) / 2:
            others = [upcard for upcard in UPCARDS if upcard not in against]
            return f"Hit {hands} against {upcards(others)}, otherwise stand."
        return f"Stand on {hands} against {upcards(against)}, otherwise hit."
    if not against:
        return f"Never {move} {hands.replace(' and ', ' or ')}."
    if always:
        return f"Always {move} {hands}."
    return f"{move.capitalize()} {hands} against {upcards(against)}."


def exception(pair: Row, against: Sequence[int]) -> str:
    """What follows a total's rule when its pair does not keep to it `against` these upcards."""
    return f"But not a {pair.label.lower()} against {upcards(against)}."


def odd_pair(move: Move, pair: Row, against: Sequence[int], first_choice: Move) -> str:
    unless = "" if move is first_choice else f", if you cannot {first_choice}"
    verb = "Stand on" if move is Move.STAND else move.capitalize()
    return f"{verb} a {pair.label.lower()} against {upcards(against)}{unless}."


def after_a_split(surrenders: Mapping[tuple[int, ...], Sequence[Row]]) -> str:
    each = (f"{_hands(rows)} against {upcards(against)}" for against, rows in surrenders.items())
    return f"After a split, surrender only {'; '.join(each)}."


def upcards(against: Sequence[int]) -> str:
    """Such as `2 to 6, 8 or 9`, or `9, 10 or ace`."""
    if len(against) == 1:
        return {ACE: "an ace", 8: "an 8"}.get(against[0], f"a {against[0]}")
    numbered = _runs(upcard for upcard in against if upcard != ACE)
    return _listed(numbered + ["ace"] * (ACE in against), "or")


def _hands(rows: Sequence[Row]) -> str:
    kind = rows[0].kind
    if kind is Kind.PAIR:
        return _listed([row.label.removeprefix("Pair of ") for row in rows], "and")
    totals = sorted(row.number for row in rows)
    every = [row.number for row in ROWS if row.kind is kind]
    if len(totals) > 1 and totals == every[-len(totals) :]:
        return f"{kind} {totals[0]} or more"
    if len(totals) > 3 and totals == every[: len(totals)]:
        return f"{kind} {totals[-1]} or less"
    return f"{kind} {_listed(_runs(totals), 'and')}"


def _runs(numbers: Iterable[int]) -> list[str]:
    names: list[str] = []
    for _, steps in groupby(enumerate(numbers), key=lambda step: step[1] - step[0]):
        run = [str(number) for _, number in steps]
        names += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return names


def _listed(names: Sequence[str], conjunction: str) -> str:
    *most, last = names
    return f"{', '.join(most)} {conjunction} {last}" if most else last
