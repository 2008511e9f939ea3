"""Follow, cancel and finish orders that are placed."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated

from pydantic import Field

from orderbot.ordering.items import described
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.refusal import Conflict, NotFound
from orderbot.ordering.rules import Rules
from orderbot.store import orders
from orderbot.store.tables import Order
from orderbot.tools.registry import Outcomes, tool
from orderbot.tools.signals import Concerns
from orderbot.tools.visit import Visit

Number = Annotated[int, Field(ge=1, le=2**31 - 1), described("The order's number", "12")]


class Progress(Outcome):
    variant: str  # the order's status, or for_driver
    number: int | None
    more: Outcome


class ExpectIn(Outcome):
    minutes: int


class NotLongNow(Outcome):
    pass


class NamedOrder(Outcome):
    number: int | None
    dishes: Sequence[str]


class WhichOrder(Outcome):
    orders: Sequence[NamedOrder]


class TooLateToCancel(Outcome):
    progress: Progress
    contact: Outcome


class NoSuchOrder(Outcome):
    number: int


class NoOrderYet(Outcome):
    pass


class OpenOrders(Outcome):
    count: int


class CallUs(Outcome):
    phone: str


class AskForAPerson(Outcome):
    pass


@tool(read_only=True)
def get_order(visit: Visit, number: Number | None = None) -> Outcomes:
    """Check on the customer's placed order: the latest, unless a number is given."""
    for order in _own(visit, number):
        yield from (Concerns(order), progress(visit, order))


@tool()
def cancel_order(visit: Visit, number: Number | None = None) -> Outcomes:
    """Cancel the customer's placed order, until the kitchen accepts it."""
    order, *others = found = _own(visit, number)
    yield from map(Concerns, found)
    if others:
        raise Conflict(WhichOrder([named(each) for each in found]))
    try:
        if order.status != "cancelled":
            orders.move(visit.session, order.number or 0, "cancelled")
    except Conflict:
        raise Conflict(TooLateToCancel(progress(visit, order), call_us(visit.rules))) from None
    yield progress(visit, order)


@tool("staff", read_only=True)
def list_orders(visit: Visit) -> Outcomes:
    """List the kitchen's open orders, oldest first, up to 50 of each status."""
    yield from map(Concerns, orders.in_kitchen(visit.session, 50))
    yield OpenOrders(sum(orders.open_counts(visit.session).values()))


@tool("staff")
def complete_order(visit: Visit, number: Number) -> Outcomes:
    """Mark an order as handed over."""
    order = orders.move(visit.session, number, "completed")
    return Concerns(order), progress(visit, order)


def _own(visit: Visit, number: int | None) -> list[Order]:
    """With no number, the open orders, newest first, or else the latest."""
    if number:
        order = visit.session.get(Order, number)
        found = [order] if order and order.conversation_id == visit.conversation else []
    else:
        found = visit.open_orders[::-1] or list(orders.of_conversation(visit.session, visit.conversation, 1))
    if not found:
        raise NotFound(NoSuchOrder(number) if number else NoOrderYet())
    return found


def named(order: Order) -> NamedOrder:
    return NamedOrder(order.number, [line.dish for line in orders.bill_of(order).lines])


def call_us(rules: Rules) -> Outcome:
    return CallUs(rules.phone) if rules.phone else AskForAPerson()


def progress(visit: Visit, order: Order) -> Progress:
    if order.status == "rejected":
        return Progress(order.status, order.number, call_us(visit.rules))
    minutes = ceil((order.due_at - visit.now).total_seconds() / 60)
    status = "for_driver" if (order.status, order.fulfilment) == ("ready", "delivery") else order.status
    return Progress(status, order.number, ExpectIn(minutes) if minutes > 1 else NotLongNow())
