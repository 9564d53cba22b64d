"""A table's rules in words."""

from functools import lru_cache

from trainer.blackjack.rules import Rules

# Each part of a rules key in plain words, and as players shorten it.
_PARTS = {
    "h17": ("dealer hits soft 17", "H17"),
    "s17": ("dealer stands on soft 17", "S17"),
    "das": ("double after split", "DAS"),
    "ndas": ("no double after split", "no DAS"),
    "ls": ("late surrender", "surrender"),
    "ns": ("no surrender", "no surrender"),
    "es": ("early surrender", "early surrender"),
    "es10": ("early surrender except against an ace", "ES10"),
    "enhc": ("no hole card", "no hole card"),
    "6to5": ("blackjack pays 6 to 5", "6:5"),
    "d9": ("double on 9 to 11 only", "D9"),
    "d10": ("double on 10 or 11 only", "D10"),
    "sp2": ("split once only", "SP2"),
    "sp3": ("split to three hands", "SP3"),
    "rsa": ("resplit aces", "RSA"),
    "hsa": ("hit split aces", "HSA"),
    "sas": ("surrender after split", "SAS"),
}
# Two lines on a phone's felt.
_FELT_CHARACTERS = 78


@lru_cache(maxsize=256)
def words_by_part(key: str, *, short: bool = False) -> dict[str, str]:
    """A part that does nothing at this table is left out."""
    decks, *parts = Rules.parse(key).in_effect.key.split("-")
    shoe = "1 deck" if decks == "1d" else f"{decks.removesuffix('d')} decks"
    return {decks: shoe} | {part: _PARTS[part][short] for part in parts}


def rules_in_words(rules: Rules | str) -> str:
    return " · ".join(words_by_part(str(rules)).values())


def rules_in_short(rules: Rules | str) -> str:
    return " · ".join(words_by_part(str(rules), short=True).values())


def rules_unlike(rules: Rules, other: Rules) -> str:
    """Those of the rules that the other table does not have."""
    ours, theirs = words_by_part(rules.key), words_by_part(other.key)
    return " · ".join(words for part, words in ours.items() if part not in theirs)


def rules_on_felt(rules: Rules | str) -> str:
    words = rules_in_words(rules)
    words = words if len(words) <= _FELT_CHARACTERS else rules_in_short(rules)
    # A second line never starts with a dot.
    return words.replace(" ·", "\N{NO-BREAK SPACE}·")
