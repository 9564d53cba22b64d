import re

from django.template import Context, Template

from trainer.ui.grid import Checkbox, Square, build_grid


def drawn(square_at):
    page = Template("{% load chart_grid %}{% chart_grid grid %}")
    return page.render(Context({"grid": build_grid(square_at)}))


def test_a_grid_is_three_tables_of_34_rows_by_10_upcards():
    tables = drawn(lambda cell: Square(cell.key)).split("<table")[1:]
    assert [table.count('scope="row"') for table in tables] == [16, 8, 10]
    assert [table.count("<td") for table in tables] == [160, 80, 100]
    assert re.findall(r"<span>soft18-(.)</span>", tables[1]) == list("23456789TA")


def test_a_link_is_spoken_with_its_place():
    page = drawn(lambda cell: Square("S", label="Stand", href="/x/?a=1&b=2"))
    assert '<a href="/x/?a=1&amp;b=2" aria-label="Hard 16 v 10: Stand">S</a>' in page


def test_only_the_picked_checkboxes_are_checked():
    page = drawn(lambda cell: Square(checkbox=Checkbox("cells", cell.key, cell.key == "pair8-A")))
    assert re.findall(r'value="([^"]+)"[^>]* checked', page) == ["pair8-A"]


def test_what_a_caller_supplies_stays_text():
    markup = '"><i>'
    assert "<i>" not in drawn(lambda cell: Square(markup, markup, markup, markup))
    assert "<i>" not in drawn(lambda cell: Square(checkbox=Checkbox(markup, markup)))
