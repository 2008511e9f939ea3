"""Answer questions about the restaurant's rules."""

from collections.abc import Sequence
from typing import Literal

from orderbot.ordering.hours import DAYS, WHOLE_DAY, minutes_of
from orderbot.ordering.rules import FULFILMENT_WORDS, Rules
from orderbot.ordering.schedule import date_ranges
from orderbot.ordering.words import listed
from orderbot.tools.registry import tool
from orderbot.tools.visit import Visit

Topic = Literal["hours", "delivery", "contact", "payment", "wait"]


@tool("anyone", read_only=True)
def get_restaurant_info(visit: Visit, topic: Topic) -> str:
    """Get opening hours, delivery terms, phone and address, payment and tax, or the wait."""
    rules = visit.rules
    match topic:
        case "hours":
            return _hours(visit)
        case "delivery":
            return _delivery(rules)
        case "contact":
            known = [rules.name, rules.address, rules.phone and f"phone {rules.phone}"]
            return f'We are {", ".join(filter(None, known))}. Say "talk to a person" to reach the staff here.'
        case "payment":
            tax = f"Tax of {rules.tax_percent.normalize():f}% is {'included' if rules.tax_included else 'added'}."
            return f"You pay at handover. {tax if rules.tax_percent else 'No tax is added.'}"
        case "wait":
            door = (
                f", or {rules.minutes_for('delivery')} with delivery"
                if "delivery" in rules.fulfilment and rules.delivery_minutes
                else ""
            )
            return f"An order takes about {rules.ready_minutes} minutes{door}."


def _hours(visit: Visit) -> str:
    rules = visit.rules
    rows = [rules.why_closed(visit.now) or ("We're open now." if rules.hours else "We're open day and night.")]
    rows += [f"{day.title()}: {_shifts(rules.hours.get(day, ()))}" for day in DAYS if rules.hours]
    today = visit.now.astimezone(rules.zone).date()
    ranges = date_ranges(day for day in rules.closed_dates if day >= today)
    if closed := [" to ".join(f"{day.day} {day:%B}" for day in ends) for ends in ranges]:
        rows.append(f"Closed on {listed(closed)}.")
    return "\n".join(rows)


def _shifts(shifts: Sequence[str]) -> str:
    return "all day" if (0, WHOLE_DAY) in map(minutes_of, shifts) else ", ".join(shifts) or "closed"


def _delivery(rules: Rules) -> str:
    offered = f"We do {listed(FULFILMENT_WORDS[way] for way in rules.fulfilment)}"
    if "delivery" not in rules.fulfilment:
        return f"{offered}, and we don't deliver."
    fee = f"costs {rules.show(rules.delivery_fee)}" if rules.delivery_fee else "is free"
    terms = [f"{offered}. Delivery {fee} and takes about {rules.minutes_for('delivery')} minutes."]
    if rules.delivery_minimum:
        terms.append(f"The minimum order is {rules.show(rules.delivery_minimum)}.")
    if rules.postcodes:
        terms.append(f"We deliver to {listed(rules.postcodes, most=30)}.")
    return " ".join(terms)
