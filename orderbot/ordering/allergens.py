"""Check a dish against an allergy. What the owner has not recorded is unknown, never safe."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from orderbot.ordering.cart import Choice, Line
from orderbot.ordering.dishes import Dish, OptionId, Part, is_size
from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.words import keys, parts

# The major allergens, each with the everyday words for it and for foods that hold it.
MAJOR = {
    "peanuts": "peanut, groundnut, arachis, satay, nut",
    "tree nuts": "tree nut, nut, almond, cashew, walnut, pecan, hazelnut, pistachio, macadamia, brazil nut, pine nut, "
    "praline, marzipan",
    "milk": "milk, dairy, lactose, cheese, butter, cream, yogurt, yoghurt, ghee, whey, casein, paneer, buttermilk",
    "egg": "egg, mayonnaise, mayo, meringue, aioli",
    "gluten": "gluten, wheat, barley, rye, spelt, semolina, coeliac, celiac",
    "soy": "soy, soya, soybean, tofu, edamame, miso",
    "sesame": "sesame, tahini",
    "fish": "fish, seafood, anchovy, tuna, salmon, cod, haddock",
    "crustaceans": "crustacean, shellfish, seafood, shrimp, prawn, crab, lobster, crayfish",
    "molluscs": "mollusc, mollusk, shellfish, seafood, oyster, mussel, clam, squid, calamari, scallop, octopus",
    "mustard": "mustard",
    "celery": "celery, celeriac",
    "lupin": "lupin, lupine",
    "sulphites": "sulphite, sulfite, sulphur dioxide",
}
# Words for one allergy, the broadest first.
SYNONYMS = [
    [keys(name) for name in names.split()]
    for names in ("milk dairy lactose", "gluten wheat", "soy soya soybean", "peanut groundnut", "shrimp prawn")
]
UNNAMED = "something not yet named"  # stands for an allergy until the customer says which
_UNKNOWN = ("", "?", "-", "–", "n/a", "na", "unknown", "tbc", "null")
LOOK_ALIKES = {  # two words that together hold less than they do apart
    **{(plant, dairy): plant for plant in keys("coconut oat soy soya almond rice") for dairy in ("milk", "cream")},
    ("peanut", "butter"): "peanut",
    ("cashew", "nut"): "cashew",
}
WORDS: dict[tuple[str, ...], frozenset[str]] = {}
for _major, _words in MAJOR.items():
    for _word in map(keys, _words.split(",")):
        WORDS[_word] = WORDS.get(_word, frozenset()) | {_major}


@lru_cache(maxsize=20_000)
def majors(text: str) -> frozenset[str]:
    """The major allergens that a text speaks of."""
    found: set[str] = set()
    words = list(keys(text))
    while words:
        pair = tuple(words[:2])
        if pair in LOOK_ALIKES:
            found |= WORDS.get((LOOK_ALIKES[pair[0], pair[1]],), set())
        elif pair[1:] != ("free",):
            found |= WORDS.get(pair) or WORDS.get(pair[:1], set())
        del words[: 2 if pair in WORDS or pair in LOOK_ALIKES else 1]
    return frozenset(found)


class Verdict(NamedTuple):
    contains: list[str]  # the records that conflict
    unknown: list[str]  # the dishes or options for which there is no record
    parts: list[str]  # of a deal, that hold what conflicts


class Contains(Outcome):
    allergy: str
    foods: tuple[str, ...]


class PartContains(Contains):
    parts: tuple[str, ...]


class NotKnown(Outcome):
    allergy: str


class NotKnownFor(NotKnown):
    things: tuple[str, ...]


def read_record(text: str) -> list[str] | None:
    """An owner's entry: a list, none, or unknown."""
    text = text.strip().lower().rstrip(".")
    return None if text in _UNKNOWN else [] if text in ("none", "no allergens", "nil") else parts(text)


def _is_complete(record: Sequence[str] | None) -> bool:
    """An entry that we cannot place, such as "N" or "ask staff", may stand for anything."""
    return record is not None and all(map(majors, record))


