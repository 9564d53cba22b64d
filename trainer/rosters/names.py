"""Putting names in order, and telling when two may be one person's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache, lru_cache
from itertools import takewhile
from typing import Generic, TypeVar

from pyuca import Collator

from trainer.rosters.words import SUFFIX

Key = tuple[int, ...]
T = TypeVar("T")

_BETWEEN_WORDS = re.compile(r"[\s,.‐–-]+")
# Bounds the search in a class where hundreds share a name.
_MOST_COMPARED = 30


class Likeness(IntEnum):
    NONE = 0
    # J Park or Joanna Park, beside Jo Park.
    SHORTENED = 1
    # Accents, punctuation, the order of the words or a middle name.
    RESPELLED = 2


@cache
def collator() -> Collator:
    """Its table takes a moment to load, so call this before taking a lock."""
    return Collator()


@lru_cache(maxsize=8192)
def sort_key(text: str) -> Key:
    """By the Unicode Collation Algorithm, in which Ł is an L and Ø an O."""
    return tuple(collator().sort_key(text))


def last_word(name: str) -> str:
    """What stands in for the family name of one whose name came whole."""
    words = [word for word in name.replace(",", " ").split() if not SUFFIX.fullmatch(word)]
    return words[-1] if words else name


@lru_cache(maxsize=8192)
def _words(name: str) -> tuple[Key, ...]:
    """Each word's bare letters: a sort key gives accents and case only after its first zero."""
    words = ("".join(filter(str.isalpha, word)) or word for word in _BETWEEN_WORDS.split(name))
    keys = (tuple(takewhile(bool, sort_key(word.replace("ʼ", "")))) for word in words)
    return tuple(filter(None, keys))


def _joined(name: str) -> Key:
    return sum(_words(name), ())


def likeness(one: str, other: str) -> Likeness:
    fewer, more = sorted((set(_words(one)), set(_words(other))), key=len)
    if fewer and (_joined(one) == _joined(other) or (len(fewer) > 1 and fewer <= more)):
        return Likeness.RESPELLED
    begins_alike = (
        any(word[: len(rest)] == rest[: len(word)] for rest in more - fewer)
        for word in fewer - more
    )
    return Likeness.SHORTENED if fewer & more and all(begins_alike) else Likeness.NONE


class NameIndex(Generic[T]):
    """Finds those with a name like a given one, without comparing every pair."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self._by_word: defaultdict[Key, list[tuple[str, T]]] = defaultdict(list)
        for name, value in named:
            for word in {*_words(name), _joined(name)}:
                self._by_word[word].append((name, value))

    def like(self, name: str) -> Iterator[tuple[T, Likeness]]:
        """The most alike first."""
        found = {
            value: likeness(name, other)
            for word in (_joined(name), *_words(name))
            for other, value in self._by_word.get(word, [])[:_MOST_COMPARED]
        }
        return (pair for pair in sorted(found.items(), key=lambda pair: -pair[1]) if pair[1])
