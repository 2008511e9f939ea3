"""The words that say what a dish is, on any menu. Leaving one out or changing it may name another dish."""

from collections.abc import Set

from orderbot.ordering.matching.english import ENGLISH, key_set

FORMS = key_set(ENGLISH["foods"]["forms"])
MAINS = key_set(ENGLISH["foods"]["mains"])
CUTS = key_set(ENGLISH["foods"]["cuts"])
CARRIERS = key_set(ENGLISH["foods"]["carriers"])
VERSIONS = key_set(ENGLISH["foods"]["versions"])
SERVINGS = key_set(ENGLISH["foods"]["servings"])
SIZES = key_set(ENGLISH["foods"]["sizes"])
SMALLER, LARGER = key_set(ENGLISH["foods"]["smaller"]), key_set(ENGLISH["foods"]["larger"])
UNSPOKEN = key_set(ENGLISH["foods"]["unspoken"])
UNDERSTOOD = key_set(ENGLISH["foods"]["understood"])
BASES = key_set(ENGLISH["foods"]["bases"])
ORDINARY = key_set(ENGLISH["foods"]["ordinary"])
DRINKS = key_set(ENGLISH["foods"]["drinks"])
FOODS = FORMS | MAINS | CUTS | CARRIERS


def is_rival(key: str, name: Set[str]) -> bool:
    """Whether the name has another word in this one's place: "pork" for "chicken", or "soup" for "salad"."""
    return any(key in kind and name & kind for kind in (FORMS, MAINS, CUTS))
