"""Play money. Every amount is a whole number of tenths of a chip.

Bets are whole chips, so 3 to 2, 6 to 5, half a bet and insurance all come out exact.
"""

CHIP = 10


def format_chips(amount: int) -> str:
    """An amount in chips, as a bare number: `1000`, `7.5`, `-0.5`."""
    whole, tenths = divmod(abs(amount), CHIP)
    return f"{'-' if amount < 0 else ''}{whole}{f'.{tenths}' if tenths else ''}"
