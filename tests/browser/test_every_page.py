"""Every page passes axe in both themes, and fits the width of a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.drilling import press, right_move, wrong_move
from tests.cast import make_cast, routes


def faults(page):
    found = []
    # Axe is slow, and little but contrast differs in the other theme.
    contrast = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}
    for size, theme, options in ((DESKTOP, "dark", contrast), (PHONE, "light", {})):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        checked = Axe().run(page, options={"resultTypes": ["violations"], **options})
        for violation in checked.response["violations"]:
            found.append(f"{page.url} {theme}: {violation['id']} {violation['nodes'][0]['target']}")
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            found.append(f"{page.url} is wider than {size['width']} px")
    return found


def is_page(response):
    return response.status_code == 200 and response["Content-Type"].startswith("text/html")


def test_every_route_that_gives_a_page(page, live_server):
    cast = make_cast()
    found, visited = [], set()
    for route in routes():
        url = cast.url(route)
        roles = ("student", "teacher", "anonymous")
        role = next((role for role in roles if is_page(cast.client(role).get(url))), None)
        if role:
            cookies = cast.client(role).cookies.values()
            page.context.clear_cookies()
            page.context.add_cookies(
                [{"name": c.key, "value": c.coded_value, "url": live_server.url} for c in cookies]
            )
            page.goto(url)
            found += faults(page)
            visited.add(route.name)
    assert found == []
    assert {"practice:home", "classes:gradebook", "accounts:login", "table:table"} <= visited


@pytest.mark.parametrize(
    "url", ["/nowhere/", "/drill/?rules=9d", "/drill/?focus=mistakes", "/progress/", "/classes/"]
)
def test_error_pages_and_empty_pages(page, url):
    page.goto(url)
    assert faults(page) == []


def test_each_state_of_the_drill(page):
    page.goto("/drill/?focus=pairs")
    press(page, right_move(page))
    found = faults(page)
    press(page, wrong_move(page))
    found += faults(page)
    for opener in (".figures summary", "#focus", ".menu-button summary"):
        page.locator(opener).click()
        found += faults(page)
        page.keyboard.press("Escape")
    assert found == []
