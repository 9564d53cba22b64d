"""Each move's expected value as a bar from zero."""

from typing import Any, NamedTuple

from trainer.blackjack.hands import Move


class Bar(NamedTuple):
    move: Move
    figure: str
    tone: str
    # Percentages of the plot's width.
    start: str
    width: str


def odds_bars(
    odds: dict[Move, float], right: Move | None = None, wrong: Move | None = None
) -> dict[str, Any]:
    """Best first, in chips per 100 bet."""
    low, high = min(0, *odds.values()), max(0, *odds.values())
    scale = 100 / ((high - low) or 1)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)
    # The two moves being compared must never look equal.
    gap = abs(odds[right or ranked[0]] - odds[wrong or ranked[min(1, len(ranked) - 1)]]) * 100
    digits = 1 if gap >= 0.1 or not gap else 2 if gap >= 0.01 else 3
    return {
        "zero": f"{-low * scale:.1f}",
        "bars": [
            Bar(
                move=move,
                figure=f"{odds[move] * 100:+.{digits}f}".replace("-", "−") if odds[move] else "0",
                tone="good" if move == right else "bad" if move == wrong else "",
                start=f"{(min(odds[move], 0) - low) * scale:.1f}",
                width=f"{abs(odds[move]) * scale:.1f}",
            )
            for move in ranked
        ],
    }
