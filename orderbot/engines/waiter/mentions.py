"""Find the dishes that a text names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from text_to_num import text2num

from orderbot.engines.waiter import claims
from orderbot.ordering.dishes import Dish
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import Word, bare, split

_CHINESE_COUNTS = {"两": 2} | {letter: count for count, letter in enumerate("一二三四五六七八九十", 1)}
_FEW = 3
_COUNT_REACH = 3  # words, as in "two portions of"


class Mention(NamedTuple):
    start: int
    end: int
    dishes: list[Dish]  # more than one for part of a name
    quantity: int


def mentions(menu: Menu, text: str) -> list[Mention]:
    found: list[Mention] = []
    for start, end, names in _named(menu, text):
        before = text[found[-1].end if found else 0 : start]
        found.append(Mention(start, end, menu.in_order(names), _count_ending(before)))
    return found


def dishes_named(menu: Menu, text: str) -> list[str]:
    """Without those that only share a word such as "szechuan" with many others."""
    few = (each.dishes for each in mentions(menu, text) if len(each.dishes) <= _FEW)
    return list(dict.fromkeys(dish.name for dishes in few for dish in dishes))


def _named(menu: Menu, text: str) -> Iterator[tuple[int, int, list[str]]]:
    """By a whole name, by two words of one, or by a word as rare as "szechuan"."""
    words, spelled, at = bare(text), menu.spell(text), 0
    while at < len(words):
        hits = [
            hit
            for hit in menu.dish_names.hits(spelled, at)
            if hit.whole or (hit.in_order and (hit.end > at + 1 or _is_rare(words[at])))
        ]
        if hit := max(hits, key=lambda hit: (bool(hit.whole), hit.end), default=None):
            yield words[at].start, words[hit.end - 1].end, menu.dish_names.best(hit)
        at = hit.end if hit else at + 1


def _is_rare(word: Word) -> bool:
    return len(word.text) > 4 and not is_everyday(word.text) and not claims.has("allergens", word.text)


def number_in(word: Word) -> int | None:
    if word.key.isdecimal() and len(word.key) < 9:
        return int(word.key)
    for language in sorted(claims.LANGUAGES - {"zh"}):
        with suppress(ValueError):
            return int(text2num(word.text, language))
    return _CHINESE_COUNTS.get(word.text)


def _count_ending(text: str) -> int:
    """The two of "two large", but not the four of "for four, the"."""
    text = re.split(r"[:：(]", text)[-1]
    for word in reversed(split(text)[-_COUNT_REACH:]):
        if not word.text.isalnum() or claims.has("cost", word.text):
            break
        if count := number_in(word):
            return 1 if claims.ends_with("before_count", text[: word.start]) else count
    return 1


def without_names(text: str, found: list[Mention]) -> str:
    """Blanked, so that "Egg Fried Rice" speaks of no allergen. "No Peanut Sauce" still does."""
    for start, end, *_ in found:
        if not claims.ends_with("denial", text[:start].rstrip(" ,")) or text[:start].rstrip().endswith(","):
            text = text[:start] + "_" * (end - start) + text[end:]
    return text
