"""The two steps to an order: a read-back, and a yes to exactly that read-back."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from orderbot.ordering.addresses import merged
from orderbot.ordering.editing.restating import set_items
from orderbot.ordering.fields import Fulfilment
from orderbot.ordering.items import described
from orderbot.ordering.outcome import Outcome, Price, Problem
from orderbot.ordering.phones import is_phone
from orderbot.ordering.refusal import Conflict
from orderbot.ordering.rules import Way
from orderbot.ordering.state import READ_BACK_LASTS
from orderbot.store import limits, orders
from orderbot.store.tables import Order
from orderbot.tools.cart import Items
from orderbot.tools.placed import Progress, progress
from orderbot.tools.registry import Outcomes, Text, tool
from orderbot.tools.review import Due, details_for_order, due, review
from orderbot.tools.signals import SHOW_CART, Concerns, Ending
from orderbot.tools.visit import Visit
from orderbot.tools.warnings import warned_bill


class WayNotOffered(Problem):
    wanted: Way
    ways: Sequence[Way]


class NotAPhone(Problem):
    text: str


class NotCaught(Problem):
    variant: Literal["address", "table", "name", "phone"]


class Placed(Outcome):
    order: Order
    due: Due
    total: Price


class AlreadyPlaced(Outcome):
    progress: Progress


class NothingNew(Outcome):
    progress: Progress


class NotPlaced(Outcome):
    variant: Literal["empty", "incomplete", "unread", "unsure", "not_yet", "changed", "stale", "too_many"]


@tool()
def place_order(
    visit: Visit,
    items: Items = [],  # noqa: B006  pydantic copies it
    address: Annotated[Text, described("Where to deliver, with numbers in digits", '"12 Mill Lane, flat 3"')] = "",
    fulfilment: Annotated[Fulfilment | None, described("Only if they said", '"pickup"')] = None,
    table: Annotated[Text, described("For dining in", '"4"')] = "",
    name: Annotated[Text, described("The customer's name", '"Sam"')] = "",
    phone: Annotated[Text, described("Their phone number", '"07700 900123"')] = "",
    note: Annotated[Text, described("For the whole order, in their words", '"ring the bell"')] = "",
) -> Outcomes:
    """Take pickup or delivery and other details that the customer gave, and any dishes with them. It only reads the
    order back. An item replaces all that the cart holds of its dish."""
    editor, details = visit.editor(), visit.state.details
    set_items(editor, items)
    yield from editor.met
    wanted = fulfilment or ("delivery" if address else "dine_in" if table else None)
    if wanted in visit.rules.fulfilment:
        details.fulfilment = wanted
    elif wanted:
        yield WayNotOffered(Way(wanted), visit.rules.ways)
    given = {
        "address": address and merged(details.address, address)[:300],
        "table": table,
        "name": name,
        "phone": phone,
        "note": note,
    }
    yield from set_details(visit, {field: text for field, text in given.items() if text})


@tool("in_person")
def set_details(visit: Visit, details: dict[str, Annotated[str, Field(max_length=300)]]) -> Outcomes:
    """Replace details with exactly what a form holds. An empty one is cleared."""
    yield SHOW_CART
    if (phone := details.get("phone")) and not is_phone(phone, visit.rules.time_zone):
        yield NotAPhone(phone)
        details["phone"] = ""  # the old one is not the one that they want either
    visit.state.details = visit.state.details.model_copy(update=details)


@tool()
def confirm_order(visit: Visit) -> Outcomes:
    """Send the order to the kitchen, once the customer has said yes to its read-back."""
    state, agreed = visit.state, visit.consent.read_back if visit.consent else None
    if agreed and (order := orders.for_read_back(visit.session, visit.conversation, agreed)):
        yield from (Concerns(order), AlreadyPlaced(progress(visit, order)))
        return
    if not state.cart.lines and not state.questions:
        latest = orders.of_conversation(visit.session, visit.conversation, 1) if state.visit_orders else []
        raise Conflict(NothingNew(progress(visit, latest[0])) if latest else NotPlaced("empty"))
    if obstacle := _why_not_agreed(visit, agreed):
        raise Conflict(SHOW_CART, obstacle)
    yield Ending(with_cart=False)
    limits.require_room(visit.session, visit.order_limits, visit.now, NotPlaced("too_many"))
    limits.spend(visit.session, visit.order_limits, visit.now)
    bill, details = warned_bill(visit), details_for_order(visit)
    order = orders.place(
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
    state.start_next_order()
    yield Placed(order, due(visit.rules, details), visit.rules.price(bill.total))


def _why_not_agreed(visit: Visit, agreed: str | None) -> NotPlaced | None:
    current, last = review(visit).read_back, visit.last_read_back
    if current is None:
        return NotPlaced("incomplete")
    if agreed != current:
        return NotPlaced("changed" if agreed else "unsure" if last and last.id == current else "unread")
    on_screen = visit.consent is not None and visit.consent.on_screen
    is_fresh = last is not None and last.id == agreed and visit.now - last.at <= READ_BACK_LASTS
    return None if on_screen or is_fresh else NotPlaced("stale")
