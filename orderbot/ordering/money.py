"""Money is an integer count of a currency's smallest unit."""

import re
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from functools import lru_cache
from typing import Annotated

from babel.numbers import format_currency, get_currency_precision, get_currency_symbol
from pydantic import BeforeValidator, Field, PlainSerializer, SerializationInfo, ValidationInfo

from orderbot.ordering.language import ENGLISH, current_language

MOST = 10**10


def to_minor(amount: Decimal | str | float, currency: str) -> int:
    """Convert exactly: an amount finer than the currency's smallest unit is an error, never rounded."""
    try:
        minor = Decimal(str(amount)).scaleb(get_currency_precision(currency))
        if not 0 <= minor <= MOST:
            raise ValueError(f"{amount} is {'negative' if minor < 0 else 'too large'}")
    except (InvalidOperation, ArithmeticError):
        raise ValueError(f'"{amount}" is not an amount such as 12.50') from None
    if minor != minor.to_integral_value():
        raise ValueError(f"{amount} has more decimals than {currency} allows")
    return int(minor)


@lru_cache(maxsize=4096)
def to_major(minor: int, currency: str) -> Decimal:
    return Decimal(minor).scaleb(-get_currency_precision(currency))


def show(minor: int, currency: str) -> str:
    return _written(minor, currency, current_language())


@lru_cache(maxsize=4096)
def _written(minor: int, currency: str, language: str) -> str:
    """In a restaurant there is one dollar, so Spanish has "13,75 $" and not "13,75 US$"."""
    own, english = (get_currency_symbol(currency, locale) for locale in (language, ENGLISH))
    return format_currency(to_major(minor, currency), currency, locale=language).replace(
        own, min(own, english, key=len)
    )


def tax_on(amount: int, percent: Decimal, *, included: bool) -> int:
    """The tax added to, or contained in, an amount. Halves round up."""
    exact = amount * percent / (100 + percent if included else 100)
    return int(exact.to_integral_value(ROUND_HALF_UP))


def _read(value: object, info: ValidationInfo) -> object:
    if not info.context:
        return value
    currency = info.context["currency"]
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", value) and get_currency_precision(currency) != 3:
        raise ValueError(f'"{value}" could be thousands or decimals. Write it like 1500 or 1.50')
    return to_minor(str(value), currency)


def _write(minor: int, info: SerializationInfo) -> int | str:
    return str(to_major(minor, info.context["currency"])) if info.context else minor


# Given a pydantic context of {"currency": ...}, a field is read and written as people do: "15.00".
Money = Annotated[int, BeforeValidator(_read), PlainSerializer(_write), Field(ge=0)]
