"""A teacher and a student use a real Upcard server from Open edX's platform code, in Chromium.

The two have different host names, and the browser blocks other sites' cookies in frames.
`scripts/check-open-edx` runs it. Its name keeps it out of the usual tests.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
from playwright.sync_api import expect

from tests.browser.drilling import press, right_move, wrong_move


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(what, read):
    for _ in range(600):
        with suppress(httpx.TransportError):
            if found := read():
                return found
        time.sleep(0.2)
    raise TimeoutError(f"Gave up waiting for {what}.")


def opened(browser, url):
    """The LMS's page, and the window that its frame opens."""
    page = browser.new_context().new_page()
    page.context.set_default_timeout(60_000)
    page.goto(url)
    try_a_cookie = "document.cookie = 'a=1; SameSite=None; Secure'; document.cookie"
    assert page.frames[1].evaluate(try_a_cookie) == ""
    with page.context.expect_page() as window:
        page.frame_locator("iframe").get_by_role("link", name="Open Upcard").click()
    return page, window.value


def story(browser, edx, facts):
    editor, teacher = opened(browser, f"{edx}/unit/1/pick/")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Odds and Ends")
    teacher.get_by_role("button", name="Create the class").click()
    print("Launch: the teacher made the course's class.")

    teacher.get_by_role("link", name="New exam").click()
    teacher.get_by_label("Title").fill("Quiz")
    teacher.get_by_label("Number of hands").fill("4")
    teacher.get_by_role("button", name="Assign it").click()
    teacher.get_by_role("button", name="Add Quiz").click()
    expect(editor.frame_locator("iframe").get_by_text("successfully saved")).to_be_visible()
    print("Deep link: Open edX saved a new exam.")

    # Open edX names its services in a link's launch, and not in a deep link's.
    _, student = opened(browser, f"{edx}/unit/121/view/")
    expect(student.get_by_role("heading", level=1)).to_have_text("Quiz")
    teacher.get_by_role("link", name="See the class").click()
    teacher.get_by_role("link", name="LMS", exact=True).click()
    expect(teacher.get_by_text("120 students from your LMS")).to_be_visible()
    pages = {url for url in facts()["requests"] if "memberships" in url}
    assert len(pages) == 2, pages
    print("Roster: 120 students came in 2 pages.")

    student.get_by_role("button", name="Start").click()
    for choose in (right_move, wrong_move, right_move):
        press(student, choose(student))
    student.locator(f"button[name=move][value={right_move(student)}]").click()
    grades = eventually("the grade", lambda: facts()["grades"])
    assert grades == {"user-121": 75}, grades
    teacher.reload()
    expect(teacher.get_by_text("1 sent")).to_be_visible()
    print("Score: three right of four is 75 in Open edX's gradebook.")


def test_open_edx(browser_type):
    edx_python = os.environ["OPEN_EDX_PYTHON"]
    port, edx_port = free_port(), free_port()
    upcard, edx = f"http://127.0.0.1:{port}", f"http://localhost:{edx_port}"
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        ours = ("UPCARD_", "DATABASE_URL", "DJANGO_")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        env["UPCARD_DATA"] = folder
        manage = [sys.executable, "manage.py"]
        for command in (
            [edx_python, Path(__file__).with_name("course.py"), str(edx_port), upcard, folder],
            [*manage, "serve", "--port", str(port)],
        ):
            server = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL)
            stack.enter_context(server)
            stack.callback(server.terminate)

        def facts():
            return httpx.get(f"{edx}/facts/", trust_env=False).json()

        platform = eventually("Open edX", facts)["platform"]
        eventually("Upcard", lambda: httpx.get(f"{upcard}/health/", trust_env=False).is_success)
        options = [f"--{name}={value}" for name, value in platform.items()]
        subprocess.run([*manage, "add_platform", *options], env=env, check=True)

        browser = browser_type.launch(
            executable_path=shutil.which(os.environ.get("UPCARD_CHROMIUM") or "chromium"),
            args=["--test-third-party-cookie-phaseout"],
        )
        stack.callback(browser.close)
        expect.set_options(timeout=60_000)
        story(browser, edx, facts)
