"""Follow, cancel and finish orders that are placed."""

from math import ceil
from typing import Annotated

from pydantic import Field

from orderbot.ordering.refusal import Conflict, NotFound
from orderbot.ordering.rules import Rules
from orderbot.store import orders
from orderbot.store.tables import Order
from orderbot.tools.registry import tool
from orderbot.tools.visit import Visit

Number = Annotated[int, Field(ge=1, lt=2**31)]
_RECENT = 200


@tool(read_only=True)
def get_order(visit: Visit, number: Number | None = None) -> str:
    """Check on the customer's placed order: the latest, unless a number is given."""
    return progress(visit, _own(visit, number))


@tool()
def cancel_order(visit: Visit, number: Number | None = None) -> str:
    """Cancel the customer's placed order, until the kitchen accepts it."""
    order = _own(visit, number)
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


def _own(visit: Visit, number: int | None) -> Order:
    own = orders.of_conversation(visit.session, visit.conversation, _RECENT if number else 1)
    order = next((each for each in own if number in (None, each.number)), None)
    if order is None:
        raise NotFound(f"You have no order {number} in this chat." if number else "You haven't placed an order yet.")
    visit.orders.append(order)
    return order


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
