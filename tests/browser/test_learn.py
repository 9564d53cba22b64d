from playwright.sync_api import expect


def letters(page, row):
    fields = page.locator(f"input[name^={row}-]")
    return "".join(fields.evaluate_all("fields => fields.map(field => field.value || '.')"))


def test_the_chart_is_painted_by_dragging_tapping_and_typing_and_survives_a_reload(page):
    page.goto("/learn/fill/?part=soft")
    page.get_by_role("rowheader", name="17").click()
    page.locator("label.is-double").click()
    page.locator("[name=soft17-3]").drag_to(page.locator("[name=soft17-6]"))
    page.locator("[name=soft18-2]").focus()
    page.keyboard.type("dddddxsshhs")
    page.keyboard.press("Backspace")
    page.reload()
    expect(page.locator("[data-cell=soft17-3]")).to_have_class("is-double")
    assert (letters(page, "soft17"), letters(page, "soft18")) == ("HDDDDHHHHH", "DDDDDSSHH.")

    page.get_by_role("button", name="Mark it").click()
    expect(page.locator("[data-right]")).to_contain_text("19 of 80 right")
