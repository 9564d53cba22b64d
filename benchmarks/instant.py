"""From a tap to its verdict on screen, in Chromium, over a link with a 600 ms round trip.

The rival is how the last release played, with each tap waiting for its fragment: the same page
with the look-ahead's script withheld. It needs Playwright and Chromium, as the tests do.
"""

import argparse
import json
import os
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.relay import Relay
from benchmarks.site import Browser as Client
from benchmarks.site import Site
from trainer.skills.registry import MAIN_SKILL, SKILLS

EACH_WAY = 0.3
MOST_MILLISECONDS = 100
MOST_KILOBYTES = 100
DRILLS = {
    "strategy": "/",
    **{each.name: f"/drill/?focus={each.name}" for each in SKILLS if each is not MAIN_SKILL},
    "a lesson": "/learn/doubling/practice/",
}
_ASSIGN = """
import json, uuid
from django.test import Client
from trainer.classes.teaching import create_assignment, create_class
teacher, student = map(User.objects.create_user, ("teacher", "student"))
room = create_class(owner=teacher, name="Room", time_zone="UTC", form_id=uuid.uuid4())
room.students.create(user=student, name="Student")
terms = {"title": "Homework", "rules": "6d-h17-das-ls", "focus": "all", "hands": 20}
work = create_assignment(Assignment(classroom=room, kind="practice", form_id=uuid.uuid4(), **terms))
client = Client(headers={"Host": "localhost"})
client.force_login(student, "django.contrib.auth.backends.ModelBackend")
started = client.post(f"/classes/work/{work.pk}/start/1/")
print(json.dumps([started.url, client.cookies["sessionid"].value]))
"""

# Presses any move, and times it to the frame after the page has changed.
TAP = """async (number) => {
    const frame = () => new Promise(requestAnimationFrame);
    // A busy machine can stretch the pause that guards against a double tap.
    for (const pause of document.querySelector(".moves").getAnimations()) pause.finish();
    const field = document.querySelector("#answer");
    if (field) field.value = 18;
    const moves = document.querySelectorAll("[name=move]:enabled");
    const [before, started] = [document.querySelector(".feedback"), performance.now()];
    moves[number % moves.length].click();
    while (before.isConnected) {
        if (performance.now() > started + 30_000) throw new Error("The tap was not taken.");
        await frame();
    }
    await frame();
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - started;
}"""


def play(
    browser: Browser, port: int, path: str, taps: int, *, ahead: bool = True, session: str = ""
) -> tuple[list[float], int]:
    """Each tap's milliseconds, and the bytes of the first visit."""
    with Relay(port, each_way=EACH_WAY) as relay, browser.new_context() as context:
        if session:
            context.add_cookies([{"name": "sessionid", "value": session, "url": relay.url}])
        page = context.new_page()
        if not ahead:
            page.route("**/js/play.js", lambda route: route.abort())
        page.goto(relay.url + path, wait_until="networkidle")
        first_visit, times = relay.bytes_to_browser, []
        for number in range(taps):
            times.append(page.evaluate(TAP, number))
            page.wait_for_timeout(max(1000 - times[-1], 350))
        return times, first_visit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=10, choices=range(1, 16), metavar="1..15")
    taps = parser.parse_args().taps
    names = (os.environ.get("UPCARD_CHROMIUM"), "chromium-headless-shell", "chromium")
    chromium = next(filter(None, (name and shutil.which(name) for name in names)), None)
    with (
        TemporaryDirectory() as folder,
        (site := Site(Path(folder) / "data")).serving() as server,
        sync_playwright() as playwright,
    ):
        # The engine's first run is no part of a tap.
        for path in DRILLS.values():
            Client(server.port, patience=120).get(path)
        homework, session = json.loads(site.python(_ASSIGN))
        browser = playwright.chromium.launch(executable_path=chromium)
        waiting, _ = play(browser, server.port, "/", taps, ahead=False)
        runs = {name: play(browser, server.port, path, taps) for name, path in DRILLS.items()}
        runs["assigned practice"] = play(browser, server.port, homework, taps, session=session)

    print("| drill | median ms | slowest ms | first visit, KB |\n|---|---|---|---|")
    print(f"| strategy, waiting as released | {median(waiting):.0f} | {max(waiting):.0f} | |")
    for name, (times, size) in runs.items():
        print(f"| {name} | {median(times):.0f} | {max(times):.0f} | {size / 1000:.0f} |")
    ours = [each for times, _ in runs.values() for each in times]
    print(f"\nTimes as quick as waiting for the server: {median(waiting) / median(ours):.1f}")
    if max(ours) > MOST_MILLISECONDS or runs["strategy"][1] > MOST_KILOBYTES * 1000:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
