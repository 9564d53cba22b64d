from playwright.sync_api import expect


def watch(page):
    """The count of the cards that come into view, by a clock that is moved on by hand."""
    expect(page.locator(".flashes [data-card]:visible")).to_have_count(0)
    pace, ranks = int(page.get_attribute(".flashes", "data-flashes")), []
    page.click("[data-start]")
    page.clock.run_for(500)
    in_view = "cards => cards.filter(c => c.checkVisibility()).map(c => c.dataset.card[0])"
    while flash := page.eval_on_selector_all(".flashes [data-card]", in_view):
        ranks += flash
        page.clock.run_for(pace)
    assert 45 <= len(ranks) <= 49
    return sum(rank in "23456" for rank in ranks) - sum(rank in "TJQKA" for rank in ranks)


def test_a_deck_flashes_by_on_its_own_page_and_in_a_drill(page):
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto("/learn/counting/countdown/?at_once=3&seconds=15")
    expect(page.locator("#count")).to_be_hidden()
    page.fill("#count", str(watch(page)))
    page.click("text=Check")
    expect(page.locator("[data-verdict=correct]")).to_contain_text("Your best so far")

    page.goto("/drill/?focus=countdown-30-3")
    page.fill("#answer", str(watch(page)))
    page.click("#move-answer")
    expect(page.locator("[data-verdict=correct]")).to_be_visible()
    expect(page.locator("[data-start]")).to_be_visible()
