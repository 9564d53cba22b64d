"""From a tap to its verdict on screen, in Chromium, over a link with a 600 ms round trip.

The rival is the same page with the look-ahead's script withheld, so that each tap waits for its
fragment. It needs Playwright and Chromium, as the tests do.
"""

import argparse
import os
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.relay import Relay
from benchmarks.site import Site

EACH_WAY = 0.3
MOST_MILLISECONDS = 100
MOST_KILOBYTES = 100
DRILLS = {"strategy": "/", "totals": "/drill/?focus=totals", "lesson": "/learn/doubling/practice/"}

# Presses any move, and times it to the frame after the page has changed.
TAP = """async (number) => {
    const frame = () => new Promise(requestAnimationFrame);
    const field = document.querySelector("#answer");
    if (field) field.value = 18;
    const moves = document.querySelectorAll("[name=move]:enabled");
    const [before, started] = [document.querySelector(".feedback"), performance.now()];
    moves[number % moves.length].click();
    while (before.isConnected) await frame();
    await frame();
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - started;
}"""


def play(
    browser: Browser, port: int, path: str, taps: int, *, ahead: bool
) -> tuple[list[float], int]:
    """Each tap's milliseconds, and the bytes of the first visit."""
    with Relay(port, each_way=EACH_WAY) as relay, browser.new_context() as context:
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
    parser.add_argument("--taps", type=int, default=15, choices=range(1, 16), metavar="1..15")
    taps = parser.parse_args().taps
    chromium = shutil.which(os.environ.get("UPCARD_CHROMIUM") or "chromium")
    with (
        TemporaryDirectory() as folder,
        Site(Path(folder) / "data").serving() as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        runs = {
            name: play(browser, server.port, path, taps, ahead=True)
            for name, path in DRILLS.items()
        }
        waiting, _ = play(browser, server.port, "/", taps, ahead=False)

    print("| drill | median ms | slowest ms | first visit, KB |\n|---|---|---|---|")
    for name, (times, size) in runs.items():
        print(f"| {name} | {median(times):.0f} | {max(times):.0f} | {size / 1000:.0f} |")
    print(f"| strategy, with no look-ahead | {median(waiting):.0f} | {max(waiting):.0f} | |")
    ours = [each for times, _ in runs.values() for each in times]
    print(f"\nTimes as quick as waiting for the server: {median(waiting) / median(ours):.1f}")
    if max(ours) > MOST_MILLISECONDS or runs["strategy"][1] > MOST_KILOBYTES * 1000:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
