"""Follow, cancel and finish orders that are placed."""

from math import ceil
from typing import Annotated

from pydantic import Field

from orderbot.ordering.refusal import Conflict, NotFound
from orderbot.ordering.rules import Rules
from orderbot.ordering.words import listed
from orderbot.store import orders
from orderbot.store.tables import Order
from orderbot.tools.registry import tool
from orderbot.tools.visit import Visit

Number = Annotated[int, Field(ge=1, lt=2**31)]


@tool(read_only=True)
def get_order(visit: Visit, number: Number | None = None) -> str:
    """Check on the customer's placed order: the latest, unless a number is given."""
    return "\n".join(progress(visit, order) for order in _own(visit, number))


@tool()
def cancel_order(visit: Visit, number: Number | None = None) -> str:
    """Cancel the customer's placed order, until the kitchen accepts it."""
    order, *others = _own(visit, number)
    if others:
        raise Conflict(f"Nothing is cancelled. Which do you mean: {listed(map(described, (order, *others)), 'or')}?")
    try:
        if order.status != "cancelled":
            orders.move(visit.session, order.number or 0, "cancelled")
    except Conflict:
        raise Conflict(f"It's too late to cancel here. {progress(visit, order)} {call_us(visit.rules)}") from None
    return progress(visit, order)


@tool("staff", read_only=True)
def list_orders(visit: Visit) -> str:
    """List the kitchen's open orders, oldest first, up to 50 of each status."""
    visit.orders = orders.in_kitchen(visit.session, 50)
    return f"Open orders: {sum(orders.open_counts(visit.session).values())}."


@tool("staff")
def complete_order(visit: Visit, number: Number) -> str:
    """Mark an order as handed over."""
    visit.orders.append(orders.move(visit.session, number, "completed"))
    return f"Order {number} is completed."


def _own(visit: Visit, number: int | None) -> list[Order]:
    """With no number, the open orders, newest first, or else the latest."""
    if number:
        found = [
            order
            for order in [visit.session.get(Order, number)]
            if order and order.conversation_id == visit.conversation
        ]
    else:
        found = visit.open_orders[::-1] or list(orders.of_conversation(visit.session, visit.conversation, 1))
    if not found:
        raise NotFound(f"You have no order {number} in this chat." if number else "You haven't placed an order yet.")
    visit.orders += found
    return found


def described(order: Order) -> str:
    return f"order {order.number} ({listed((line.dish for line in orders.bill_of(order).lines), most=3)})"


def call_us(rules: Rules) -> str:
    return f"You can call us on {rules.phone}." if rules.phone else 'Say "talk to a person" to reach the staff.'


def progress(visit: Visit, order: Order) -> str:
    minutes = ceil((order.due_at - visit.now).total_seconds() / 60)
    due = f"Expect it in about {minutes} minutes." if minutes > 1 else "It should not be long now."
    status = {
        "new": f"is waiting for the kitchen to accept it. {due}",
        "accepted": f"is being prepared. {due}",
        "ready": "is ready for the driver." if order.fulfilment == "delivery" else "is ready.",
        "completed": "is completed.",
        "rejected": f"was turned down by the kitchen, sorry. There is nothing to pay. {call_us(visit.rules)}",
        "cancelled": "is cancelled. There is nothing to pay.",
    }
    return f"Order {order.number} {status[order.status]}"
