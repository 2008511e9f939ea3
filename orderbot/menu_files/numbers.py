"""Read a dish's number on the printed menu, and how many people it serves."""

import re
from collections.abc import Sequence

from orderbot.menu_files.columns import Cell, text_of

_DRESSED = re.compile(r"(?:#|n[or]\b\.?)?\s*(.*?)(?:[.,]0+|[.):])?", re.IGNORECASE | re.DOTALL)
_CODE = re.compile(r"(?:[a-z]{1,3}[ .-]?)?\d{1,4}(?:\.\d\d?)?(?: ?[a-z])?|[a-z]", re.IGNORECASE)
_PEOPLE = re.compile(
    r"(?:(?:serves|feeds|for):? ?)?([1-9]\d{0,2})(?:[.,]0+)?(?: ?(?:[-–—/]|to|or) ?\d{1,3}|\+)?"
    r"(?: ?(?:people|persons?|ppl|pax))?"
)


def bare_code(text: str) -> str:
    """ "#46", "46." and "46.0" are "46"."""
    found = _DRESSED.fullmatch(text[:100])
    return found[1] if found else text


def is_code(text: str) -> bool:
    """Short enough to say, as "46", "C3" and "12a" are, and a barcode is not."""
    return bool(_CODE.fullmatch(bare_code(text)))


def are_codes(cells: Sequence[Cell]) -> bool:
    """Cells with no digit do not count, as section headings often stand in the first column."""
    numbered = [text for text in map(text_of, cells) if re.search(r"\d", text)]
    return 2 * sum(map(is_code, numbered)) > len(numbered)


def people_in(text: str) -> int | None:
    """Of "2-3", the lower, so that nobody goes short."""
    found = _PEOPLE.fullmatch(text)
    return int(found[1]) if found else None
