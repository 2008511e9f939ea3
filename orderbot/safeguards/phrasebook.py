"""Kinds of phrase, each listed as data."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from orderbot.ordering.matching.spelling import is_everyday

_NOTATION = re.compile(r"<(\w+)>|[\[\]|,]|[^\s\[\]|,]+")
_MARKS = {"[": "(?:", "]": ")", "|": "|", ",": "|"}
_LONGEST = 10  # words in a phrase
_SHORTEST_MENDED = 5  # "donr" is as near to "done" as to "dont"


def load(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


class Phrasebook:
    """Commas separate phrases, "[a|b|] c" stands for "a c", "b c" and "c", and "<name>" for any phrase of that part."""

    def __init__(self, kinds: Mapping[str, str], parts: Mapping[str, str]) -> None:
        self._kinds, self._parts = kinds, parts
        self.kind_of = lru_cache(maxsize=20_000)(self._kind_of)
        self.mended = lru_cache(maxsize=20_000)(self._mended)

    def phrases(self, words: Sequence[str], start: int) -> Iterator[tuple[int, str]]:
        """The end and the kind of each phrase that begins at `start`, shortest first."""
        for end in range(start + 1, min(start + _LONGEST, len(words)) + 1):
            if words[end - 1] not in self._words:
                return
            if kind := self.kind_of(" ".join(words[start:end])):
                yield end, kind

    def _kind_of(self, phrase: str) -> str | None:
        """A phrase of two kinds has the first."""
        found = self._pattern.fullmatch(f"{phrase} ")
        return found.lastgroup if found else None

    def _mended(self, word: str) -> str:
        """The book's own word for "yesss" or "plase". A real word is no typo for another."""
        undrawn = (word, re.sub(r"(.)\1{2,}", r"\1\1", word), re.sub(r"(.)\1+$", r"\1", word))
        known = next((each for each in undrawn if each in self._words), None)
        if known == word or not word.isalpha() or is_everyday(word):
            return word
        near = process.extractOne(word, self._long_words, scorer=OSA.distance, score_cutoff=1)
        return known or (near[0] if near else word)

    @cached_property
    def _words(self) -> frozenset[str]:
        listings = " ".join([*self._kinds.values(), *self._parts.values()])
        return frozenset(found[0] for found in _NOTATION.finditer(listings) if not found[1] and found[0] not in _MARKS)

    @cached_property
    def _long_words(self) -> list[str]:
        return sorted(word for word in self._words if len(word) >= _SHORTEST_MENDED)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(f"(?P<{kind}>{self._regex(listing)})" for kind, listing in self._kinds.items()))

    def _regex(self, listing: str) -> str:
        return "".join(
            f"(?:{self._regex(self._parts[found[1]])})" if found[1] else _MARKS.get(found[0], f"{re.escape(found[0])} ")
            for found in _NOTATION.finditer(listing)
        )
