"""Limits on how often something may happen."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import F
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.crypto import salted_hmac

from trainer.hosting.models import ThrottleCount
from trainer.ui.problems import Problem


@dataclass(frozen=True)
class Throttle:
    """At most `limit` of `what` for each subject, in a period that starts with the first.

    The subject is usually `client_address(request)`, which a whole school may share: leave room
    for that. For guesses, `check` before looking and `count` only the wrong ones, outside any
    transaction that the failure rolls back.
    """

    what: str
    limit: int
    period: timedelta

    def check(self, subject: str) -> None:
        now = timezone.now()
        spent = ThrottleCount.objects.filter(
            key=self._key(subject), count__gte=self.limit, expires__gt=now
        ).first()
        if spent:
            minutes = ceil((spent.expires - now) / timedelta(minutes=1))
            raise Problem(
                f"Too many {self.what}",
                f"Try again in {minutes} minute{pluralize(minutes)}.",
                status=429,
            )

    def count(self, subject: str) -> None:
        key, now = self._key(subject), timezone.now()
        with transaction.atomic():
            ThrottleCount.objects.filter(expires__lte=now).delete()
            ThrottleCount.objects.bulk_create(
                [ThrottleCount(key=key, expires=now + self.period)], ignore_conflicts=True
            )
            ThrottleCount.objects.filter(key=key).update(count=F("count") + 1)

    def _key(self, subject: str) -> str:
        # Hashed, so that the table is no list of addresses.
        return salted_hmac(self.what, subject, algorithm="sha256").hexdigest()
