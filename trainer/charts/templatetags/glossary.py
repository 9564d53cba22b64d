"""Links from a term, wherever it appears, to its place in the guide."""

from collections.abc import Callable

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from trainer.blackjack.rules import Rules
from trainer.blackjack.wording import rules_in_short, rules_in_words

register = template.Library()

# Other pages and people's bookmarks rely on these.
ANCHORS = frozenset(
    (
        *("hard", "soft", "pair", "blackjack", "bust", "push", "upcard", "hole-card", "peek"),
        *("hit", "stand", "double", "split", "surrender", "insurance", "even-money"),
        *("basic-strategy", "house-edge", "odds", "rules"),
        *("decks", "soft-17", "das", "late-surrender", "early-surrender", "no-hole-card"),
        *("payout", "double-limits", "split-limits", "rsa", "hsa", "sas"),
    )
)
# Parts of a rules key that are not an anchor themselves.
_ANCHOR_OF_PART = {
    **{f"{decks}d": "decks" for decks in range(1, 9)},
    **dict.fromkeys(("h17", "s17"), "soft-17"),
    **dict.fromkeys(("ls", "ns"), "late-surrender"),
    **dict.fromkeys(("es", "es10"), "early-surrender"),
    **dict.fromkeys(("d9", "d10"), "double-limits"),
    **dict.fromkeys(("sp2", "sp3"), "split-limits"),
    "ndas": "das",
    "enhc": "no-hole-card",
    "6to5": "payout",
}


def guide_url(name: str, rules: Rules | str | None = None) -> str:
    """`name` is an anchor or a part of a rules key, in any letter case."""
    name = name.lower().replace(" ", "-")
    anchor = _ANCHOR_OF_PART.get(name, name)
    if anchor not in ANCHORS:
        raise ValueError(f"The guide has no term {name!r}. It has {', '.join(sorted(ANCHORS))}.")
    return f"{reverse('charts:guide', query={'rules': str(rules)} if rules else None)}#{anchor}"


@register.simple_tag
def term(name: str, words: str = "", rules: Rules | str | None = None) -> SafeString:
    """`{% term "DAS" %}`, or `{% term "soft" "soft totals" %}` to show other words."""
    return format_html('<a class="term" href="{}">{}</a>', guide_url(name, rules), words or name)


@register.filter
def rules_with_terms(rules: Rules | str) -> SafeString:
    """The rules in words, each linked to what it means."""
    return mark_safe(" · ".join(_terms(rules).values()))


@register.filter
def short_rules_with_terms(rules: Rules | str) -> SafeString:
    return mark_safe(" · ".join(_terms(rules, rules_in_short).values()))


@register.filter
def terms_beside(rules: Rules, other: Rules) -> list[tuple[SafeString, bool]]:
    """Each rule as a link, and whether the other table has it too."""
    return [(link, part in other.key.split("-")) for part, link in _terms(rules).items()]


def _terms(
    rules: Rules | str, in_words: Callable[[Rules | str], str] = rules_in_words
) -> dict[str, SafeString]:
    parts = zip(str(rules).split("-"), in_words(rules).split(" · "), strict=True)
    return {part: term(part, words, rules) for part, words in parts}