@per_menu
def as_it_comes(menu: Menu, dish: Dish, part: Part | None = None) -> Line:
    """What may be in the dish before the customer adds anything: its defaults, or any of a required choice."""
    fixed, given = menu.fixed_options(dish, part), list[OptionId]()
    for group in menu.groups_of(dish):
        if not (group.max == 1 and any(key.group == group.name for key in fixed)):
            options = [option for option in group.options if option.default] or (group.options if group.min else ())
            given += [OptionId(group.name, option.name) for option in options]
    choices = tuple(Choice(group=key.group, name=key.name) for key in dict.fromkeys([*fixed, *given]))
    inside = (as_it_comes(menu, each, dish.parts[slot]) for slot, each in _possible_parts(menu, dish))
    return Line(dish=dish.name, quantity=1, choices=choices, parts=tuple(inside))


def _possible_parts(menu: Menu, deal: Dish) -> Iterator[tuple[int, Dish]]:
    for slot in range(len(deal.parts)):
        default = menu.default_for(deal, slot)
        names = [default.name] if default and default.available else menu.upcharges(deal, slot)
        yield from ((slot, menu.dishes[name]) for name in names)


def named_in(text: str) -> list[str]:
    """ "Gluten free, nuts and soy" names three."""
    return list(dict.fromkeys(parts(re.sub(r"\b(and|or)\b|&", ",", re.sub(r"[- ]free\b|\bno ", "", text.lower())))))


def is_same(one: str, other: str) -> bool:
    """ "Dairy" is "milk", but "cashews" are not all "nuts"."""
    return keys(one) == keys(other) or any({keys(one), keys(other)} <= set(names) for names in SYNONYMS)


def _records(menu: Menu, line: Line) -> tuple[list[str], list[str]]:
    """All that is written of what is in one dish, and what has no record. Leaving an option off clears nothing."""
    dish = menu.dishes[line.dish]
    records = [*(dish.allergens or ()), *dish.ingredients]
    is_known = _is_complete(dish.allergens) or (dish.parts and dish.allergens is None)  # a deal has its parts' records
    unknown = [] if is_known else [dish.name]
    records += unknown
    for choice in line.taken:
        option = menu.options[choice.key]
        records += [*(option.allergens or ()), option.name]
        if not _is_complete(option.allergens) and (option.allergens or not is_size(choice.group)):
            unknown.append(option.name)
    return records, unknown


def check(menu: Menu, line: Line, allergies: Sequence[str]) -> Verdict:
    contains, unknown, holders = list[str](), [] if all(map(majors, allergies)) else [line.dish], []
    for each in line.walk():
        records, unrecorded = _records(menu, each)
        conflicts = [text.lower() for text in records if any(_holds(text, allergy) for allergy in allergies)]
        contains += conflicts
        unknown += unrecorded
        holders += [each.dish] if conflicts and each is not line else []
    return Verdict(*(list(dict.fromkeys(found)) for found in (contains, unknown, holders)))


def _holds(record: str, allergy: str) -> bool:
    return bool(majors(record) & majors(allergy)) if majors(allergy) else set(keys(allergy)) <= set(keys(record))


@per_menu
def majors_by_dish(menu: Menu) -> dict[str, frozenset[str]]:
    """Of each dish as it comes, if its record is complete. With this, a search is one set operation a dish."""
    shared = {dish.option_groups: dish for dish in menu.dishes.values() if not dish.parts}
    choices = {groups: as_it_comes(menu, dish).choices for groups, dish in shared.items()}
    held = {}
    for name, dish in menu.dishes.items():
        line = (
            as_it_comes(menu, dish) if dish.parts else Line(dish=name, quantity=1, choices=choices[dish.option_groups])
        )
        recorded = [_records(menu, each) for each in line.walk()]
        if not any(unknown for _, unknown in recorded):
            held[name] = frozenset().union(*(majors(text) for records, _ in recorded for text in records))
    return held


def warnings(menu: Menu, line: Line, allergies: Iterable[str]) -> Iterator[Contains | NotKnown]:
    """What a customer with these allergies must be told beside the dish."""
    for allergy in allergies:
        contains, unknown, holders = map(tuple, check(menu, line, [allergy]))
        if contains:
            yield PartContains(allergy, contains, holders) if holders else Contains(allergy, contains)
        elif unknown:
            yield NotKnown(allergy) if line.dish in unknown else NotKnownFor(allergy, unknown)
