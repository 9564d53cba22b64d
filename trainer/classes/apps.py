from datetime import datetime
from random import Random

from django.apps import AppConfig


class ClassesConfig(AppConfig):
    """The hooks import late, since models cannot be imported while apps are loading."""

    name = "trainer.classes"

    def rebuild(self) -> None:
        from trainer.classes.attempts import rebuild

        rebuild()

    def demo(self, *, now: datetime, rng: Random) -> list[str]:
        from trainer.classes.sample import make_sample_class

        return make_sample_class(now=now, rng=rng)
