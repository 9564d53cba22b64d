"""The chart and the odds in plain words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from trainer.blackjack.cards import ACE, UPCARDS
from trainer.blackjack.hands import Hand, Move
from trainer.blackjack.rules import Rules
from trainer.strategy.chart import Chart, chart_for
from trainer.strategy.odds import odds_for
from trainer.strategy.rows import PRINTED_ROWS, Kind, Row

# A move, and the one to make instead where that needs saying.
Advice = tuple[Move, Move | None]
# In initial bets: near enough to half a bet that a player would think of surrender.
_POOR_ODDS = -0.45


def rule_of_thumb(
    row: Row, chart: Chart, offered: tuple[Move, ...] | None = None, *, after_split: bool = False
) -> str:
    """A row in one sentence, for a hand that has only the moves `offered` if they are given."""
    if offered and len(offered) == 1:
        return f"{row.label}: {offered[0]}, as there is no other move."
    printed = [chart.play(row, upcard).move for upcard in UPCARDS]
    offered = offered or tuple(Move)
    moves = [chart.choose(row, upcard, offered, after_split=after_split) for upcard in UPCARDS]

    heading = row.label
    if missing := [move for move in Move if move in printed and move not in offered]:
        heading += f" with no {' or '.join(missing)}"
    elif moves != printed:
        heading += " after a split"
    return f"{heading}: {_in_words([(move, None) for move in moves])}."


def rules_of_thumb(chart: Chart) -> dict[Kind, list[str]]:
    """The whole chart. Where a move is not allowed and nothing else is said, "otherwise" holds."""

    def advice(row: Row) -> str:
        plays = [chart.play(row, upcard) for upcard in UPCARDS]
        return _in_words([(play.move, play.fallback) for play in plays])

    lines: dict[Kind, list[str]] = {}
    for kind, rows in groupby(PRINTED_ROWS, key=lambda row: row.kind):
        texts = {row: advice(row) for row in rows}
        if kind is Kind.PAIR:
            # Pairs are learned by name, so like ones go together even if they are not neighbours.
            first_seen = list(texts.values()).index
            texts = dict(sorted(texts.items(), key=lambda item: first_seen(item[1])))
        lines[kind] = [
            f"{_heading(list(alike))}: {text}." for text, alike in groupby(texts, texts.get)
        ]
    return lines


def reason(hand: Hand, upcard: int, rules: Rules, instead_of: Move | None = None) -> str:
    """Why the chart's move beats the one that was made or, with none, its nearest rival."""
    odds = odds_for(rules)
    if hand.is_natural:
        return "This is a blackjack, and only a dealer blackjack can tie it."
    risk = odds.hit_busts(hand, upcard)
    hit = f"a hit would bust you {risk:.0%} of the time" if risk else "a hit cannot bust you"
    facts = (
        f"With {_with_article(upcard)} showing, the dealer busts "
        f"{odds.dealer_busts(hand, upcard):.0%} of the time"
    )
    values = odds.of(hand, upcard)
    if Move.HIT in values:
        facts += f", and {hit}"
    move = chart_for(rules).move(hand, upcard)
    return f"{facts}. {_conclusion(hand, move, instead_of, values)}."


def cost_in_words(cost: float) -> str:
    """A cost in initial bets, over the fewest bets that make it a whole chip or more."""
    if cost <= 0:
        return "nothing"
    for bet in (100, 1_000, 10_000, 100_000):
        if cost * bet >= 0.95:
            chips = round(cost * bet)
            return f"about {chips} {'chip' if chips == 1 else 'chips'} for every {bet:,} bet"
    return f"less than 1 chip for every {bet:,} bet"


