"""A menu as read from a file, before it meets the restaurant's own."""

from dataclasses import dataclass, field
from typing import Any

import chardet

from orderbot.ordering.dishes import Dish, Group
from orderbot.ordering.menu import MOST_DISHES
from orderbot.ordering.refusal import Refusal

SIZES_OF = "Size ("  # starts the name of a group that an import makes from a dish's sizes
# An entry that names no allergen, so that the dish is never called safe, while its known allergens are still told.
NOT_COMPLETE = "possibly others"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "mac-roman", "cp1251", "cp1255", "cp1256", "cp874", "gb18030", "big5", "cp932", "cp949")
# Western letters pass for these, so each is tried only at home: Windows-1250 makes "Crčme" of "Crème".
_CODE_PAGE_BY_CURRENCY = {**dict.fromkeys(("PLN", "CZK", "HUF", "RON", "RSD", "BAM"), "cp1250"), "TRY": "cp1254"}


@dataclass
class Incoming:
    """A field that is not among a dish's `model_fields_set` had no column in the file."""

    dishes: list[Dish] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    rules: dict[str, Any] = field(default_factory=dict)  # as menu JSON writes them
    assigns_groups: bool = False  # the file says which groups each dish has, and not only its sizes
    has_sizes: bool = False
    can_hold_deals: bool = False
    is_complete: bool = False  # as an export is: what it lacks is cleared
    prices_include_tax: bool = False  # a header says so
    doubts: list[str] = field(default_factory=list)  # what may have been misread, for the owner to check
    left_out: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def check_dish_count(count: int) -> None:
    if count > MOST_DISHES:
        raise Refusal(f"The file has more than {MOST_DISHES:,} dishes, which is the most that a menu holds.")


def decode(data: bytes, currency: str = "") -> tuple[str, bool]:
    """The text, and whether its encoding is a guess."""
    lines = data.replace(b"\r", b"\n")  # or chardet takes a bare CR as proof of Mac Roman, whatever the letters say
    tried = {*_UNICODE, *_CODE_PAGES, _CODE_PAGE_BY_CURRENCY.get(currency, "cp1252")}
    found = chardet.detect(lines, include_encodings=tried, max_bytes=len(data) or 1, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding), encoding not in _UNICODE
    except UnicodeError:
        raise Refusal("The file is not readable text. Save it again as CSV UTF-8 or as .xlsx.") from None


def as_text(data: bytes) -> str:
    return decode(data)[0]
