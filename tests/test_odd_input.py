"""Every route is sent wrong, missing, huge and non-ASCII values. None may answer 500."""

import re
from html import unescape
from random import Random
from urllib.parse import quote

import pytest
from django.urls import URLResolver, get_resolver

ODD = [
    *("", " ", "0", "-1", "1.5", "1e999", "nan", "9" * 30, "9" * 5000, "²", "٣", "on", "x" * 5000),
    *(
        "\0",
        "a\0b",
        "a\r\nb: c",
        "Zoë 李 🂡",
        "ﷺ" * 30,
        "\u202e",
        "%",
        "' OR 1=1 --",
        "<b>",
        "../..",
    ),
    *("{{ x }}", "//[", "9999-12-31T23:59", "0001-01-01T00:00", "A A", "hard16-", "6d-", "0d-h17"),
]
# What views read from an address, beside the fields that a page's own forms have.
QUERY_NAMES = ["rules", "focus", "next", "page", "cards", "upcard", "code"]
ATTEMPTS = 8


def routes(patterns, prefix="/"):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, f"{prefix}{pattern.pattern}")
        else:
            yield f"{prefix}{pattern.pattern}"


def fields_of(response):
    """The page's own fields, with the values that it gave them."""
    page = "" if response.streaming else response.text
    tags = re.findall(r"<(?:input|select|textarea|button)\b[^>]*>", page)
    found = (dict(re.findall(r'([\w-]+)="([^"]*)"', tag)) for tag in tags)
    return {tag["name"]: unescape(tag.get("value", "1")) for tag in found if "name" in tag}


def spoil(fields, rng):
    """Mostly one field at a time, so that the others get the request past the first checks."""
    spoilt = dict(fields)
    for name in rng.sample(sorted(fields), min(len(fields), rng.choice([1, 1, 3]))):
        spoilt[name] = rng.choice([*ODD, [], rng.sample(ODD, 2)])
    return spoilt


@pytest.mark.parametrize("logged_in", [False, True], ids=["visitor", "user"])
@pytest.mark.parametrize("route", list(routes(get_resolver().url_patterns)))
def test_odd_input_is_never_a_server_error(client, player, route, logged_in):
    rng = Random(f"{route} {logged_in}")
    if logged_in:
        client.force_login(player)
    for _ in range(ATTEMPTS):
        path = re.sub(r"<.*?>", lambda _: quote(rng.choice(["1", rng.choice(ODD)]), ""), route)
        fields = fields_of(client.get(path))
        headers = rng.choice([{}, {"HX-Request": "true"}])
        query = {rng.choice(QUERY_NAMES): rng.choice(ODD)}
        for response in (
            client.get(path, spoil(fields, rng), headers=headers),
            client.get(path, query, headers=headers),
            client.post(path, spoil(fields, rng), headers=headers),
            client.post(path, fields, query_params=query, headers=headers),
        ):
            assert response.status_code < 500
