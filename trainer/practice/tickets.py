"""A hand that the server dealt ahead, signed so that the browser can hand it back."""

from datetime import UTC, datetime
from typing import NamedTuple

from django.core.signing import BadSignature, Signer
from django.utils.crypto import salted_hmac

from trainer.accounts.visitors import Visitor
from trainer.skills.registry import parse_question
from trainer.skills.skill import Question


class Ticket(NamedTuple):
    question: Question
    dealt: datetime


class Tickets:
    """One visitor's tickets for one page. They are good for nobody else, and nowhere else."""

    def __init__(self, visitor: Visitor, page: str) -> None:
        self._visitor = visitor
        self._signer = Signer(salt=f"ticket {page}")

    def _owner(self, *, by_row: bool) -> str:
        # A guest's first hands are dealt before there is a row, and signing up changes the key.
        user = self._visitor.user
        if by_row and user:
            return f"{user.pk}"
        return salted_hmac("ticket", self._visitor.key.hex).hexdigest()[:16]

    def write(self, question: Question, now: datetime) -> str:
        owner = self._owner(by_row=True)
        return self._signer.sign(f"{owner}|{int(now.timestamp())}|{question.rules.key}|{question}")

    def is_theirs(self, text: str) -> bool:
        owner = text.partition("|")[0]
        return owner == self._owner(by_row=True) or owner == self._owner(by_row=False)

    def read(self, text: str) -> Ticket | None:
        """None for one that is not theirs, was altered, or asks what this release does not."""
        try:
            _, dealt, rules, asked = self._signer.unsign(text).split("|", 3)
        except BadSignature:
            return None
        question = parse_question(asked, rules) if self.is_theirs(text) else None
        return question and Ticket(question, datetime.fromtimestamp(int(dealt), UTC))
