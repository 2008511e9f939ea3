"""What the owner decides: who the restaurant is, when it is open, and what an order needs."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from babel.numbers import is_currency
from pydantic import (
    BeforeValidator,
    Field,
    field_validator,
)

from orderbot.ordering import money
from orderbot.ordering.fields import Frozen, Fulfilment, Name, Week
from orderbot.ordering.money import Money
from orderbot.ordering.outcome import Outcome, Price
from orderbot.ordering.postcodes import covers, separated
from orderbot.ordering.schedule import openings, read_dates

Minutes = Annotated[int, Field(ge=1, le=24 * 60)]


class Way(Outcome):
    variant: Fulfilment


class Paused(Outcome):
    pass


class Reopens(Outcome):
    variant: Literal["day", "date"]  # a day's name is enough only within a week
    at: datetime


class Closed(Outcome):
    reopens: Reopens | None


class ClosingSoon(Outcome):
    at: datetime
    reopens: Reopens | None


def known_currency(code: object) -> str:
    tidy = str(code).strip().upper()
    tidy = {"£": "GBP", "€": "EUR"}.get(tidy, tidy)
    if not is_currency(tidy):
        raise ValueError(f'"{code}" is not a currency code such as USD')
    return tidy


def _expanding(read: Callable[[str], Sequence[object]]) -> BeforeValidator:
    """For a list in which one typed entry may stand for several."""

    def expand(entries: object) -> object:
        if not isinstance(entries, list | tuple):
            return entries
        return [each for entry in entries for each in (read(entry) if isinstance(entry, str) else [entry])]

    return BeforeValidator(expand)


class Rules(Frozen):
    name: Name = "Our restaurant"
    phone: str = Field(default="", max_length=40)
    address: str = Field(default="", max_length=200)
    public_url: str = Field(default="", max_length=200)
    currency: Annotated[str, BeforeValidator(known_currency)] = "USD"
    time_zone: str = "UTC"
    tax_percent: Decimal = Field(default=Decimal(0), ge=0, le=100)
    tax_included: bool = False
    hours: Week = Field(default_factory=dict)  # none at all is always open
    closed_dates: Annotated[tuple[date, ...], _expanding(read_dates)] = ()
    paused: bool = False
    ready_minutes: Minutes = 30
    delivery_minutes: Minutes | None = None  # from order to door; None is ready_minutes
    fulfilment: tuple[Fulfilment, ...] = Field(default=("pickup",), min_length=1)
    postcodes: Annotated[tuple[Name, ...], _expanding(separated)] = ()
    delivery_fee: Money = 0
    delivery_minimum: Money = 0
    contact: tuple[Literal["name", "phone"], ...] = ("name", "phone")
    max_quantity: int = Field(default=50, ge=1, le=1000)
    keep_days: int = Field(default=90, ge=1, le=3650)

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, OSError, ValueError):
            raise ValueError(f'"{name}" is not a time zone such as Europe/London') from None

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        if url and not re.fullmatch(r"https?://[^\s/]+/?", url):
            raise ValueError("it must look like https://order.example.com or http://192.0.2.7:8501")
        return url

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def show(self, amount: int) -> str:
        return money.show(amount, self.currency)

    def price(self, amount: int) -> Price:
        return Price(amount, self.currency)

    @property
    def ways(self) -> list[Way]:
        return [Way(way) for way in self.fulfilment]

    def minutes_for(self, fulfilment: Fulfilment | None) -> int:
        return (fulfilment == "delivery" and self.delivery_minutes) or self.ready_minutes

    def why_closed(self, now: datetime) -> Outcome | None:
        """Why no order can be taken now. A last order must be ready by closing time."""
        if self.paused:
            return Paused()
        if not self.hours and not self.closed_dates:
            return None
        closing, reopening = now, None
        for start, end in openings(self.hours, self.closed_dates, self.zone, now):
            if start > closing:
                reopening = Reopens("day" if start - now < timedelta(weeks=1) else "date", start.astimezone(self.zone))
                break
            closing = max(closing, end)
            if closing >= now + timedelta(minutes=self.ready_minutes):
                return None
        return Closed(reopening) if closing == now else ClosingSoon(closing.astimezone(self.zone), reopening)

    def delivers_to(self, address: str) -> bool:
        return not self.postcodes or covers(self.postcodes, address)
