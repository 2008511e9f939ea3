"""A menu as read from a file, before it meets the restaurant's own."""

from dataclasses import dataclass, field
from typing import Any

import chardet

from orderbot.ordering.menu import MOST_DISHES, Dish, Group
from orderbot.ordering.refusal import Refusal

SIZES_OF = "Size ("  # starts the name of a group that an import makes from a dish's sizes


@dataclass
class Incoming:
    """A field that is not among a dish's `model_fields_set` had no column in the file."""

    dishes: list[Dish] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    rules: dict[str, Any] = field(default_factory=dict)  # as menu JSON writes them
    assigns_groups: bool = False  # the file says which groups each dish has, and not only its sizes
    has_sizes: bool = False
    left_out: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def check_dish_count(count: int) -> None:
    if count > MOST_DISHES:
        raise Refusal(f"The file has more than {MOST_DISHES:,} dishes, which is the most that a menu holds.")


def as_text(data: bytes) -> str:
    try:
        return data.decode(
            chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) or 1)["encoding"]
            or "utf-8"
        )
    except UnicodeError:
        raise Refusal("The file is not readable text. Save it again as CSV UTF-8 or as .xlsx.") from None
