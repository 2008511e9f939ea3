"""Look for the kinds of words that `claims.toml` lists."""

import re
import tomllib
from functools import cache
from pathlib import Path

from orderbot.ordering.words import fold

_LISTS = tomllib.loads(Path(__file__).with_name("claims.toml").read_text(encoding="utf-8"))
_UNSPACED = "zh"
LANGUAGES = frozenset(_LISTS["state"])


@cache
def pattern(kind: str) -> re.Pattern[str]:
    """For folded text. A Chinese character counts as a break between words."""

    def either(listing: str) -> str:
        return "|".join(each.strip().replace("*", r"\w*").replace(";", ",") for each in listing.split(","))

    spaced = "|".join(either(listing) for language, listing in _LISTS[kind].items() if language != _UNSPACED)
    return re.compile(rf"(?<![a-z])(?:{spaced})(?![a-z])|{either(_LISTS[kind][_UNSPACED])}", re.ASCII)


def has(kind: str, text: str) -> bool:
    return bool(pattern(kind).search(pattern("harmless").sub(" ", fold(text))))


def starts_with(kind: str, text: str) -> bool:
    return bool(pattern(kind).match(fold(text).lstrip(" -")))


def ends_with(kind: str, text: str) -> bool:
    text = fold(text).rstrip()
    return any(found.end() == len(text) for found in pattern(kind).finditer(text))
