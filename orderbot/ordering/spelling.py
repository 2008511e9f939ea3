"""Guess which word of the menu a misspelt word stands for."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from orderbot.ordering.words import Word

_EVERYDAY = 1000  # uses in the dictionary's corpus


class Spelling(NamedTuple):
    text: str
    key: str
    near: tuple[str, ...] = ()  # guesses that are safe only beside the other words of a name
    plain: bool = False  # ordinary English, to the caller


@cache
def english() -> SpellChecker:
    return SpellChecker()


def is_everyday(text: str) -> bool:
    return english()[text] >= _EVERYDAY


def _y_as_i(key: str) -> str:
    """A key may end in y where its word ends in i."""
    return key.replace("y", "i")


class Speller:
    def __init__(self, menu_words: Iterable[str]) -> None:
        self._known = set(menu_words)
        self._by_initial: dict[str, list[str]] = {}
        for key in sorted(self._known):
            if key.isalpha() and len(key) > 2:
                self._by_initial.setdefault(key[0], []).append(key)
        self._guess = lru_cache(maxsize=4096)(self._guess_afresh)

    def knows(self, key: str) -> bool:
        return key in self._known

    def spell(self, word: Word, *, plain: bool = False) -> Spelling:
        if plain or word.key in self._known or len(word.key) < 3 or not word.key.isalpha():
            return Spelling(word.text, word.key, plain=plain)
        return self._guess(word.text, word.key)

    def _guess_afresh(self, text: str, key: str) -> Spelling:
        candidates = self._by_initial.get(key[0], [])
        close = process.extract(key, candidates, scorer=OSA.distance, processor=_y_as_i, score_cutoff=2, limit=4)
        if is_everyday(text):  # a real word is not a typo for another
            slips = [name for name, distance, _ in close if distance == 1 and len(key) > 3]
            participles = [text + ending for ending in ("d", "ed", f"{text[-1]}ed") if text + ending in self._known]
            longer = [name for name, _, _ in close if name.startswith(key) and len(key) > 4]
            return Spelling(text, key, (*participles, *slips, *longer))
        allowed = 0 if len(key) < 4 else 1 if len(key) < 7 else 2
        best = [name for name, distance, _ in close if distance == close[0][1] <= allowed]
        if not best and len(key) > 3:  # a word cut short
            best = [name for name in candidates if name.startswith(key)]
        if len(best) == 1:
            return Spelling(text, best[0])
        return Spelling(text, key, tuple(name for name, _, _ in close))
