"""Play that does not wait for the server, on a poor link and with none."""

import re

from playwright.sync_api import expect

from tests.browser.drilling import all_sent, attributes, button, wait_until, wrong_move
from tests.conftest import PASSWORD
from tests.playing import published_move
from trainer.practice.models import Decision, Drill

IS_KEPT = "JSON.parse(localStorage['upcard.packs'] ?? 'null')?.wanted === null"


# Presses any move named, and reads the page in the same breath: nothing can have been waited for.
PRESS = """move => {
    document.getAnimations().forEach(animation => animation.finish());
    if (move) document.querySelector(`[name=move][value=${move}]`).click();
    const all = (selector, name) =>
        [...document.querySelectorAll(selector)].map(each => each.getAttribute(name));
    return {
        cards: all("[data-card]", "data-card"),
        moves: all("[name=move]:enabled", "value"),
        verdict: all("[data-verdict]", "data-verdict"),
        explained: all(".correction .explanation", "class").length > 0,
    };
}"""


def play(page, marks):
    """The cards of each hand, answered rightly for a "1" and wrongly for a "0"."""
    hands, seen = [], page.evaluate(PRESS)
    for mark in marks:
        hands.append(seen["cards"])
        right = published_move(seen["cards"][1:], seen["cards"][0], seen["moves"])
        wrong = next(move for move in seen["moves"] if move != right)
        seen = page.evaluate(PRESS, right if mark == "1" else wrong)
        assert seen["verdict"] == ["correct" if mark == "1" else "mistake"]
        if mark == "0":
            assert (seen["explained"], seen["moves"]) == (True, [right])
            seen = page.evaluate(PRESS, right)
    return hands


def marks():
    return "".join(str(int(each.correct)) for each in Decision.objects.oldest_first())


def test_verdicts_need_no_reply_and_answers_outlast_a_closed_tab(page, relay):
    page.goto(f"{relay.url}/drill/?focus=hard")
    relay.loses_replies = True
    play(page, "10")
    hand = attributes(page, "[data-card]", "data-card")
    expect(page.locator(".signal")).to_have_text("Offline · 2 answers waiting")
    page.goto("about:blank")
    relay.loses_replies = False
    page.goto(f"{relay.url}/drill/?focus=hard")
    all_sent(page)
    expect(page.locator(".moves:not(.sent)")).to_be_visible()
    assert (marks(), attributes(page, "[data-card]", "data-card")) == ("10", hand)


def test_the_server_wins_over_a_second_tab_and_says_so(page):
    page.goto("/drill/?focus=hard")
    other = page.context.new_page()
    other.goto("/drill/?focus=hard")
    play(page, "11")
    all_sent(page)
    button(other, wrong_move(other)).click()
    expect(other.locator(".verdict")).to_contain_text("answered already", timeout=15_000)
    expect(other.locator(".drill-count")).to_have_text("3/20")
    other.close()
    assert marks() == "11"


def test_a_sprint_gives_verdicts_at_once_and_ends_by_its_own_clock(page):
    page.clock.install()
    page.goto("/practice/sprint/")
    play(page, "101")
    all_sent(page)
    page.clock.fast_forward(30_000)
    expect(page.locator("[role=timer]")).to_have_text(re.compile(r"^[123]\d s$"))
    page.clock.fast_forward(30_000)
    expect(page.locator("h1")).to_have_text("Sprint: 2 right", timeout=15_000)


def test_a_typed_number_is_judged_at_once_unless_it_is_unclear(page, relay):
    page.goto(f"{relay.url}/drill/?focus=totals")
    page.fill("#answer", "1.5")
    button(page, "answer").click()
    expect(page.locator(".verdict")).to_contain_text("whole number", timeout=15_000)
    relay.is_cut = True
    page.fill("#answer", "")
    page.keyboard.type("99\n")
    expect(page.locator("[data-verdict=mistake]")).to_contain_text("you said 99")
    relay.is_cut = False
    all_sent(page)
    assert Decision.objects.get().move == "99"


def test_an_amount_and_a_percentage_are_judged_as_the_server_judges_them(page, relay):
    def facts(name):
        return map(float, attributes(page, f"[data-fact={name}]", "data-value"))

    def mean():
        return sum(a * b for a, b in zip(facts("result"), facts("chance"), strict=True))

    for focus, typed in (
        ("insurance-bets", lambda: f"${next(facts('bet')) / 2:.2f}"),
        ("expected-value", lambda: f"{100 * mean():.1f}%"),
    ):
        page.goto(f"{relay.url}/drill/?focus={focus}")
        relay.is_cut = True
        page.fill("#answer", typed())
        button(page, "answer").click()
        expect(page.locator("[data-verdict=correct]")).to_be_visible()
        relay.is_cut = False
        all_sent(page)
    assert list(Decision.objects.values_list("correct", flat=True)) == [True, True]


def test_sixty_hands_with_no_signal_across_a_reload_are_all_in_progress(page, relay, player):
    page.goto(f"{relay.url}/login/")
    page.fill("[name=username]", "player")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "login" not in url)
    page.goto(f"{relay.url}/")
    play(page, "1")
    wait_until(page, IS_KEPT)

    relay.is_cut = True
    page.goto(f"{relay.url}/")
    page.wait_for_selector("[data-card]")
    hands = play(page, "10" + "1" * 28)
    assert hands[7] == hands[1]
    shown = attributes(page, "[data-card]", "data-card")
    page.reload()
    page.wait_for_selector("[data-card]")
    assert play(page, "1" * 29 + "0")[0] == shown
    expect(page.locator(".signal")).to_have_text("Offline · 60 answers waiting")
    for path, words in [("chart", "Hard"), ("learn", "lesson"), ("table", "needs a connection")]:
        page.goto(f"{relay.url}/{path}/")
        expect(page.locator("main")).to_contain_text(words, ignore_case=True)

    relay.is_cut, relay.loses_replies = False, True
    page.wait_for_timeout(2500)
    relay.loses_replies = False
    all_sent(page)
    page.goto(f"{relay.url}/progress/")
    kinds = ", ".join(f"[data-category={name}]" for name in ("hard", "soft", "pairs", "insurance"))
    assert sum(map(int, attributes(page, kinds, "data-total"))) == 61
    assert marks() == "110" + "1" * 57 + "0"
    assert Drill.objects.count() == 2

    # In mid-drill, the pack takes over when the hands dealt ahead run out.
    page.goto(f"{relay.url}/")
    relay.is_cut = True
    for _ in range(5):
        expect(page.locator(".moves:not(.sent)")).to_be_visible(timeout=15_000)
        play(page, "1")
    warnings = []
    page.once("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    log_out = "document.querySelector('[action=\"/logout/\"] button').click()"
    page.evaluate(log_out)
    assert "5 answers" in warnings[0]
    relay.is_cut = False
    all_sent(page)
    assert Decision.objects.count() == 66
    with page.expect_navigation():
        page.evaluate(log_out)
    wait_until(page, "caches.keys().then(names => names.length + localStorage.length === 0)")
