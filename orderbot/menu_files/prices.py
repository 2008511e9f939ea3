"""Read prices as people type them, and refuse those that could mean two things."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_precision, get_currency_symbol, get_group_symbol, is_currency

from orderbot.menu_files.columns import Cell, text_of
from orderbot.ordering.words import fold

# What people write for a currency, besides its code and its symbols. Without dots, in lower case.
_SHORT_FOR = {
    "rs": "INR PKR LKR NPR MUR SCR", "re": "INR", "rupees": "INR PKR LKR NPR", "tk": "BDT", "rm": "MYR", "rp": "IDR",
    "dh": "AED MAD", "dhs": "AED MAD", "kd": "KWD", "bd": "BHD", "sr": "SAR", "qr": "QAR", "ro": "OMR", "jd": "JOD",
    "kr": "DKK NOK SEK ISK", "fr": "CHF", "sfr": "CHF", "euro": "EUR", "euros": "EUR", "zl": "PLN", "kc": "CZK",
    "ft": "HUF", "lei": "RON", "tl": "TRY", "ksh": "KES", "r": "ZAR", "s/": "PEN", "円": "JPY", "元": "CNY TWD",
}  # fmt: skip
_HUNDREDTHS = {"p": "£", "pence": "£", "c": "", "¢": "", "ct": "", "cents": ""}  # and the currency that each implies
_NO_CURRENCY = re.compile(r"from|k|x|no|[km]?g|lbs?|oz|[mcd]?l|[cm]?m|in|inch|pcs?|mins?|k?cal")
_TYPED = re.compile(
    r"(?P<before>\D*?)(?P<digits>(?:(?<![^\W\d]|[/₹₨])[.,])?\d(?:[\d.,'’\s]*\d)?)"  # but not the dot of "Rs.250"
    r"(?P<whole>\s?[/.,:][-–=]+)?(?P<after>\D*?)(?:\s(?:each|ea\.?|only))?",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?:\d*|[1-9]\d{0,2}(?P<group>[.,'’\s])(?:\d{3}(?P=group))*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})"  # also 1,25,000
    r"(?:(?P<mark>(?!(?P=group))[.,])\d+)?"
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # the wide digits and marks of East Asian keyboards
_EXPONENT = re.compile(r"\d([.,]\d+)?E[+-]\d\d", re.IGNORECASE)
_NO_PRICE = re.compile(
    r"[-–—?x/]*|#.+|n/?a|none|null|nan|variable|varies|market( price)?|m/?p|poa|aq|sq|tb[acd]|seasonal"
    r"|(please )?ask( staff)?|(price )?on request|sold out|out of stock|(un|not )available|coming soon"
)


class _Typed(NamedTuple):
    digits: str
    signs: tuple[str, ...]
    mark: str | None  # the decimal one, if the price itself shows it


def _bare(sign: str) -> str:
    return re.sub(r"[.\s\u200f]", "", fold(sign)).lower()


def _is_known(sign: str) -> bool:
    symbol = unicodedata.category(sign[-1]) == "Sc" and (len(sign) == 1 or sign[:-1].isalpha())
    return symbol or sign in _SHORT_FOR or sign in _HUNDREDTHS or is_currency(sign.upper())


def _may_be_currency(sign: str) -> bool:
    """Any short word but a measure. The owner is told of one that is not the restaurant's currency."""
    is_word = len(sign) <= 4 and all(unicodedata.category(letter)[0] in "LM" for letter in sign)
    return _is_known(sign) or (is_word and not _NO_CURRENCY.fullmatch(sign))


def _other(mark: str) -> str:
    return "," if mark == "." else "."


@lru_cache(maxsize=20_000)
def _parse(text: str) -> _Typed | None:
    typed = _TYPED.fullmatch(text)
    if not typed or not (number := _NUMBER.fullmatch(digits := typed["digits"])):
        return None
    signs = tuple(sign.strip() for sign in typed.group("before", "after") if _bare(sign))
    if not all(_may_be_currency(_bare(sign)) for sign in signs):
        return None
    if digits[0] in ".," and any(map(str.isalpha, typed["before"])):  # "Rs .50" may be fifty, and "USD .50" a half
        return None
    if lone := _THOUSANDS_OR_DECIMALS.fullmatch(digits):
        return _Typed(digits, signs, _other(lone[1]) if typed["whole"] else None)
    grouped = re.search("[.,]", digits)
    return _Typed(digits, signs, number["mark"] or (_other(grouped[0]) if grouped else None))


