"""A forgotten password: a link, sent by mail or printed by a command, that sets a new one."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from axes.utils import reset as unlock
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode

from trainer.accounts.forms import NewPasswordForm
from trainer.accounts.models import User
from trainer.accounts.views import posted
from trainer.hosting.addresses import client_address
from trainer.hosting.throttles import Throttle
from trainer.ui.problems import Problem

MAILS_FROM_NETWORK = Throttle("reset mails from this network", 100, timedelta(hours=1))
MAILS_TO_ADDRESS = Throttle("reset mails to that address", 3, timedelta(hours=1))
# Anyone can put any email on their accounts, so one request must not become a flood.
ACCOUNTS_PER_EMAIL = 5


def reset_link(user: User) -> str:
    """Built on the configured address and never on a request's, which its sender chooses."""
    token = default_token_generator.make_token(user)
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return f"{settings.SITE_URL}{reverse('accounts:reset_confirm', args=[user_id, token])}"


class ResetForm(PasswordResetForm):
    def send(self) -> None:
        for user in self.get_users(self.cleaned_data["email"]):
            self.send_mail(
                "accounts/reset_subject.txt",
                "accounts/reset_mail.txt",
                {"user": user, "link": reset_link(user)},
                from_email=None,
                to_email=user.email,
            )

    def get_users(self, email: str) -> Iterable[User]:
        return User.objects.filter(email__iexact=email).order_by("pk")[:ACCOUNTS_PER_EMAIL]


def reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_SERVER:
        raise Problem(
            "This site sends no mail",
            "Ask your teacher, or whoever runs this site, to reset your password.",
            status=404,
        )
    form = ResetForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form})
    email = form.cleaned_data["email"]
    limits = {MAILS_FROM_NETWORK: client_address(request), MAILS_TO_ADDRESS: email.casefold()}
    for throttle, subject in limits.items():
        throttle.check(subject)
        throttle.count(subject)
    form.send()
    messages.success(request, f"If an account has the email {email}, a link is on its way there.")
    return redirect("accounts:login")


class ResetConfirmView(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/reset_confirm.html"
    success_url = reverse_lazy("accounts:login")

    def form_valid(self, form: Any) -> HttpResponse:
        unlock(username=form.user.username)
        messages.success(self.request, f"Your password is saved. Log in as {form.user.username}.")
        return super().form_valid(form)