def _conclusion(hand: Hand, move: Move, instead_of: Move | None, odds: dict[Move, float]) -> str:
    others = {other: value for other, value in odds.items() if other is not move}
    if not others:
        return "You cannot improve on 21" if hand.total == 21 else "A split ace gets only one card"
    rival = instead_of if instead_of in others else _nearest_rival(odds[move], others)
    if others[rival] >= odds[move]:
        return f"The chart says {move}, which suits most hands like this, though not these cards"

    two_hands = f"Two hands that each start with {_with_article(hand.values[0])}"
    if move is Move.SURRENDER:
        return "Playing on loses so often that it is cheaper to give up half your bet"
    if move is Move.SPLIT:
        if odds[move] < 0:
            return f"{two_hands} lose less than this one does"
        if max(others.values()) < 0:
            return f"{two_hands} turn a loser into a winner"
        return f"{two_hands} win more than this one does"
    if rival is Move.SPLIT:
        return f"{two_hands} do worse than this one, so keep your {hand.total} together"
    if move is Move.DOUBLE:
        # Only odds that allow for a dealer natural make a right double lose.
        unless = "" if odds[move] > 0 else " unless the dealer has a blackjack"
        return f"With just one more card you are the favourite{unless}, so it pays to bet more"
    if rival is Move.SURRENDER:
        result = "wins on average" if odds[move] > 0 else "loses less on average than surrender"
        return f"Playing on {result}, so do not give up"
    if rival is Move.DOUBLE and move is Move.HIT:
        return "Doubling risks twice as much on a single card, which does not pay here, so just hit"
    return _hit_or_stand(hand.total, move)


def _nearest_rival(value: float, others: dict[Move, float]) -> Move:
    """Surrender is often second best, but tempts nobody who holds a fair hand."""
    tempting = [move for move in others if move is not Move.SURRENDER or value < _POOR_ODDS]
    return max(tempting or others, key=others.__getitem__)


def _hit_or_stand(total: int, move: Move) -> str:
    if move is Move.STAND:
        if total < 17:
            return "Stand, and leave the risk of busting to the dealer"
        return f"Another card would do your {total} more harm than good"
    if total < 17:
        return f"Standing on {total} wins only if the dealer busts, so try for more"
    return f"Your {total} is not as strong as it looks here, so try for more"


def _in_words(by_upcard: Sequence[Advice]) -> str:
    """One clause for each piece of advice, with the plainest left for last as "otherwise"."""
    upcards: dict[Advice, list[int]] = {}
    for upcard, advice in zip(UPCARDS, by_upcard, strict=True):
        upcards.setdefault(advice, []).append(upcard)
    usual = max(upcards, key=lambda a: (a == (Move.HIT, None), a[1] is None, len(upcards[a])))
    del upcards[usual]

    def instead(fallback: Move | None) -> str:
        return f" ({fallback} if you can’t)" if fallback and (fallback, None) != usual else ""

    clauses = [
        f"{move} against {_name_upcards(against)}{instead(fallback)}"
        for (move, fallback), against in upcards.items()
    ]
    last = f"{'otherwise' if clauses else 'always'} {usual[0]}{instead(usual[1])}"
    return ", ".join([*clauses, last])


def _name_upcards(upcards: list[int]) -> str:
    """Such as `2 to 6, 8 and 9`, or `9, 10 and ace`."""
    if upcards == [ACE]:
        return "an ace"
    names: list[str] = []
    for _, steps in groupby(enumerate(upcards), key=lambda step: step[1] - step[0]):
        run = ["ace" if upcard == ACE else str(upcard) for _, upcard in steps]
        names += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return _listed(names)


def _heading(rows: list[Row]) -> str:
    if len(rows) == 1:
        return rows[0].label
    if rows[0].kind is Kind.PAIR:
        return "Pairs of " + _listed(row.label.removeprefix("Pair of ") for row in rows)
    return f"{rows[0].label} {'and' if len(rows) == 2 else 'to'} {rows[-1].number}"


def _listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def _with_article(value: int) -> str:
    return "an ace" if value == ACE else f"{'an' if value == 8 else 'a'} {value}"
