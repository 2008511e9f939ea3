"""Read prices as people type them, and refuse those that could mean two things."""

import re
from collections.abc import Iterable
from decimal import Decimal

from babel.numbers import get_currency_precision, get_currency_symbol
from price_parser import Price

from orderbot.menu_files.sheets import Row
from orderbot.ordering.refusal import Refusal

_ONE_AMOUNT = re.compile(
    r"[^\d\-−(]{0,4}?\s*(?:\d+|\d{1,3}(?:[ ,.'’\xa0\u202f]\d{2,3})+)?(?:[.,](?:\d+|-)?)?\s*[^\d\-%]{0,4}"
)
_DECIMAL_MARK = re.compile(r"([.,])\d\d?\D*$")
_THREE_DIGITS = re.compile(r"\D*\d{1,3}([.,])\d{3}\D*")
_EXPONENT = re.compile(r"\d([.,]\d+)?E[+-]\d\d", re.IGNORECASE)
_NOT_PLAIN = re.compile(r"\d\s*[pc¢k]$|\d\s\d\d\b|/|from|\+", re.IGNORECASE)
_NOT_FIXED = re.compile(r"variable|market( price)?|m\.?p\.?|poa|ask|tbc|seasonal", re.IGNORECASE)


class Prices:
    """One column's prices. The clear ones show which mark is the decimal one."""

    def __init__(self, rows: Iterable[Row], header: str, currency: str) -> None:
        typed = [row["price"] for row in rows if isinstance(row.cells.get("price"), str)]
        marks = {found[1] for text in typed if (found := _DECIMAL_MARK.search(text))}
        self._mark = marks.pop() if len(marks) == 1 else None
        self._currency = currency
        signs = {Price.fromstring(re.sub(r"[\d.,]+", "1", text)).currency for text in {*typed[:200], f"{header} 1"}}
        own = get_currency_symbol(currency, locale="en")
        self.foreign = sorted(
            sign for sign in signs if sign and sign.upper() != currency and not own.endswith(sign) and sign != "US$"
        )

    def read(self, row: Row) -> Decimal | None:
        """None if the row says that its price is not fixed."""
        cell, text = row.cells.get("price"), row["price"]
        if isinstance(cell, float):
            return Decimal(f"{cell:.12g}")  # without the noise of binary fractions
        if _EXPONENT.fullmatch(text):
            return Decimal(text.replace(",", "."))
        if _NOT_FIXED.fullmatch(text):
            return None
        if text.lower() == "free":
            return Decimal(0)
        mark, digits = self._mark, text.replace("’", "'")
        if (found := _DECIMAL_MARK.search(text)) and len(text) < 40:
            mark = found[1]
        elif (found := _THREE_DIGITS.fullmatch(text)) and get_currency_precision(self._currency) == 0:
            mark = "." if found[1] == "," else ","
        elif found and not mark:
            raise Refusal(
                f'{row.where}: the price "{text}" could be thousands or decimals. Write it like 1250.00 or 1.25.'
            )
        is_amount = len(text) < 40 and _ONE_AMOUNT.fullmatch(text) and not _NOT_PLAIN.search(text)
        amount = Price.fromstring(digits, decimal_separator=mark).amount if is_amount else None
        if amount is None:
            cause = f'"{text[:40]}" is not one price such as 12.50' if text else "the price is missing"
            raise Refusal(f'{row.where} ("{row["name"][:60]}"): {cause}.')
        return amount
