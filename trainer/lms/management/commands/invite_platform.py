from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from trainer.lms import registration
from trainer.lms.addresses import origin
from trainer.lms.forms import address_argument


class Command(BaseCommand):
    help = "Print a one-time link with which the administrator of an LMS adds Upcard to it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "address", type=address_argument, help="the LMS's, such as https://moodle.example.edu"
        )

    def handle(self, *, address: str, **options: Any) -> None:
        if not origin(settings.SITE_URL):
            raise CommandError("An LMS needs this site's HTTPS address. Set it in UPCARD_URL.")
        link = registration.invite(origin(address), now=timezone.now())
        self.stdout.write(
            f"Give this link to the administrator of {origin(address)}. It works once, within "
            f"{registration.LIFETIME.days} days.\n{link}"
        )
