"""Read the number that a menu gives a dish, however it is written: "46", "#46", "no. 46" or "c 3"."""

import re
from collections.abc import Container
from typing import NamedTuple

from orderbot.ordering.matching.english import ENGLISH, any_of
from orderbot.ordering.matching.terms import terms
from orderbot.ordering.words import bare

_MARK = rf"(?:[#№]|\b{any_of(ENGLISH['codes']['marks'])}\b\.?\s*#?)\s*"
_CODE = r"(?<![\w/])(?P<code>{}\d{{1,6}}[a-z]?)(?![\w/]|[.,]\d)"
_MARKED = re.compile(_MARK + _CODE.format("(?:[a-z]{1,3}[ -]?)?"), re.IGNORECASE)
_UNMARKED = [re.compile(_CODE.format(letters), re.IGNORECASE) for letters in ("[a-z]{1,3}[ -]?", "")]
_LEADING_MARK = re.compile(rf"^\s*(?:{any_of(ENGLISH['codes']['articles'])}\s+)?{_MARK}", re.IGNORECASE)
_IN_A_NAME = re.compile(r"#?([A-Z]{0,2}\d{1,4}[a-zA-Z]?)[.)]\s+(.+)")


class Mention(NamedTuple):
    code: str
    rest: str  # of the text
    is_marked: bool  # "#6", "6." and "C6" are no quantity


def key(text: str) -> str:
    words = bare(_LEADING_MARK.sub("", text))
    return "".join(word.key.lstrip("0") or "0" if word.key.isdigit() else word.text for word in words)


def split_name(name: str) -> tuple[str, str]:
    """Some menus put the number in the name: "14. Beef Curry", or "Special #2", which needs it there."""
    if found := _IN_A_NAME.fullmatch(name):
        return found[1], found[2]
    marked = _MARKED.search(name)
    return marked["code"] if marked else "", name


def mentioned(text: str, codes: Container[str]) -> Mention | None:
    if key(text) in codes:
        return Mention(key(text), "", True)
    for pattern in (_MARKED, *_UNMARKED):
        for found in pattern.finditer(text):
            code, before, after = key(found["code"]), text[: found.start()], text[found.end() :]
            if code in codes and not _is_measured(text[found.start("code") :], found["code"]):
                is_marked = pattern is _MARKED or not code.isdigit() or after.startswith((".", ":"))
                return Mention(code, f"{before} {after}", is_marked)
    return None


def _is_measured(text: str, code: str) -> bool:
    """The 12 of "12 inch" or "12 pc" is no dish."""
    return any(term.end > len(code) for term in terms(text[:30])[:1])
