from typing import TYPE_CHECKING

from django.apps import AppConfig
from django.template.loader import render_to_string

if TYPE_CHECKING:
    from trainer.accounts.models import User


class AccountsConfig(AppConfig):
    name = "trainer.accounts"

    def reminder(self, user: "User") -> str:
        return render_to_string("ui/guest_offer.html") if user.offered_guest else ""
