"""Find the dish that a name stands for, with any options that the name holds too."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from orderbot.ordering.dishes import Dish
from orderbot.ordering.matching import codes
from orderbot.ordering.matching.lookup import as_written, plainest
from orderbot.ordering.matching.omissions import is_harmless
from orderbot.ordering.matching.option_words import LEADS
from orderbot.ordering.matching.readings import Naming, Reading, Readings
from orderbot.ordering.menu import Menu

_LARGEST_QUANTITY = 20


class Match(NamedTuple):
    dishes: list[Dish]  # what the name may mean, in menu order
    options: list[str]  # the rest of its words, each a name for one option
    is_sure: bool  # there is one dish, and no need to ask


def match_dish(menu: Menu, text: str, among: Collection[str] | None = None) -> Match:
    """`among` names the only dishes that could be meant, such as those of one part of a deal."""
    dish = menu.folded_names.get(text.casefold())
    if dish and (among is None or dish.name in among):
        return Match([dish], [], True)
    names = menu.dishes if among is None else set(among)
    readings = Readings(menu, text)
    if mention := codes.mentioned(text, menu.dishes_by_code):
        return _by_number(readings, mention, names)
    return _by_name(readings, names)


def _by_name(readings: Readings, names: Collection[str], *, is_numbered: bool = False) -> Match:
    menu, found = readings.menu, readings.among(names)
    if not found:
        return Match([], [], False)
    chosen = _choose(found)
    first = chosen[0]
    dishes = menu.in_order({reading.dish.name for reading in chosen})
    is_shortlisted = names is not menu.dishes
    clear = (reading for reading in chosen if not reading.is_doubtful)
    is_sure = (
        len(dishes) == 1
        and any(
            _is_enough(each, is_shortlisted=is_shortlisted) or (is_numbered and not each.fit.used) for each in clear
        )
        and not any(_rivals(other, first) for other in found)
        and (first.fit.is_complete or not _names_another(readings, first.dish))
    )
    return Match(dishes, first.options, is_sure)


def _choose(found: Sequence[Reading]) -> list[Reading]:
    """The best reading and its equals. They leave the same options, which must suit whichever dish is picked."""
    first = min(found, key=lambda reading: (reading.rank, reading.options, reading.fit.used))
    alike = [each for each in found if each.options == first.options and each.rank[:2] == first.rank[:2]]
    alike = [each for each in alike if each.fit.used == first.fit.used]
    if first.naming not in (Naming.HEAD, Naming.PART):  # but "chicken" is every dish with that word
        alike = [each for each in alike if each.naming == first.naming]
    fits = [each.fit for each in alike]
    if first.fit.used and first.fit.is_complete:
        nearest = min(fit.rank for fit in fits)
        fits = as_written([fit for fit in fits if fit.rank == nearest], first.name_words)
    entries = {fit.entry for fit in (plainest(fits) if first.fit.used else fits)}
    return [each for each in alike if each.fit.entry in entries] or [first]


def _is_enough(reading: Reading, *, is_shortlisted: bool) -> bool:
    if not reading.fit.used:
        return reading.naming == Naming.KIND
    fit = reading.fit
    return fit.is_complete or is_harmless(reading.dish, fit, reading.words, is_shortlisted=is_shortlisted)


def _rivals(other: Reading, first: Reading) -> bool:
    """Whether another dish divides the words between name and options in a way that is as good."""
    if other.dish is first.dish or other.fit.used == first.fit.used or other.rank[:2] != first.rank[:2]:
        return False
    if first.naming == Naming.WHOLE:
        return other.rank == first.rank
    is_named = other.naming == Naming.KIND or bool(other.fit.used and other.fit.is_complete)
    return is_named or bool(other.fit.used & ~first.fit.used)


def _names_another(readings: Readings, dish: Dish) -> bool:
    """ "prawn curry" is the menu's Prawn Curry, even where only the King Prawn Curry is on offer."""
    everything = (1 << len(readings.words)) - 1
    whole = (fit for fit in readings.fits if fit.used == everything and fit.is_complete and not fit.is_guess)
    return any(fit.entry.thing != dish.name for fit in whole)


def _by_number(readings: Readings, mention: codes.Mention, names: Collection[str]) -> Match:
    menu, rest = readings.menu, Readings(readings.menu, mention.rest)
    numbered = [dish for dish in menu.dishes_by_code[mention.code] if dish.name in names]
    if not rest.words:
        return Match(numbered, [], len(numbered) == 1)
    own = [each for each in readings.among(names) if not each.is_doubtful]
    if any(not (mention.is_marked and str(each.dish.piece_count) == mention.code) for each in own):
        return _by_name(readings, names)  # the number is part of a name or an option: "6 wings", "7 up"
    agreed = _by_name(rest, {dish.name for dish in numbered}, is_numbered=True)
    named = _by_name(rest, names)
    if agreed.is_sure and (mention.is_marked or not _may_be_a_count(mention, agreed, named)):
        return agreed
    wanted = named if named.dishes else agreed
    if not wanted.dishes and any(word.key in LEADS or "with" in word.links for word in rest.words):
        return wanted
    either = [*wanted.dishes, *(dish for dish in numbered if _takes(menu, dish, wanted.options))]
    return Match(menu.in_order({dish.name for dish in either}), wanted.options, False)


def _may_be_a_count(mention: codes.Mention, agreed: Match, named: Match) -> bool:
    """ "4 spring rolls" may mean four pieces, and "2 curry" two of any curry, whatever dishes 4 and 2 are."""
    return bool(agreed.dishes[0].piece_count) or (int(mention.code) <= _LARGEST_QUANTITY and named != agreed)


def _takes(menu: Menu, dish: Dish, options: Sequence[str]) -> bool:
    halves = (option.partition(" ") for option in options)
    names = (rest if rest and first.lower() in LEADS else f"{first} {rest}" for first, _, rest in halves)
    return all(menu.find_options(dish, name) for name in names)
