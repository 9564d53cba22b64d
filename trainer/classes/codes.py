"""The codes that people read off a screen or a card and type."""

import re
import unicodedata
from datetime import timedelta

from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac

from trainer.accounts.visitors import VisitorRequest
from trainer.classes.models import Classroom
from trainer.hosting.addresses import client_address
from trainer.hosting.throttles import Throttle

# No vowels, so that no code is a word, and nothing that looks like something else in it.
ALPHABET = "23456789CDFGHJKMNPQRTVWXY"
CLASS_CODE_LENGTH = 6
LOGIN_CODE_LENGTH = 10

# One student who hammers away is stopped long before the address that the class shares is.
GUESSES_IN_BROWSER = Throttle("wrong codes", limit=10, period=timedelta(minutes=5))
GUESSES_IN_NETWORK = Throttle("wrong codes from this network", 300, timedelta(minutes=10))


def plain(typed: str) -> str:
    """A code without its spaces, dashes and lower case."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:100])).upper()


def spaced(code: str) -> str:
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}"


def derived(purpose: str, value: str) -> str:
    """A long code that only the holder of the secret key can work out from the value."""
    digest = salted_hmac(purpose, value, algorithm="sha256").digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:LOGIN_CODE_LENGTH])


def new_class_code() -> str:
    while True:
        code = get_random_string(CLASS_CODE_LENGTH, ALPHABET)
        if not Classroom.objects.filter(code=code).exists():
            return code


def ticket(code: str) -> str:
    """What a join link holds. It is signed, so that trying links is no way to guess codes."""
    return f"{code}-{derived('join link', code)}"


def is_ticket(text: str) -> bool:
    return constant_time_compare(text, ticket(text[:CLASS_CODE_LENGTH]))


def allow_guess(request: VisitorRequest) -> None:
    for throttle, subject in _guessers(request):
        throttle.check(subject)


def count_wrong_guess(request: VisitorRequest) -> None:
    for throttle, subject in _guessers(request):
        throttle.count(subject)


def browser_of(request: VisitorRequest) -> str:
    """Tells one browser from another, in a post that has passed the CSRF check."""
    secret = request.META.get("CSRF_COOKIE", "")
    return salted_hmac("browser", secret, algorithm="sha256").hexdigest()


def _guessers(request: VisitorRequest) -> list[tuple[Throttle, str]]:
    return [
        (GUESSES_IN_BROWSER, browser_of(request)),
        (GUESSES_IN_NETWORK, client_address(request)),
    ]
