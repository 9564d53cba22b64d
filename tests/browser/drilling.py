"""Playing hands in a browser."""

from playwright.sync_api import expect

from tests.playing import DEFAULT, published_move


def attributes(page, selector, name):
    return page.locator(selector).evaluate_all(
        "(elements, name) => elements.map(element => element.getAttribute(name))", name
    )


def enabled_moves(page):
    return attributes(page, "button[name=move]:enabled", "value")


def right_move(page, key=DEFAULT):
    cards = attributes(page, "[data-hand=player] [data-card]", "data-card")
    (upcard,) = attributes(page, "[data-hand=dealer] [data-card]", "data-card")
    return published_move(cards, upcard, enabled_moves(page), key)


def wrong_move(page, key=DEFAULT):
    return next(move for move in enabled_moves(page) if move != right_move(page, key))


def button(page, move):
    return page.locator(f"button[name=move][value={move}]")


def take_turn(page, act):
    """Do something that ends the turn, and wait until the next hand takes input."""
    turn = page.input_value("[name=turn]")
    act()
    expect(page.locator(f'[name=turn][value="{turn}"]')).to_have_count(0, timeout=15_000)
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")


def press(page, move):
    take_turn(page, button(page, move).click)
