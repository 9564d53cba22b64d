import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.test import RequestFactory

from trainer.accounts.visitors import visitor_middleware


def become_guest(client):
    """Give the client a guest's row and cookie, as a first answer does."""
    request = RequestFactory().post("/")
    request.user = AnonymousUser()

    def first_answer(request):
        request.visitor.keep()
        return HttpResponse()

    client.cookies.update(visitor_middleware(first_answer)(request).cookies)
    return request.visitor.guest


@pytest.fixture
def guest(db, client):
    return become_guest(client)


def username_of(client):
    """Who the site takes the client to be."""
    user = client.get("/health/").wsgi_request.visitor.user
    return user and user.username