def _typed(cell: Cell) -> _Typed | None:
    return _parse(text_of(cell).translate(_NARROW)) if isinstance(cell, str) and len(cell) < 100 else None


def is_amount(cell: Cell) -> bool:
    """Strictly, to tell a column of prices from others: "A12" is no amount."""
    if isinstance(cell, float) or _EXPONENT.fullmatch(cell):
        return True
    typed = _typed(cell)
    return typed is not None and all(_is_known(_bare(sign)) for sign in typed.signs)


def _home_of(currency: str) -> Locale | None:
    try:
        return Locale.parse(f"und_{currency[:2]}")
    except UnknownLocaleError:  # the euro has no one country
        return None


class Prices:
    """One table's prices. The clear ones show which mark is the decimal one. A label is like "Price (€)"."""

    def __init__(self, cells: Iterable[Cell], labels: Iterable[str], currency: str) -> None:
        self._currency, self._home = currency, _home_of(currency)
        typed = list(filter(None, map(_typed, cells)))
        marks = {each.mark for each in typed if each.mark}
        self._mark = marks.pop() if len(marks) == 1 else None
        words = [word for label in labels for word in re.findall(r"[^\s()\[\],_]+", label[:100])]
        label_signs = {sign for sign in words if _names_currency(sign)}
        self._in_hundredths = any(_bare(sign) in _HUNDREDTHS for sign in label_signs)
        signs = label_signs | {sign for each in typed for sign in each.signs}
        self.foreign = sorted(sign for sign in {_HUNDREDTHS.get(_bare(s), s) for s in signs} if not self._is_own(sign))
        self.guessed: list[str] = []  # read as thousands by the custom of the currency's country alone

    def _is_own(self, sign: str) -> bool:
        symbols = [_bare(get_currency_symbol(self._currency, locale)) for locale in ("en", self._home or "en")]
        symbols += [self._currency.lower(), *(self._currency[:size].lower() + "$" for size in (1, 2) if "$" in symbols)]
        return _bare(sign) in ("", *symbols) or self._currency in _SHORT_FOR.get(_bare(sign), "")

    def read(self, cell: Cell) -> Decimal | None:
        """None if the cell gives no price, and a ValueError if it gives something else."""
        text = text_of(cell)[:100]
        if isinstance(cell, float) or _EXPONENT.fullmatch(text):
            number = Decimal(f"{float(text.replace(',', '.')):.12g}")  # without the noise of binary fractions
            return number / 100 if self._in_hundredths else number
        if _NO_PRICE.fullmatch(fold(text).replace(".", "")):
            return None
        if text.lower() == "free":
            return Decimal(0)
        if not (typed := _typed(cell)):
            raise ValueError(f'"{text[:40]}" is not one price such as 12.50')
        mark = self._mark_in(typed)
        amount = Decimal(re.sub(rf"[^\d{mark}]", "", typed.digits).replace(mark, "."))
        units = [_bare(sign) in _HUNDREDTHS for sign in typed.signs] or [self._in_hundredths]
        return amount / 100 if all(units) and not typed.mark else amount  # "80p", but not "1.50p" or "£2p"

    def _mark_in(self, typed: _Typed) -> str:
        if typed.mark or not _THOUSANDS_OR_DECIMALS.fullmatch(typed.digits):
            return typed.mark or "."
        written, decimals = typed.digits[-4], get_currency_precision(self._currency)
        if decimals == 0:
            return _other(written)
        if self._mark:
            return self._mark
        groups_at_home = self._home is not None and get_group_symbol(self._home) == written
        if decimals == 3 and (written == "." or not groups_at_home):
            return written
        if decimals < 3 and groups_at_home:
            self.guessed.append(typed.digits)
            return _other(written)
        raise ValueError(f'the price "{typed.digits}" could be thousands or decimals. Write it like 1250.00 or 1.25')


def _names_currency(word: str) -> bool:
    """ "ALL" is Albania's currency, but "all" is a word."""
    sign = _bare(word)
    return bool(sign) and _is_known(sign) and (word.isupper() or not is_currency(sign.upper()))
