"""The end of a reply: the cart, and then the one thing that is missing or the read-back."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from orderbot.ordering import allergens
from orderbot.ordering.addresses import has_street
from orderbot.ordering.bill import Bill, BilledLine
from orderbot.ordering.cart import MOST_LINES, Details
from orderbot.ordering.menu import Menu
from orderbot.ordering.rules import FULFILMENT_WORDS
from orderbot.ordering.state import Asking, ReadBack
from orderbot.ordering.words import listed
from orderbot.tools.visit import Visit

REQUEST = "Request to the kitchen, not a promise"
_QUESTION = "Shall I place it?"


class Review(NamedTuple):
    summary: str
    warnings: list[str]
    question: str
    asking: Asking | None = None
    read_back: str | None = None  # names exactly this summary and these warnings, if the order could be placed now


def review(visit: Visit) -> Review:
    state, bill = visit.state, visit.bill
    rows, warnings = _rows(bill), add_warnings(visit.menu, bill, state.allergies)
    closed = visit.rules.why_closed(visit.now)
    if state.questions:
        obstacle: tuple[str, Asking | None] | None = state.questions[0].text, None
    elif not bill.lines:
        obstacle = closed or "What would you like?", None
    else:
        obstacle = (closed, None) if closed else _missing(visit, bill)
    if obstacle:
        return Review("\n".join(["Your order so far:", *rows]) if rows else "", warnings, *obstacle)
    details = details_for_order(visit)
    rows.append(f"{handover(details)}, in about {visit.rules.minutes_for(details.fulfilment)} minutes.")
    if contact := ", ".join(filter(None, (details.name, details.phone))):
        rows.append(f"For {contact}.")
    if details.note:
        rows.append(f"Your note: {details.note}")
    if state.allergies:
        rows.append(f"The kitchen will be told of your allergy to {listed(state.allergies, most=40)}.")
    summary = "\n".join(["Here is your order:", *rows])
    signed = "\n".join([visit.conversation, str(state.orders_placed), summary, *warnings])
    return Review(summary, warnings, _QUESTION, None, hashlib.sha256(signed.encode()).hexdigest()[:24])


def conclude(visit: Visit, in_doubt: bool) -> tuple[str, list[str]]:
    """The summary, and what must stand last to be seen on a phone. It remembers what it asked."""
    summary, warnings, question, visit.state.asking, read_back = review(visit)
    visit.state.read_back = ReadBack(id=read_back, at=visit.now, needs_firm_yes=in_doubt) if read_back else None
    return summary, [*warnings, _standing_orders(visit) if read_back else "", question]


def ask_again(visit: Visit) -> list[str]:
    """A question in between leaves a read-back standing, if it is still true."""
    if (last := visit.last_read_back) is None or (current := review(visit)).read_back != last.id:
        return []
    visit.state.read_back = last.model_copy(update={"needs_firm_yes": True})
    return [*current.warnings, f"Your order is still {visit.rules.show(visit.bill.total)}. {_QUESTION}"]


def _standing_orders(visit: Visit) -> str:
    """A customer who means to change an order must not place another unawares."""
    numbers = [str(order.number) for order in visit.open_orders]
    return f"This would be another order, on top of order {listed(numbers)}." if numbers else ""


def _warnings(menu: Menu, line: BilledLine, allergies: Sequence[str]) -> list[str]:
    if line.dish in menu.dishes and all(choice.key in menu.options for choice in line.choices):
        return allergens.warnings(menu, menu.dishes[line.dish], line.choices, allergies)
    return [line.warning, f"The menu has changed, so please ask the staff about {listed(allergies)}."]


def add_warnings(menu: Menu, bill: Bill, allergies: Sequence[str], where: str = "") -> list[str]:
    """Mark the lines. The rows returned name the dishes of each warning once, and end with what is certain."""
    dishes: dict[str, dict[str, None]] = {}
    for line in bill.lines:
        warnings = list(filter(None, _warnings(menu, line, allergies)))
        line.warning = " ".join(warnings)
        for warning in warnings:
            dishes.setdefault(warning, {})[line.dish] = None
    in_order = sorted(dishes, key=lambda warning: allergens.CONTAINS in warning)
    return [f"⚠ {listed(dishes[warning], most=MOST_LINES)}{where}. {warning}" for warning in in_order]


def warned_bill(visit: Visit) -> Bill:
    bill = visit.bill
    add_warnings(visit.menu, bill, visit.state.allergies)
    return bill


def _rows(bill: Bill) -> list[str]:
    rows = []
    for line in bill.lines:
        rows.append(f"{line}: {bill.show(line.total)}")
        if line.note:
            rows.append(f"    {REQUEST}: {line.note}")
    charges = [*bill.charges, ("Total", bill.total)] if rows else []
    return rows + [f"{label}: {bill.show(amount)}" for label, amount in charges]


def _missing(visit: Visit, bill: Bill) -> tuple[str, Asking | None] | None:
    details, rules = visit.state.details, visit.rules
    if details.fulfilment is None:
        return f"Is that for {listed((FULFILMENT_WORDS[way] for way in rules.fulfilment), 'or')}?", "fulfilment"
    if details.fulfilment == "delivery":
        instead = ", or choose pickup" if "pickup" in rules.fulfilment else ""
        if details.address and not rules.delivers_to(details.address):
            where = listed(rules.postcodes, most=30)
            return f"We only deliver to the postcodes {where}. Please give me your postcode{instead}.", "postcode"
        if bill.subtotal < rules.delivery_minimum:
            least, short = bill.show(rules.delivery_minimum), bill.show(rules.delivery_minimum - bill.subtotal)
            return f"Our minimum for delivery is {least}. Please add {short} more{instead}.", None
        if not has_street(details.address):
            return "What is the street address?" if details.address else "What is the delivery address?", "address"
    if details.fulfilment == "dine_in" and not details.table:
        return "Which table are you at?", "table"
    if "name" in rules.contact and not details.name:
        return "What name shall I put on the order?", "name"
    if "phone" in rules.contact and not details.phone:
        return "What phone number can we reach you on?", "phone"
    return None


def details_for_order(visit: Visit) -> Details:
    """Without an address or table left over from another way of ordering."""
    details = visit.state.details
    address = details.address if details.fulfilment == "delivery" else ""
    return details.model_copy(
        update={"address": address, "table": details.table if details.fulfilment == "dine_in" else ""}
    )


def handover(details: Details) -> str:
    if details.fulfilment == "delivery":
        return f"Delivery to {details.address}"
    return f"Dine-in at table {details.table}" if details.fulfilment == "dine_in" else "Pickup"
