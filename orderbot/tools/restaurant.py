"""Answer questions about the restaurant's rules."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Literal

from orderbot.ordering.hours import DAYS, WHOLE_DAY, minutes_of
from orderbot.ordering.items import described
from orderbot.ordering.outcome import Outcome, Price, Said, Sentences
from orderbot.ordering.rules import Rules, Way
from orderbot.ordering.schedule import date_ranges
from orderbot.tools.registry import Outcomes, tool
from orderbot.tools.visit import Visit

Topic = Literal["hours", "delivery", "contact", "payment", "wait"]


class Open(Outcome):
    variant: Literal["now", "always"]


class HoursOn(Outcome):
    variant: Literal["shifts", "all_day", "closed"]
    day: date
    shifts: Sequence[str]


class Dates(Outcome):
    variant: Literal["one", "several"]
    first: date
    last: date


class ClosedOn(Outcome):
    dates: Sequence[Dates]


class Phone(Outcome):
    number: str


class WeAre(Outcome):
    details: Sequence[Said]


class Payment(Outcome):
    variant: Literal["untaxed", "added", "included"]
    percent: Decimal


class Wait(Outcome):
    variant: Literal["plain", "delivery"]
    minutes: int
    to_door: int


class Delivery(Outcome):
    variant: Literal["none", "free", "charged"]
    ways: Sequence[Way]
    fee: Price
    minutes: int


class Minimum(Outcome):
    amount: Price


class Area(Outcome):
    postcodes: Sequence[str]


@tool("anyone", read_only=True)
def get_restaurant_info(
    visit: Visit, topic: Annotated[Topic, described("What was asked", '"hours"')]
) -> Outcome | Outcomes:
    """Get opening hours, delivery terms, phone and address, payment and tax, or the wait."""
    rules = visit.rules
    match topic:
        case "hours":
            return _hours(visit)
        case "delivery":
            return _delivery(rules)
        case "contact":
            return WeAre([rules.name, rules.address, rules.phone and Phone(rules.phone)])
        case "payment":
            percent = rules.tax_percent.normalize()
            return Payment(("included" if rules.tax_included else "added") if percent else "untaxed", percent)
        case "wait":
            differs = "delivery" in rules.fulfilment and rules.delivery_minutes
            return Wait("delivery" if differs else "plain", rules.ready_minutes, rules.minutes_for("delivery"))


def _hours(visit: Visit) -> Outcomes:
    rules, today = visit.rules, visit.now.astimezone(visit.rules.zone).date()
    yield rules.why_closed(visit.now) or Open("now" if rules.hours else "always")
    for weekday, name in enumerate(DAYS if rules.hours else ()):
        shifts, day = rules.hours.get(name, ()), today + timedelta(weekday - today.weekday())
        is_all_day = (0, WHOLE_DAY) in map(minutes_of, shifts)
        yield HoursOn("all_day" if is_all_day else "shifts" if shifts else "closed", day, shifts)
    if ranges := date_ranges(day for day in rules.closed_dates if day >= today):
        yield ClosedOn([Dates("several" if ends[1:] else "one", ends[0], ends[-1]) for ends in ranges])


def _delivery(rules: Rules) -> Outcome:
    terms = rules.ways, rules.price(rules.delivery_fee), rules.minutes_for("delivery")
    if "delivery" not in rules.fulfilment:
        return Delivery("none", *terms)
    minimum = Minimum(rules.price(rules.delivery_minimum)) if rules.delivery_minimum else None
    area = Area(rules.postcodes) if rules.postcodes else None
    return Sentences([Delivery("charged" if rules.delivery_fee else "free", *terms), minimum, area])
