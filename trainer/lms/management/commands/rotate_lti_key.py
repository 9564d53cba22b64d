from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from trainer.lms import keys


class Command(BaseCommand):
    help = "Replace the key that signs what Upcard sends to an LMS."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--revoke", action="store_true", help="stop publishing the old keys now, not in a day"
        )

    def handle(self, *, revoke: bool, **options: Any) -> None:
        key = keys.rotate(now=timezone.now(), keep_old=not revoke)
        self.stdout.write(f"Every server now signs with the key {key.kid}.")
