from datetime import datetime
from random import Random
from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from trainer.accounts.models import User


class ClassesConfig(AppConfig):
    """The hooks import late, since models cannot be imported while apps are loading."""

    name = "trainer.classes"

    def rebuild(self) -> None:
        from trainer.classes.attempts import rebuild

        rebuild()

    def reminder(self, user: "User") -> str:
        from trainer.classes.reminders import reminder

        return reminder(user)

    def demo(self, *, now: datetime, rng: Random) -> list[str]:
        from trainer.classes.sample import make_sample_class

        return make_sample_class(now=now, rng=rng)
