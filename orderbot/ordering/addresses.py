"""The parts of an address that customers give or correct by themselves: flat, house number and postcode."""

import re

from orderbot.ordering.matching.english import ENGLISH, any_of
from orderbot.ordering.words import is_unspaced

POSTCODE = r"\b(?:\d{4,6}(?:-\d+)?|[a-z]{1,2}\d\w?(?: ?\d[a-z]\w)?)\b"
_FLAT = re.compile(rf"(?:\b{any_of(ENGLISH['addresses']['flats'])}\b|#)\W*\w*\d\w*", re.IGNORECASE)
_HOUSE = re.compile(r"^\d+\w?\s+(\D.*)")
_STREET = re.compile(r"\b\d+\w?\s+([^\d,]*[^\d,\s])")
_ENDING = re.compile(rf"({_FLAT.pattern})$|\W+{POSTCODE}$", re.IGNORECASE)


def without_door(address: str) -> str:
    """Without the flat and house number, which may look like a postcode."""
    return _HOUSE.sub(r"\1", _FLAT.sub("", address).strip(", "))


def has_street(address: str) -> bool:
    """False for a flat alone, and for a postcode alone, which is short and has a digit in every part."""
    rest = _FLAT.sub("", address).strip(", ")
    return not all(any(map(str.isdigit, part)) for part in rest.split()) or len(rest) > 10 or is_unspaced(rest)


def corrected(address: str, new: str, old: str = "") -> str:
    """With `new` in the place of `old`, or else of the house number. Nothing if the address has no such part."""
    part = rf"(?<![\w-]){re.escape(old)}(?![\w-])" if old else rf"{_FLAT.pattern}|(?P<house>\b\d[\w/-]*)(?=\s+\w)"
    found = (each for each in re.finditer(part, address, re.IGNORECASE) if old or each["house"])
    return next((f"{address[: each.start()]}{new}{address[each.end() :]}" for each in found), "")


def merged(old: str, new: str) -> str:
    """A part given by itself adds to the old address, or corrects that part of it."""
    if not old:
        return new
    if has_street(new) and not has_street(old):
        return new if old.casefold() in new.casefold() else merged(new, old)
    if _FLAT.fullmatch(new):
        return _FLAT.sub(lambda _: new, old, count=1) if _FLAT.search(old) else f"{new}, {old}"
    if not has_street(new):
        kept = _ENDING.sub(lambda found: found[1] or "", old)
        return f"{kept}, {new}" if has_street(old) else new
    if house := _HOUSE.match(new):
        renumbered, count = re.subn(rf"\b\d+\w?\s+{re.escape(house[1])}\b", lambda _: new, old, count=1, flags=re.I)
        return renumbered if count and renumbered.casefold() != old.casefold() else new
    if not re.search(r"[\d,]", new) and (street := _STREET.search(old)):  # "sorry, it's Elm Street"
        return f"{old[: street.start(1)]}{new}{old[street.end(1) :]}"
    return f"{old}, {new}" if _FLAT.match(new) and not re.search(r"\d \D", _FLAT.sub("", new)) else new
