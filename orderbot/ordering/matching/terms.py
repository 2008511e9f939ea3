"""Reduce a name to the terms that carry its meaning: `1/4lb`, "a quarter pound" and "4 oz" are all one term."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from orderbot.ordering.matching.english import ENGLISH, any_of, key_set
from orderbot.ordering.words import Word, is_punctuation, keys, split

_SIGNS = re.compile(
    r"""(?P<inch>(?<=[\d½])\s?(?:["”″]|''|’’))|(?P<half>[¼-¾⅐-⅞])|(?P<without>\bw/o(?:ut)?\b)|(?P<with>\bw/)"""
    rf"|(?P<number>\b{any_of(ENGLISH['codes']['short_marks'])}\b\.?(?=\s*\d))|(?P<and>[()\[\]])",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(\d{1,6}(?:[.,]\d{1,3})?)(?:/([1-9]\d?))?")
_AMOUNTS: dict[str, float] = ENGLISH["measures"]["amounts"]
_UNITS = {key: unit for names, unit in ENGLISH["measures"]["units"].items() for key in keys(names)}
_BARE_UNITS = key_set(ENGLISH["measures"]["bare_units"])
_FILLERS = key_set(ENGLISH["measures"]["fillers"])
_SHORT_FORMS = {key: full for names, full in ENGLISH["terms"]["short_forms"].items() for key in keys(names)}
_AFTER_X = key_set(ENGLISH["terms"]["after_x"])
_EMPTY = key_set(ENGLISH["terms"]["empty"])


class Term(NamedTuple):
    text: str
    key: str
    start: int
    end: int
    links: tuple[str, ...]  # the empty words and punctuation just before it

    @property
    def is_amount(self) -> bool:
        return self.key[0].isdigit()

    @property
    def forms(self) -> tuple[str, ...]:
        """A misspelling is nearer to the word as written: "vegeterian" is far from the key "vegetable"."""
        return (self.key,) if self.is_amount or self.text == self.key else (self.key, self.text)


def terms(text: str) -> list[Term]:
    words, at = list(words_and_signs(text)), 0
    found: list[Term] = []
    links: list[str] = []
    while at < len(words):
        word = words[at]
        key, at = _measure(words, at) or (_SHORT_FORMS.get(word.key, word.key), at + 1)
        if key == "x" and at < len(words) and words[at].key in _AFTER_X:
            key = "extra"
        is_article = key == "a" and (not found or links)  # not in "Set Meal A"
        if key in _EMPTY or is_article or is_punctuation(word):
            links.append(key)
            continue
        for part in key.split():
            found.append(Term(word.text if part == key else part, part, word.start, words[at - 1].end, (*links,)))
            links.clear()
    return found


def ounces(text: str) -> float | None:
    """The first weight in it."""
    return next((float(term.key[:-2]) for term in terms(text) if term.is_amount and term.key.endswith("oz")), None)


def differ_by_a_unit(first: str, second: str) -> bool:
    """As "12" and `12"` do, but not "12 oz" and `12"`."""
    both = [*terms(first), *terms(second)]
    return len(both) == 2 and both[0].text == both[1].text and any(term.key.isdigit() for term in both)


def words_and_signs(text: str) -> Iterator[Word]:
    """As `split` gives them, and the signs that it passes over. Any bracket has the text "(" and the key "and"."""
    at = 0
    for sign in (*_SIGNS.finditer(text), None):
        for word in split(text[at : sign.start() if sign else None]):
            yield word._replace(start=word.start + at, end=word.end + at)
        if sign:
            key = unicodedata.normalize("NFKD", sign[0]).replace("⁄", "/") if sign["half"] else str(sign.lastgroup)
            yield Word("(" if sign["and"] else key, key, *sign.span())
            at = sign.end()


def _amount(word: Word) -> float | None:
    if number := _NUMBER.fullmatch(word.key):
        return float(number[1].replace(",", ".")) / int(number[2] or 1)
    return _AMOUNTS.get(word.key)


def _measure(words: Sequence[Word], at: int) -> tuple[str, int] | None:
    """The key of the amount that begins here, in its smallest unit, and where it ends."""
    amount = _amount(words[at])
    if amount is None:
        is_one = words[at].key in _BARE_UNITS  # "a pound of wings"
        return ("{}{}".format(*_UNITS[words[at].key]), at + 1) if is_one else None
    end = at + 1
    for after, word in enumerate(words[end : end + 5], end + 1):
        if word.key in _UNITS:
            size, unit = _UNITS[word.key]
            after += word.key == "fl" and after < len(words)  # "fl oz"
            return f"{amount * size:g}{unit}", after
        more = _amount(word)
        if word.key == "dozen":
            amount, end = amount * 12, after
        elif more and after == end + 1 and _adds_up(words[end - 1], amount, word, more):
            amount, end = amount + more, after
        elif word.key not in _FILLERS:  # "a quarter of a pound"
            break
    return f"{amount:g}", end


def _adds_up(first: Word, amount: float, second: Word, more: float) -> bool:
    """ "1 1/2" and "twenty four" are one number each."""
    if first.text.isalpha():
        return second.text.isalpha() and amount >= 20 and more < 10
    return "/" in second.text and amount >= 1
