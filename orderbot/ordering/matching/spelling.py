"""Guess which word of the menu a misspelt word stands for."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from orderbot.ordering.once import once
from orderbot.ordering.words import Word

_EVERYDAY, _VERY_COMMON = 1000, 500_000  # uses in the dictionary's corpus


class Spelling(NamedTuple):
    text: str
    key: str
    near: tuple[str, ...] = ()  # guesses that are safe only beside the other words of a name
    plain: bool = False  # ordinary English, to the caller


@once
def english() -> SpellChecker:
    return SpellChecker()


def is_everyday(text: str) -> bool:
    return english()[text] >= _EVERYDAY


def is_very_common(text: str) -> bool:
    """ "Can" and "good" are, whatever dishes have them in their names. "Box" and "club" are not."""
    return len(text) < 3 or english()[text] >= _VERY_COMMON


def _y_as_i(key: str) -> str:
    """A key may end in y where its word ends in i."""
    return f"{key[:-1]}i" if key.endswith("y") else key


class Speller:
    def __init__(self, menu_words: Iterable[str]) -> None:
        self._known = set(menu_words)
        self._words = sorted(key for key in self._known if key.isalpha() and len(key) > 2)
        self._by_initial = {initial: list(words) for initial, words in groupby(self._words, itemgetter(0))}
        self._guess = lru_cache(maxsize=4096)(self._guess_afresh)

    def knows(self, key: str) -> bool:
        return key in self._known

    def spell(self, word: Word, *, plain: bool = False) -> Spelling:
        if plain or len(word.key) < 2 or not word.key.isalpha():
            return Spelling(word.text, word.key, plain=plain)
        return self._guess(word.text, word.key)

    def _guess_afresh(self, text: str, key: str) -> Spelling:
        tenses = [form for form in other_tenses(text) if form in self._known]
        if key in self._known:
            return Spelling(text, key, tuple(tenses))
        candidates = self._by_initial.get(key[0], [])
        close = process.extract(key, candidates, scorer=OSA.distance, processor=_y_as_i, score_cutoff=2, limit=4)
        longer = [name for name in candidates if name.startswith(key)]
        near = [*tenses, *(name for name in self._words if _is_compound(name, key) or _is_compound(key, name))]
        if len(key) < 3:
            return Spelling(text, key, tuple(name for name in longer if name == key + key[-1]))
        if is_everyday(text):  # a real word is not a typo for another
            slips = [name for name, edits, _ in close if len(text) > 3 and (edits == 1 or sorted(name) == sorted(key))]
            return Spelling(text, key, (*near, *slips, *(longer[:1] if len(key) > 4 else ())))
        allowed = 0 if len(key) < 4 else 1 if len(key) < 7 else 2
        best = [name for name, edits, _ in close if edits == close[0][1] <= allowed]
        if not best and len(key) == 6 and not english()[text]:  # spelt by ear
            best = [name for name, _, _ in close if name[:4] == key[:4]]
        best = [name for name in best if name[-1] == key[-1]] or best
        if len(key) > 3 and longer and (not best or english()[text]):  # a word cut short
            best = [name for name in longer if name == longer[0] or not name.startswith(longer[0])]
        if not best and len(key) > 5 and not english()[text]:  # a slip in the first letter
            best = [name for name, _, _ in process.extract(key, self._words, scorer=OSA.distance, score_cutoff=1)]
        if len(best) == 1:
            return Spelling(text, best[0], tuple(name for name, edits, _ in close if edits == 1 and name != best[0]))
        return Spelling(text, key, (*near, *(name for name, _, _ in close)))


def other_tenses(text: str) -> list[str]:
    """People leave "-ed" off a word, or put it on."""
    if text.endswith(("ing", "ty")):
        return [f"{text.removesuffix('ing').removesuffix('y')}ed"]
    if text.endswith("ed"):
        return [stem for stem in (text[:-2], text[:-3] if text[-3:-2] == text[-4:-3] else "") if len(stem) > 3]
    return [text + ending for ending in ("d" if text[-1] == "e" else "ed", f"{text[-1]}ed")]


def _is_compound(word: str, end: str) -> bool:
    return word.endswith(end) and 3 < len(end) < len(word) - 2 and is_everyday(word.removesuffix(end))
