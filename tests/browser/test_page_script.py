"""What the script on every page does about old tabs, double taps and failed polls."""

from playwright.sync_api import expect

from tests.browser.drilling import button, right_move
from tests.conftest import PASSWORD


def test_a_double_tap_posts_once_and_an_old_tab_offers_to_log_in(page, player):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto("/login/")
    page.fill("[name=username]", "player")
    page.fill("[name=password]", PASSWORD)
    taken = page.locator("main form").evaluate(
        """form => {
            const taken = [];
            addEventListener("submit", event => taken.push(!event.defaultPrevented));
            form.requestSubmit();
            form.requestSubmit();
            return taken;
        }"""
    )
    page.wait_for_selector("[data-drill]")
    assert (taken, len(posts)) == ([True, False], 1)

    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    page.request.post("/logout/", form={"csrfmiddlewaretoken": token})
    button(page, right_move(page)).click()
    page.locator("#banner").get_by_role("button", name="Log in").click()
    page.wait_for_url("**/login/?next=*")


def test_the_banner_goes_when_a_failed_poll_recovers_with_nothing_to_show(page):
    statuses = [503, 204]
    page.goto("/login/")
    page.route("**/poll/", lambda route: route.fulfill(status=statuses.pop(0)))
    poll = "htmx.ajax('get', '/poll/', {source: 'h1'})"

    page.evaluate(poll)
    expect(page.locator("#banner")).to_be_visible()
    page.evaluate(poll)
    expect(page.locator("#banner")).to_be_hidden()
