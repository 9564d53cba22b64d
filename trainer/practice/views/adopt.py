"""After logging in: the offer to add what was answered as a guest."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from trainer.accounts.entering import next_path
from trainer.accounts.visitors import GUEST_COOKIE, VisitorRequest
from trainer.practice import recording


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def adopt(request: VisitorRequest) -> HttpResponse:
    guest = request.visitor.guest
    answers = guest.decisions.count() if guest else 0
    if guest and answers:
        if request.method != "POST":
            return render(request, "practice/adopt.html", {"answers": answers})
        if request.POST.get("add"):
            recording.adopt(user=request.visitor.keep(), guest=guest)
            messages.success(request, "Those answers are now part of your progress.")
    request.visitor.forget(GUEST_COOKIE)
    return redirect(next_path(request))
