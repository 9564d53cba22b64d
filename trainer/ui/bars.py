"""Each move's expected value as a bar from zero."""

from django.utils.safestring import SafeString, mark_safe

from trainer.blackjack.hands import Move

_MARKS = {
    "good": """ <span role="img" aria-label="the chart's move">✓</span>""",
    "bad": """ <span role="img" aria-label="the mistake">✗</span>""",
    "": "",
}


def odds_table(
    odds: dict[Move, float], right: Move | None = None, wrong: Move | None = None
) -> SafeString:
    """Best first, in chips per 100 bet. An answer costs several, which a template makes dear."""
    low, high = min(0, *odds.values()), max(0, *odds.values())
    scale = 100 / ((high - low) or 1)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)
    # The two moves being compared must never look equal.
    gap = abs(odds[right or ranked[0]] - odds[wrong or ranked[min(1, len(ranked) - 1)]]) * 100
    digits = 1 if gap >= 0.1 or not gap else 2 if gap >= 0.01 else 3
    zero = f"{-low * scale:.1f}%"

    def row(move: Move) -> str:
        value = odds[move]
        tone = "good" if move == right else "bad" if move == wrong else ""
        figure = f"{value * 100:+.{digits}f}".replace("-", "−") if value else "0"
        start, width = (min(value, 0) - low) * scale, abs(value) * scale
        return (
            f'<tr class="{tone}"><th scope="row">{move.capitalize()}{_MARKS[tone]}</th>\n'
            f'<td><svg aria-hidden="true">'
            f'<rect x="{start:.1f}%" width="{width:.1f}%" height="100%" rx="2"/>'
            f'<line x1="{zero}" x2="{zero}" y1="-40%" y2="140%"/></svg></td>\n'
            f"<td>{figure}</td></tr>\n"
        )

    caption = "<caption>Average result per 100 chips bet</caption>\n"
    return mark_safe(f'<table class="odds">{caption}{"".join(map(row, ranked))}</table>')
