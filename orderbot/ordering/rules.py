"""What the owner decides: who the restaurant is, when it is open, and what an order needs."""

import re
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from babel.numbers import is_currency
from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from orderbot.ordering import money
from orderbot.ordering.addresses import without_door
from orderbot.ordering.hours import DAYS, openings, tidy_shift
from orderbot.ordering.menu import Frozen, Name
from orderbot.ordering.money import Money

Fulfilment = Literal["pickup", "delivery", "dine_in"]
FULFILMENT_WORDS: dict[Fulfilment, str] = {"pickup": "pickup", "delivery": "delivery", "dine_in": "dine-in"}
Minutes = Annotated[int, Field(ge=1, le=24 * 60)]


def known_currency(code: object) -> str:
    tidy = str(code).strip().upper()
    tidy = {"£": "GBP", "€": "EUR"}.get(tidy, tidy)
    if not is_currency(tidy):
        raise ValueError(f'"{code}" is not a currency code such as USD')
    return tidy


def _plain_date(day: object) -> object:
    if isinstance(day, str) and not re.fullmatch(r"\d{4}-\d\d-\d\d", day):
        raise ValueError(f'write "{day}" as year-month-day, such as 2027-12-25')
    return day


def _known_day(day: str) -> str:
    if day[:3].lower() not in DAYS:
        raise ValueError(f'"{day}" is not a day of the week')
    return day[:3].lower()


Day = Annotated[str, AfterValidator(_known_day)]
Shift = Annotated[str, AfterValidator(tidy_shift)]


class Rules(Frozen):
    name: Name = "Our restaurant"
    phone: str = Field(default="", max_length=40)
    address: str = Field(default="", max_length=200)
    public_url: str = Field(default="", max_length=200)
    currency: Annotated[str, BeforeValidator(known_currency)] = "USD"
    time_zone: str = "UTC"
    tax_percent: Decimal = Field(default=Decimal(0), ge=0, le=100)
    tax_included: bool = False
    hours: dict[Day, tuple[Shift, ...]] = Field(default_factory=dict)  # none at all is always open
    closed_dates: tuple[Annotated[date, BeforeValidator(_plain_date)], ...] = ()
    paused: bool = False
    ready_minutes: Minutes = 30
    delivery_minutes: Minutes | None = None  # from order to door; None is ready_minutes
    fulfilment: tuple[Fulfilment, ...] = Field(default=("pickup",), min_length=1)
    postcodes: tuple[Name, ...] = ()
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

    @model_validator(mode="after")
    def _web_address(self) -> Self:
        if self.public_url and not re.fullmatch(r"https?://[^\s/]+/?", self.public_url):
            raise ValueError("the public address must look like https://order.example.com or http://192.0.2.7:8501")
        return self

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def show(self, amount: int) -> str:
        return money.show(amount, self.currency)

    def minutes_for(self, fulfilment: Fulfilment | None) -> int:
        return (fulfilment == "delivery" and self.delivery_minutes) or self.ready_minutes

    def why_closed(self, now: datetime) -> str | None:
        """Why no order can be taken now. A last order must be ready by closing time."""
        if self.paused:
            return "We have paused new orders for the moment. Please try again soon."
        if not self.hours and not self.closed_dates:
            return None
        cooking = timedelta(minutes=self.ready_minutes)
        spells = openings(self.hours, self.closed_dates, self.zone, now)
        reason = "We're closed at the moment."
        if spells and spells[0][0] <= now:
            closing = spells.pop(0)[1]
            if now + cooking <= closing:
                return None
            reason = f"We close at {closing.astimezone(self.zone):%H:%M}, too soon to have another order ready."
        return f"{reason} We open again on {spells[0][0].astimezone(self.zone):%A at %H:%M}." if spells else reason

    def delivers_to(self, address: str) -> bool:
        """Whether the address holds a listed postcode, or a British one in a listed district."""
        if not self.postcodes:
            return True
        parts = re.findall(r"[^\W_]+", without_door(address).upper())
        pairs = [first + second for first, second in pairwise(parts)]
        districts = [part[:-3] for part in parts if re.fullmatch(r"[A-Z]\w{1,3}\d[A-Z]{2}", part)]
        return any(re.sub(r"\W", "", code.upper()) in {*parts, *pairs, *districts} for code in self.postcodes)
