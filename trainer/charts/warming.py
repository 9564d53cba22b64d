"""Running the engine ahead of a view: never under the write lock, and never in every thread.

New rules take a worker a tenth of a second or more. Someone who asks for hundreds of them must
leave threads free for other people's answers, and must not push their rules out of the caches.
"""

from collections import Counter, deque
from collections.abc import Callable
from threading import Lock
from time import monotonic

from trainer.blackjack.cards import TEN
from trainer.blackjack.hands import Hand
from trainer.blackjack.rules import DEFAULT_RULES, Rules
from trainer.hosting.busy import Busy
from trainer.skills.focus import EVERYTHING
from trainer.skills.strategy.catalogue import catalogue
from trainer.skills.strategy.dealing import situations
from trainer.skills.strategy.situations import classify_hand
from trainer.strategy.edge import house_edge, stakes
from trainer.strategy.odds import odds_for

# Of a worker's four threads, one may compute and one may wait its turn.
PLACES = 2
# A class that opens the same rules together may take every thread, this many times a minute.
CROWDS_A_MINUTE = 6
# The smallest of the caches that `prepare` fills must have room for these and one more.
KEPT = 28
# The latest arrivals have had no time to be asked for again, so they are not judged by it.
NEWEST = 4


class Warmer:
    """Lets a few threads at a time at `prepare`, and keeps the rules that are most asked for."""

    def __init__(
        self, prepare: Callable[[Rules], object], clock: Callable[[], float] = monotonic
    ) -> None:
        self._prepare, self._clock = prepare, clock
        self._kept: dict[str, Rules] = {}
        self._asked: deque[str] = deque(maxlen=10_000)
        self._computing = Lock()
        # `_door` guards the four below.
        self._door = Lock()
        self._inside: list[str] = []
        self._refused: deque[str] = deque(maxlen=1_000)
        self._crowded: set[str] = set()
        self._crowd_times: deque[float] = deque(maxlen=CROWDS_A_MINUTE)

    def __call__(self, rules: Rules) -> None:
        """Return with the rules warm, or raise `Busy` at once."""
        if rules.key not in self._kept:
            self._enter(rules.key)
            try:
                with self._computing:
                    if rules.key not in self._kept:
                        self._keep(rules)
            finally:
                self._leave(rules.key)
        self._asked.append(rules.key)

    def _enter(self, key: str) -> None:
        with self._door:
            if len(self._inside) >= PLACES and not self._admits_crowd(key):
                self._refused.append(key)
                raise Busy
            self._inside.append(key)

    def _admits_crowd(self, key: str) -> bool:
        if key in self._crowded:
            return True
        now, times = self._clock(), self._crowd_times
        is_wanted_twice = key in self._inside or key in self._refused
        if not is_wanted_twice or (len(times) == CROWDS_A_MINUTE and now - times[0] < 60):
            return False
        times.append(now)
        self._crowded.add(key)
        return True

    def _leave(self, key: str) -> None:
        with self._door:
            self._inside.remove(key)
            if key not in self._inside:
                self._crowded.discard(key)

    def _keep(self, rules: Rules) -> None:
        if len(self._kept) >= KEPT:
            asked = Counter(self._asked.copy())
            older = [key for key in self._kept if key != DEFAULT_RULES.key][:-NEWEST]
            del self._kept[min(older, key=asked.__getitem__)]
        # The caches drop what was used longest ago. Using the kept rules first shields them.
        for each in (*self._kept.values(), rules):
            self._prepare(each)
        self._kept[rules.key] = rules


def prepare(rules: Rules) -> None:
    """Use every cache that a page or an answer reads. With warm rules, these are look-ups."""
    odds_for(rules)
    house_edge(rules)
    stakes(rules)
    classify_hand(Hand((TEN, 6)), TEN, rules)
    catalogue(rules)
    situations(rules, EVERYTHING)


warm = Warmer(prepare)
