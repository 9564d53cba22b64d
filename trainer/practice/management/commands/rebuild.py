from typing import Any

from django.apps import apps
from django.core.management.base import BaseCommand

from trainer.accounts.models import User
from trainer.practice.recording import rebuild


class Command(BaseCommand):
    help = "Derive every memory and tally afresh from the decisions."

    def handle(self, *args: Any, **options: Any) -> None:
        users = list(User.objects.filter(learner__isnull=False))
        for user in users:
            rebuild(user)
        # An app that derives tables of its own from decisions gives its config a `rebuild`.
        for config in apps.get_app_configs():
            if hasattr(config, "rebuild"):
                config.rebuild()
        self.stdout.write(f"Rebuilt the progress of {len(users)} users.")
