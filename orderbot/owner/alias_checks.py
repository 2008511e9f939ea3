"""Why a suggested name must not become an alias. A new alias may only give a meaning to words that have none."""

import re
from collections.abc import Iterator, Sequence

from orderbot.engines.reader.language import english
from orderbot.ordering.dishes import Dish
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.matching.foods import DRINKS, FOODS
from orderbot.ordering.matching.spelling import is_very_common
from orderbot.ordering.matching.terms import Term, terms
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import listed
from orderbot.safeguards.consent import is_yes, plain_command

UNDERSTOOD = "it is understood already"
_NAME = re.compile(r"[^<>{}\[\]()@$€£=:?\\]{2,40}")
_MOST_WORDS = 5


def essence(name: str) -> frozenset[str]:
    """The matcher takes a name's words in any order and form."""
    return frozenset(term.key for term in terms(name))


def objection(menu: Menu, dish: Dish, name: str) -> str:
    """Empty if there is none."""
    return next(_objections(menu, dish, name), "")


def _objections(menu: Menu, dish: Dish, name: str) -> Iterator[str]:
    words = terms(name)
    own = essence(" ".join((dish.name, *dish.aliases)))
    if not (_NAME.fullmatch(name) and 1 <= len(words) <= _MOST_WORDS):
        yield "it does not look like a name"
    match = match_dish(menu, name)
    if not match.is_sure and (options := menu.fit_options(menu.groups, words)):
        yield f"it already means the option {next(iter(options)).name}"
    if others := [other.name for other in match.dishes if other.name != dish.name]:
        yield f"it already means {listed(others, 'or', most=3)}"
    if match.is_sure:
        yield UNDERSTOOD
    if any(word.is_amount and word.key not in own for word in words):
        yield "its number could be a quantity or a size"
    for start in range(len(words)):
        for end in range(start, len(words)):
            if not own.issuperset(word.key for word in words[start : end + 1]):
                yield from _taken(menu, dish, name[words[start].start : words[end].end])
    if _is_plain_talk(words) or is_yes(name) or plain_command(name):
        yield "customers say that for other things"


def _taken(menu: Menu, dish: Dish, part: str) -> Iterator[str]:
    """With "large soda" as a name for Cola, nobody would get a large one by saying it."""
    match = match_dish(menu, part)
    if match.is_sure and match.dishes[0].name != dish.name:
        yield f"“{part}” already means {match.dishes[0].name}"
    if options := menu.find_options(dish, part):
        yield f"“{part}” already means the option {options[0].name}"


def _is_plain_talk(words: Sequence[Term]) -> bool:
    """Such as "takeaway" or "the usual"."""
    is_english = (
        word.text in english().plain_words or (word.text.isascii() and is_very_common(word.text)) for word in words
    )
    return all(is_english) and not any(word.key in FOODS | DRINKS for word in words)
