from typing import Any

from axes.management.commands import axes_reset_username

from trainer.accounts.models import User


class Command(axes_reset_username.Command):
    """django-axes' own, reading a username as the login page does."""

    def handle(self, *, username: list[str], **options: Any) -> None:
        names = [User.normalize_username(name.strip()) for name in username]
        super().handle(username=names)  # type: ignore[no-untyped-call]
