"""Read the words that are left beside a dish's name as that dish's options."""

from collections.abc import Sequence
from typing import NamedTuple

from orderbot.ordering.foods import CARRIERS
from orderbot.ordering.lookup import Fit
from orderbot.ordering.menu import Dish, Menu, OptionId
from orderbot.ordering.terms import Term, terms

NEGATIONS = frozenset({"no", "without"})
LEADS = NEGATIONS | {"extra", "light"}
_LONGEST = 6  # terms in an option's name


class Wish(NamedTuple):
    text: str  # "no onion"
    lead: str  # "no"
    options: list[OptionId]
    is_whole: bool  # not "olives" for Black Olives
    is_clear: bool  # not "green" for Green Peppers


def read_wishes(
    menu: Menu, dish: Dish, text: str, words: Sequence[Term], used: int
) -> tuple[list[Wish], list[Term]] | None:
    """The wishes and the stray words. None if a word that asks for a change ("no", "with") leads to no option."""
    wishes: list[Wish] = []
    strays: list[Term] = []
    at = end = 0
    while at < len(words):
        word, last = words[at], wishes[-1] if wishes and at == end else None
        if used >> at & 1 or (word.key == "or" and last and last.lead in NEGATIONS):
            at, end = at + 1, end + (word.key == "or")
        elif found := _longest_wish(menu, dish, text, words, used, at):
            wish, at = found
            wishes.append(wish if "with" in word.links or "add" in word.links else _carry_on(last, wish))
            end = at
        elif word.key in LEADS or "with" in word.links:
            return None
        else:
            strays.append(word)
            at += 1
    return wishes, strays


def _carry_on(last: Wish | None, wish: Wish) -> Wish:
    """ "no onion or olives" is no olives too, but "no onion, large" is large."""
    if last and last.lead in NEGATIONS and not wish.lead and last.options[0].group == wish.options[0].group:
        return wish._replace(text=f"{last.lead} {wish.text}", lead=last.lead)
    return wish


def _longest_wish(
    menu: Menu, dish: Dish, text: str, words: Sequence[Term], used: int, start: int
) -> tuple[Wish, int] | None:
    stop = start + 1
    while stop < min(len(words), start + _LONGEST) and not used >> stop & 1 and "," not in words[stop].links:
        stop += 1
    lead = words[start].key if words[start].key in LEADS else ""
    for end in range(stop, start, -1):
        for first in range(start, min(start + 1 + bool(lead), end)):  # "Extra Large" may be a name by itself
            found = menu.fit_options(dish, words[first:end])
            unsaid = [_unsaid(menu, key, fit, words) for key, fit in found.items()]
            is_bare = end == first + 1 and (words[first].is_amount or words[first].key in LEADS)
            if found and not (is_bare and all(unsaid)):  # "2 latte" has no "2 Shots"
                said = text[words[first].start : words[end - 1].end]
                is_whole = any(fit.is_complete for fit in found.values())
                is_clear = any(
                    not fit.is_guess and (fit.has_head or not rest)
                    for fit, rest in zip(found.values(), unsaid, strict=True)
                )
                return Wish(f"{lead} {said}" if first > start else said, lead, [*found], is_whole, is_clear), end
    return None


def _unsaid(menu: Menu, key: OptionId, fit: Fit, words: Sequence[Term]) -> set[str]:
    """ "oat" says all of Oat Milk, and "12" all of "12 Wings" when the text says "wings" anyway."""
    if fit.said >> len(fit.entry.words) and fit.entry.has_aside:  # `10"` for `Small (10")`
        return set()
    understood = {word.key for word in (*words, *terms(menu.groups[key.group].label))}
    omitted = {word.key for word in fit.omitted}
    return omitted - understood - CARRIERS if len(omitted) < len(fit.entry.words) else omitted
