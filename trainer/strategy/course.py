"""The lessons that lead from playing as the dealer does to the chart, most valuable first."""

from collections.abc import Collection
from typing import NamedTuple

from trainer.blackjack.cards import UPCARDS, symbol
from trainer.blackjack.hands import Move
from trainer.blackjack.round import Action
from trainer.blackjack.rules import Rules
from trainer.strategy.cache import RulesCache
from trainer.strategy.chart import Play
from trainer.strategy.course_costs import Edges, willing
from trainer.strategy.course_rules import ASKED, RuleOfThumb, Topic, thumbs_for
from trainer.strategy.rows import PRINTED_ROWS, ROWS, Row, row_of

START = "Play as the dealer does"


class Lesson(NamedTuple):
    number: int
    topic: Topic
    thumbs: tuple[RuleOfThumb, ...]
    # In percent of the initial bet: what it saves a player who knows the lessons before it,
    # and what they then still lose beyond the chart's edge.
    gain: float
    cost: float

    @property
    def title(self) -> str:
        return self.topic.label


class Course(NamedTuple):
    rules: Rules
    # What playing as the dealer does loses beyond the chart's edge, in percent.
    cost: float
    lessons: tuple[Lesson, ...]

    def lesson(self, topic: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.topic == topic), None)

    def after(self, number: int) -> "Player":
        return Player(self.rules, [lesson.topic for lesson in self.lessons[:number]])

    def csv(self) -> str:
        lines = ["lesson,title,rules,cost_percent", f"0,{START},0,{self.cost:.6f}"]
        lines += [f"{it.number},{it.title},{len(it.thumbs)},{it.cost:.6f}" for it in self.lessons]
        return "".join(line + "\n" for line in lines)


class Player:
    """Knows some of the lessons, and otherwise plays as the dealer does."""

    def __init__(self, rules: Rules, topics: Collection[Topic]) -> None:
        self._says = willing(rules, (t for t in thumbs_for(rules) if t.topic in topics))

    def choose(
        self, row: Row, upcard: int, offered: Collection[Move], *, after_split: bool = False
    ) -> Move:
        if len(offered) == 1:
            return next(iter(offered))
        wanted = self._wanted(row, upcard, after_split)
        return next((move for move in wanted if move in offered), Move.STAND)

    def act(self, action: Action) -> Move:
        """Their move at the table."""
        seen, offered = action.matchup, action.moves
        if seen.insurance:
            return Move.DECLINE
        row = row_of(seen.hand, offered)
        return self.choose(row, seen.upcard.value, offered, after_split=seen.hands > 1)

    def play(self, row: Row, upcard: int) -> Play:
        best, *rest = self._wanted(row, upcard, after_split=False)
        return next(
            play
            for fallback in (None, *rest)
            for play in Play
            if (play.move, play.fallback) == (best, fallback)
        )

    def csv(self) -> str:
        lines = [["hand", *map(symbol, UPCARDS)]]
        lines += [[str(row), *(self.play(row, up) for up in UPCARDS)] for row in PRINTED_ROWS]
        return "".join(",".join(line) + "\n" for line in lines)

    def _wanted(self, row: Row, upcard: int, after_split: bool) -> list[Move]:
        answers = self._says[int(after_split), ROWS.index(row), upcard - 1]
        return [move for move, yes in zip(ASKED, answers, strict=True) if yes]


def topics(rules: Rules) -> list[Topic]:
    """The lessons that these rules have, in no order. This needs no costs."""
    taught = {thumb.topic for thumb in thumbs_for(rules) if thumb.moves}
    return [topic for topic in Topic if topic in taught]


def _course(rules: Rules) -> Course:
    edges, left = Edges(rules), topics(rules)
    at_the_chart = edges.knowing(left)
    start = cost = edges.knowing(()) - at_the_chart
    lessons: list[Lesson] = []
    while left:
        known = [lesson.topic for lesson in lessons]
        after, topic = min((edges.knowing([*known, t]) - at_the_chart, t) for t in left)
        thumbs = tuple(thumb for thumb in thumbs_for(rules) if thumb.topic is topic)
        lessons.append(Lesson(len(lessons) + 1, topic, thumbs, cost - after, after))
        left.remove(topic)
        cost = after
    return Course(rules, start, tuple(lessons))


course_for = RulesCache(_course, size=64)
