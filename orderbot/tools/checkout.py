"""The two steps to an order: a read-back, and a yes to exactly that read-back."""

import re
from typing import Annotated

from pydantic import Field

from orderbot.ordering.addresses import merged
from orderbot.ordering.cart import Cart
from orderbot.ordering.fields import Fulfilment
from orderbot.ordering.refusal import Conflict
from orderbot.ordering.rules import FULFILMENT_WORDS
from orderbot.ordering.state import READ_BACK_LASTS
from orderbot.ordering.words import listed
from orderbot.store import limits, orders
from orderbot.tools.cart import Items, set_items
from orderbot.tools.placed import progress
from orderbot.tools.registry import Text, tool
from orderbot.tools.review import details_for_order, handover, review, warned_bill
from orderbot.tools.visit import Visit

_TOO_MANY = "That is too many orders for one hour, so this one is not placed. Please ask the staff."


@tool()
def place_order(
    visit: Visit,
    items: Items = [],  # noqa: B006  pydantic copies it
    address: Text = "",
    fulfilment: Fulfilment | None = None,
    table: Text = "",
    name: Text = "",
    phone: Text = "",
    note: Text = "",
) -> str:
    """Order dishes, with any details that the customer gave. Sets quantities, and reads the order back."""
    visit.review = True
    set_items(visit, items)
    details, offered = visit.state.details, visit.rules.fulfilment
    wanted = fulfilment or ("delivery" if address else "dine_in" if table else None)
    if wanted in offered:
        details.fulfilment = wanted
    elif wanted:
        ways = listed(FULFILMENT_WORDS[way] for way in offered)
        visit.problems.append(f"Sorry, we don't do {FULFILMENT_WORDS[wanted]}, only {ways}.")
    given = {
        "address": address and merged(details.address, address)[:300],
        "table": table,
        "name": name,
        "phone": phone,
        "note": note,
    }
    return set_details(visit, {field: text for field, text in given.items() if text})


@tool("in_person")
def set_details(visit: Visit, details: dict[str, Annotated[str, Field(max_length=300)]]) -> str:
    """Replace details with exactly what a form holds. An empty one is cleared."""
    visit.review = True
    if (phone := details.get("phone")) and not 7 <= len(re.findall(r"\d", phone)) <= 15:
        visit.problems.append(f'"{phone}" doesn\'t look like a phone number.')
        details["phone"] = ""  # the old one is not the one that they want either
    visit.state.details = visit.state.details.model_copy(update=details)
    return ""


@tool()
def confirm_order(visit: Visit) -> str:
    """Send the order to the kitchen, once the customer has said yes to its read-back."""
    state, consent = visit.state, visit.consent
    agreed = consent.read_back if consent else None
    if agreed and (order := orders.for_read_back(visit.session, visit.conversation, agreed)):
        visit.orders.append(order)
        return f"That order is already placed. {progress(visit, order)}"
    if not state.cart.lines and not state.questions:
        latest = orders.of_conversation(visit.session, visit.conversation, 1) if state.visit_orders else []
        raise Conflict(
            f"There is nothing new to place. {progress(visit, latest[0])}"
            if latest
            else "Your cart is empty. What would you like?"
        )
    _require_agreement(visit, agreed)
    visit.review = False
    limits.require_room(visit.session, visit.order_limits, visit.now, _TOO_MANY)
    limits.spend(visit.session, visit.order_limits, visit.now)
    bill, details = warned_bill(visit), details_for_order(visit)
    visit.placed = order = orders.place(
        visit.session,
        read_back=str(agreed),
        conversation=visit.conversation,
        origin=visit.origin,
        bill=bill,
        details=details,
        allergies=state.allergies,
        rules=visit.rules,
        now=visit.now,
    )
    state.cart, state.last_line = Cart(), None
    state.details.note = ""
    state.orders_placed += 1
    state.visit_orders += 1
    return (
        f"Thank you! Order {order.number} is placed. {handover(details)}, in about "
        f"{visit.rules.minutes_for(details.fulfilment)} minutes. "
        f"The total is {bill.show(bill.total)}, to pay at handover."
    )


def _require_agreement(visit: Visit, agreed: str | None) -> None:
    visit.review = True
    current, last = review(visit).read_back, visit.last_read_back
    if current is None:
        raise Conflict("I can't place it yet.")
    if agreed is None:
        raise Conflict("Nothing is placed yet. Please check it first.")
    if agreed != current:
        raise Conflict("Something has changed since you saw this order, so it is not placed. Please check it.")
    on_screen = visit.consent is not None and visit.consent.on_screen
    if not on_screen and (last is None or last.id != agreed or visit.now - last.at > READ_BACK_LASTS):
        raise Conflict("Nothing is placed yet, as that read-back is no longer fresh. Please check it again.")
