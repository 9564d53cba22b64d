"""The pages that an LMS frames. Upcard is at localhost and the LMS at 127.0.0.1, another site."""

from html import escape
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.cast import assign
from tests.lms.conftest import command, school  # noqa: F401
from tests.lms.platform import STUDENT, TEACHER, form
from trainer.classes.models import Classroom


@pytest.mark.browser_context_args(timezone_id="Europe/Lisbon")
def test_canvas_registers_picks_and_launches_in_its_frames(page, live_server, settings, school):  # noqa: F811
    settings.SITE_URL = live_server.url
    lms, frame = school("canvas"), page.frame_locator("iframe")

    def show(html):
        lms.pages["page"] = html
        page.goto(f"{lms.url}/pages/page")

    def opened(claims):
        login = form(f"{live_server.url}/lti/login/", lms.login_request(claims), "tool")
        show(f'<iframe name="tool"></iframe>{login}')
        with page.context.expect_page() as window:
            frame.get_by_role("link", name="Open Upcard").click()
        return window.value

    query = {"openid_configuration": f"{lms.url}/configuration", "registration_token": "one-hour"}
    link = f"{command('invite_platform', lms.url).split()[-1]}?{urlencode(query)}"
    listen = "<script>onmessage = ({data}) => (document.title = data.subject)</script>"
    show(f'{listen}<iframe src="{escape(link)}"></iframe>')
    frame.get_by_role("button", name="Register Upcard").click()
    expect(page).to_have_title("org.imsglobal.lti.close", timeout=15_000)

    window = opened(lms.claims("t1", TEACHER) | lms.deep_link_claims())
    window.get_by_role("button", name="Create the class").click()
    window.get_by_role("link", name="New practice").wait_for()
    assign(Classroom.objects.get(time_zone="Europe/Lisbon"), title="Warm-up")
    window.reload()
    window.get_by_role("button", name="Add Warm-up").click()
    frame.get_by_text("Saved in the LMS").wait_for()
    window.close()

    window = opened(lms.claims("s1", STUDENT, link=lms.picked[0]))
    window.get_by_role("heading", name="Warm-up").wait_for()
    expect(frame.get_by_role("link", name="Open Upcard")).to_be_hidden()
    window.close()
