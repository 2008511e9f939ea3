"""Check a dish against an allergy. What the owner has not recorded is unknown, never safe."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from orderbot.ordering.cart import Choice
from orderbot.ordering.menu import Dish, Menu, is_size
from orderbot.ordering.words import keys, listed, parts

# The major allergens, each with the everyday words for it and for foods that hold it.
_MAJOR = {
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
_UNKNOWN = ("", "?", "-", "–", "n/a", "na", "unknown", "tbc", "null")
_LOOK_ALIKES = {  # two words that together hold less than they do apart
    **{(plant, dairy): plant for plant in keys("coconut oat soy soya almond rice") for dairy in ("milk", "cream")},
    ("peanut", "butter"): "peanut",
    ("cashew", "nut"): "cashew",
}
WORDS: dict[tuple[str, ...], frozenset[str]] = {}
for _major, _words in _MAJOR.items():
    for _word in map(keys, _words.split(",")):
        WORDS[_word] = WORDS.get(_word, frozenset()) | {_major}


@lru_cache(maxsize=20_000)
def majors(text: str) -> frozenset[str]:
    """The major allergens that a text speaks of."""
    found: set[str] = set()
    words = list(keys(text))
    while words:
        pair = tuple(words[:2])
        if pair in _LOOK_ALIKES:
            found |= WORDS.get((_LOOK_ALIKES[pair[0], pair[1]],), set())
        elif pair[1:] != ("free",):
            found |= WORDS.get(pair) or WORDS.get(pair[:1], set())
        del words[: 2 if pair in WORDS or pair in _LOOK_ALIKES else 1]
    return frozenset(found)


class Verdict(NamedTuple):
    contains: list[str]  # the records that conflict
    unknown: list[str]  # the dish or options for which there is no record

    @property
    def clear(self) -> bool:
        return not self.contains and not self.unknown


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


def check(menu: Menu, dish: Dish, choices: Iterable[Choice], allergy: str) -> Verdict:
    """`allergy` may be a list. Leaving an option off clears nothing: the dish's own record stands."""
    named = parts(re.sub(r"\b(and|or)\b", ",", re.sub(r"[- ]free\b", "", allergy.lower()))) or [allergy]
    records = [*(dish.allergens or ()), *dish.ingredients]
    unknown = [] if _is_complete(dish.allergens) and all(map(majors, named)) else [dish.name]
    if dish.allergens is None:
        records.append(dish.name)
    for choice in choices:
        if choice.amount != "none":
            option = menu.options[choice.key]
            records += [*(option.allergens or ()), option.name]
            if not _is_complete(option.allergens) and (option.allergens or not is_size(choice.group)):
                unknown.append(option.name)
    conflicts = [text.lower() for text in records if any(_holds(text, each) for each in named)]
    return Verdict(list(dict.fromkeys(conflicts)), unknown)


def _holds(record: str, allergy: str) -> bool:
    return bool(majors(record) & majors(allergy)) if majors(allergy) else set(keys(allergy)) <= set(keys(record))


def warning(menu: Menu, dish: Dish, choices: Iterable[Choice], allergies: Iterable[str]) -> str:
    """What a customer with these allergies must be told beside the dish, if anything."""
    chosen, said = list(choices), []
    for allergy in allergies:
        contains, unknown = check(menu, dish, chosen, allergy)
        if contains:
            said.append(f"Allergy to {allergy}: this contains {listed(contains)}.")
        elif unknown:
            said.append(f"Allergy to {allergy}: not known for {listed(unknown)}, so please ask the staff.")
    return " ".join(said)
