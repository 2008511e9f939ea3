"""Check a dish against an allergy. What the owner has not recorded is unknown, never safe."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from orderbot.ordering.cart import Choice
from orderbot.ordering.menu import Dish, Menu, is_size
from orderbot.ordering.words import keys, listed, parts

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
CONTAINS = "this contains"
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
    unknown: list[str]  # the dish or options for which there is no record


def read_record(text: str) -> list[str] | None:
    """An owner's entry: a list, none, or unknown."""
    text = text.strip().lower().rstrip(".")
    return None if text in _UNKNOWN else [] if text in ("none", "no allergens", "nil") else parts(text)


def _is_complete(record: Sequence[str] | None) -> bool:
    """An entry that we cannot place, such as "N" or "ask staff", may stand for anything."""
    return record is not None and all(map(majors, record))


def as_it_comes(menu: Menu, dish: Dish) -> list[Choice]:
    """What may be in the dish before the customer adds anything: its defaults, or any of a required choice."""
    choices = []
    for group in menu.groups_of(dish):
        given = [option for option in group.options if option.default] or (group.options if group.min else ())
        choices += [Choice(group=group.name, name=option.name) for option in given]
    return choices


def named_in(text: str) -> list[str]:
    """ "Gluten free, nuts and soy" names three."""
    return list(dict.fromkeys(parts(re.sub(r"\b(and|or)\b|&", ",", re.sub(r"[- ]free\b|\bno ", "", text.lower())))))


def is_same(one: str, other: str) -> bool:
    """ "Dairy" is "milk", but "cashews" are not all "nuts"."""
    return keys(one) == keys(other) or any({keys(one), keys(other)} <= set(names) for names in SYNONYMS)


def _records(menu: Menu, dish: Dish, choices: Iterable[Choice]) -> tuple[list[str], list[str]]:
    """All that is written of what is in it, and its parts that have no record. Leaving an option off clears nothing."""
    records = [*(dish.allergens or ()), *dish.ingredients]
    unknown = [] if _is_complete(dish.allergens) else [dish.name]
    records += unknown
    for choice in choices:
        if choice.amount != "none":
            option = menu.options[choice.key]
            records += [*(option.allergens or ()), option.name]
            if not _is_complete(option.allergens) and (option.allergens or not is_size(choice.group)):
                unknown.append(option.name)
    return records, unknown


def check(menu: Menu, dish: Dish, choices: Iterable[Choice], allergies: Sequence[str]) -> Verdict:
    records, unknown = _records(menu, dish, choices)
    conflicts = [text.lower() for text in records if any(_holds(text, allergy) for allergy in allergies)]
    unchecked = [] if all(map(majors, allergies)) else [dish.name]
    return Verdict(list(dict.fromkeys(conflicts)), list(dict.fromkeys([*unchecked, *unknown])))


def _holds(record: str, allergy: str) -> bool:
    return bool(majors(record) & majors(allergy)) if majors(allergy) else set(keys(allergy)) <= set(keys(record))


@lru_cache(maxsize=4)
def majors_by_dish(menu: Menu) -> dict[str, frozenset[str]]:
    """Of each dish as it comes, if its record is complete. With this, a search is one set operation a dish."""
    choices = {
        groups: as_it_comes(menu, dish) for groups, dish in {d.option_groups: d for d in menu.dishes.values()}.items()
    }
    recorded = {name: _records(menu, dish, choices[dish.option_groups]) for name, dish in menu.dishes.items()}
    return {
        name: frozenset().union(*map(majors, records)) for name, (records, unknown) in recorded.items() if not unknown
    }


def warnings(menu: Menu, dish: Dish, choices: Sequence[Choice], allergies: Iterable[str]) -> list[str]:
    """What a customer with these allergies must be told beside the dish."""
    said = []
    for allergy in allergies:
        contains, unknown = check(menu, dish, choices, [allergy])
        if contains:
            said.append(f"Allergy to {allergy}: {CONTAINS} {listed(contains)}.")
        elif unknown:
            options = "" if dish.name in unknown else f" for {listed(unknown)}"
            said.append(f"Allergy to {allergy}: not known{options}, so please ask the staff.")
    return said


def warning(menu: Menu, dish: Dish, choices: Sequence[Choice], allergies: Iterable[str]) -> str:
    return " ".join(warnings(menu, dish, choices, allergies))
