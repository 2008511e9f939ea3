"""Find the amounts of money in a text."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from orderbot.engines.waiter import claims
from orderbot.engines.waiter.mentions import number_in
from orderbot.ordering.rules import Rules
from orderbot.ordering.words import bare, fold

_SIGNS = "$€£¥￥₹"
_NUMBER = re.compile(rf"(?P<sign>[{_SIGNS}] ?)?(?P<digits>\d+(?:[.,]\d+)*)(?P<after> ?[{_SIGNS}](?! ?\d))?")
_GROUPING = re.compile(r"[.,](?=\d{3})|[.,](?=.*[.,])")


class Amount(NamedTuple):
    start: int
    end: int
    value: Decimal | None  # None if it is spelt out, or in another currency


def amounts_in(text: str, rules: Rules) -> list[Amount]:
    """Dishes' names must be blanked."""
    found = []
    for number in _NUMBER.finditer(text):
        before, after = text[: number.start()], text[number.end() :]
        sign, unit = (number["sign"] or number["after"] or "").strip(), _unit_after(after)
        has_cents = re.search(r"[.,]\d\d?$", number["digits"]) and not claims.starts_with("after_count", after)
        if sign or unit or has_cents or _stands_as_a_price(before, after):
            value = Decimal(_GROUPING.sub("", number["digits"]).replace(",", "."))
            found.append(Amount(number.start(), number.end() + unit, value if sign in rules.show(0) else None))
    return sorted([*found, *_spelt_out(text)], key=lambda amount: amount.start)


def _unit_after(after: str) -> int:
    """The length of " dollars", or 0."""
    found = claims.pattern("currency").search(fold(f"0{after[:10]}"))
    return found.end() - 1 if found and found.start() <= 2 else 0


def _stands_as_a_price(before: str, after: str) -> bool:
    """As in "it costs 9" and "Lo Mein: 9", and unlike "it is 9 inches" and "just 2 Lo Mein"."""
    is_placed = claims.ends_with("cost", before) or re.search(r"_[\s:=(–-]*$", before)
    return bool(is_placed) and not (claims.starts_with("after_count", after) or re.match(r"\s*(\w+ )?_|-\d", after))


def _spelt_out(text: str) -> Iterator[Amount]:
    """ "Five dollars", "it costs five" and "a few bucks" are not worth reading: they are never let through."""
    folded = fold(text)
    for unit in claims.pattern("currency").finditer(folded):
        if not re.search(r"\d ?$", folded[: unit.start()]) and not re.match(r" ?\d", folded[unit.end() :]):
            yield Amount(*unit.span(), None)
    for word in bare(text):
        is_a_number = word.text.isalpha() and (number_in(word) or 0) > 1  # "un" and "one" are seldom numbers
        if is_a_number and claims.ends_with("cost", text[: word.start]) and _stands_as_a_price("_", text[word.end :]):
            yield Amount(word.start, word.end, None)
