"""What a user tells Today. All else on these pages derives from their practice."""

from collections.abc import Iterable, Mapping

from django.db import models

from trainer.accounts.models import User

USUAL_MINUTES = 10


class Goal(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    trip = models.DateField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(default=USUAL_MINUTES)

    def __str__(self) -> str:
        return f"{self.minutes} minutes a day"

    @classmethod
    def adopting(cls, user: User, guest: User) -> None:
        if not cls.objects.filter(user=user).exists():
            cls.objects.filter(user=guest).update(user=user)

    @classmethod
    def exported(cls, user: User) -> Iterable[Mapping[str, object]]:
        return cls.objects.filter(user=user).values("trip", "minutes")
