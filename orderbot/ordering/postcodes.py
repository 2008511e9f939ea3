"""The postcodes that an owner lists, and whether an address is in one of them."""

import re
from collections.abc import Iterable

from orderbot.ordering.addresses import without_door

_DISTRICT = r"[A-Z]{1,2}\d[A-Z\d]?"
# What follows a district: "6AN" in Britain, "0B1" in Canada, and "X285" in Ireland, where the district is like "D02".
_UNIT = r"\d[A-Z][A-Z\d]|(?:(?<=\b[A-Z]\d[\dW])|(?<=\b[A-Z]\d[\dW] ))[AC-FHKNPRTV-Y][AC-FHKNPRTV-Y\d]{3}"
_WHOLE = re.compile(rf"\b({_DISTRICT})[ -]?({_UNIT})\b(?! FLOOR\b(?! \d))")  # not "Block B2 1st floor"
_LETTERED = re.compile(rf"[A-Z]{{1,2}}|{_DISTRICT}(?: \d|{_UNIT})?")
_LISTED = re.compile(
    rf"\b(?:{_DISTRICT}(?: ?\d[A-Z][A-Z\d]| [A-Z]\d{{3}}| \d)?|\d{{4}} ?[A-Z]{{2}}|\d{{3}} \d\d|\d+-\d+|\d{{4,}})\b",
    re.IGNORECASE,
)
_RANGE = re.compile(r"\b([A-Z]{1,2})(\d\d?) ?(?:[-–]|to) ?\1(\d\d?)\b|\b()(\d{5}) ?(?:[-–]|to) ?(\d{5})\b", re.I)
_SEPARATORS = re.compile(r"(?:\W|\band\b)*", re.IGNORECASE)
_LABELLED = re.compile(r"\b(?:BLOCK|BUILDING|STUDIO|BOX|BUZZER|(?:GATE|DOOR) CODE)\W+\w*\d\w*")
_LONGEST_RANGE = 200


def separated(entry: str) -> list[str]:
    """ "E1 E2 E3" and "E1-E3" are three. "E1 6AN" is one, and so is what has no known form, such as "Dublin 2"."""
    codes = []
    for part in filter(None, map(str.strip, re.split("[,;]", _RANGE.sub(_spelt_out, " ".join(entry.split()))))):
        codes += (_SEPARATORS.fullmatch(_LISTED.sub("", part)) and _LISTED.findall(part)) or [part]
    return codes


def _spelt_out(found: re.Match[str]) -> str:
    letters, first, last = (group for group in found.groups() if group is not None)
    numbers = range(int(first), int(last) + 1)
    codes = (f"{letters}{number:0{len(first)}}" for number in numbers)
    return " ".join(codes) if 0 < len(numbers) <= _LONGEST_RANGE else found[0]


def covers(codes: Iterable[str], address: str) -> bool:
    """An address has one postcode: the last thing of that form, as in "Block E1, Leeds LS1 4AB"."""
    address = " ".join(address.upper().split())
    rest = _LABELLED.sub("", without_door(address))
    lettered, others = _areas(address, rest), _runs(rest)
    return any(key in (lettered if _LETTERED.fullmatch(key) else others) for key in map(_key, codes))


def _key(code: str) -> str:
    """Without its spaces, except in a sector: "E1 6" is not E16."""
    code = code.upper()
    return code if re.fullmatch(rf"{_DISTRICT} \d", code) else re.sub(r"[\W_]", "", code)


def _areas(address: str, rest: str) -> set[str]:
    """SW1V 2AB lies in SW1V 2, SW1V, SW1 and SW."""
    found = _WHOLE.findall(address) or [(district, "") for district in re.findall(rf"\b{_DISTRICT}\b", rest)]
    if not found:
        return set()
    district, unit = found[-1]
    wider = re.sub(r"[A-Z]$", "", district), re.sub(r"\d.*", "", district)
    return {district + unit, f"{district} {unit[:1]}", district, *wider}


def _runs(text: str) -> set[str]:
    """Each few words in a row, joined. Of those with digits, only the last of each form, such as five digits."""
    words = re.findall(r"\d+|[^\W\d_]+", text)
    runs = ("".join(words[max(end - length, 0) : end]) for end in range(1, len(words) + 1) for length in (3, 2, 1))
    return set({re.sub(r"\d", "9", run): run for run in runs}.values())
