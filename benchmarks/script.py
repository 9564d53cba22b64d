"""What static/js/play.js posts, so that a benchmark costs the server what a browser does."""

import json
import re
from itertools import count
from random import Random
from typing import Any

# It asks for more hands when it holds this few.
FEW = 3
_IDS = count(1)


class Script:
    def __init__(self) -> None:
        # The first is the one on screen.
        self.hands: list[dict[str, Any]] = []
        self._turn = 0

    def read(self, page: str) -> None:
        ahead = json.loads(re.findall(r'<script id="ahead"[^>]*>(.*?)</script>', page)[0])
        self.hands, self._turn = ahead["hands"], ahead["turn"]

    def reply(self, rng: Random, *, wrong: float) -> str:
        """Wrong with that chance."""
        hand = self.hands[0]
        if rng.random() >= wrong or not hand["misses"]:
            return str(hand["answer"])
        return "9999" if "numbers" in hand else str(rng.choice([*hand["misses"]]))

    def tap(self, reply: str, *, goes_on: bool = False) -> dict[str, str]:
        """The fields to post. A right reply brings up the next hand."""
        hand, *held = self.hands
        sent = {"move": "answer", "answer": reply} if "numbers" in hand else {"move": reply}
        tap = {"id": next(_IDS), "hand": hand["ticket"], "turn": self._turn, "shown": 1000}
        tap |= {"next": held[0]["ticket"] if held else "", "goes_on": goes_on}
        fields = {"taps": json.dumps([tap | sent])}
        self._turn += 1
        if reply == hand["answer"]:
            self.hands = held
        if self.hands:
            fields["showing"], *tickets = (each["ticket"] for each in self.hands)
            if len(tickets) <= FEW:
                fields["holds"] = "\n".join(tickets)
        return fields

    def hear(self, text: str) -> bool:
        """Take in the server's reply. False unless it graded the tap as the page had shown it."""
        news = json.loads(text)
        is_in_step = not (news["uncounted"] or news["kept"] or (self.hands and "page" in news))
        self.hands += news.get("hands", [])
        return is_in_step
