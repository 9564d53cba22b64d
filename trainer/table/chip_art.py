"""Chips as the table draws them."""

from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from trainer.blackjack.chips import CHIP

DENOMINATIONS = (1, 5, 25, 100)
_TALLEST_STACK = 4


def rack(bet: int | str) -> list[tuple[int, int]]:
    """Each chip, and the bet with that chip added. A bet that was refused counts as none."""
    return [(chip, chip + (bet if isinstance(bet, int) else 0)) for chip in DENOMINATIONS]


@lru_cache(maxsize=256)
def chip_stack(tenths: int) -> SafeString:
    """An amount as a dealer would stack it, with the largest chips at the bottom."""
    left, chips = max(tenths // CHIP, 1), []
    for chip in reversed(DENOMINATIONS):
        count, left = divmod(left, chip)
        chips += [chip] * min(count, _TALLEST_STACK)
    return format_html(
        '<svg class="chip-stack" viewBox="0 0 40 32" aria-hidden="true">{}</svg>',
        format_html_join(
            "",
            '<use class="chip-{}" href="#chip-lying" y="{}"/>',
            ((chip, -4 * height) for height, chip in enumerate(chips[:_TALLEST_STACK])),
        ),
    )
