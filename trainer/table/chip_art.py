"""Chips as the table draws them."""

from decimal import Decimal
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from trainer.blackjack.chips import CHIP
from trainer.blackjack.money import break_down
from trainer.ui.templatetags.chips import draw_chips

DENOMINATIONS = (1, 5, 25, 100)
_TALLEST_STACK = 4


def rack(bet: int | str) -> list[tuple[int, int]]:
    """Each chip, and the bet with that chip added. A bet that was refused counts as none."""
    return [(chip, chip + (bet if isinstance(bet, int) else 0)) for chip in DENOMINATIONS]


@lru_cache(maxsize=256)
def chip_stack(tenths: int) -> SafeString:
    """An amount as a dealer would stack it, with the largest chips at the bottom."""
    whole = Decimal(max(tenths // CHIP, 1))
    chips = [chip for chip, count in break_down(whole) for _ in range(min(count, _TALLEST_STACK))]
    return format_html(
        '<svg class="chip-stack" viewBox="0 0 40 32" aria-hidden="true">{}</svg>',
        draw_chips(chips[:_TALLEST_STACK]),
    )
