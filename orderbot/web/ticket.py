"""An order as the kitchen reads it, on screen and on paper."""

from zoneinfo import ZoneInfo

from markupsafe import Markup

from orderbot.ordering.bill import BilledLine
from orderbot.ordering.status import VOID
from orderbot.store.orders import bill_of
from orderbot.store.tables import Order
from orderbot.tools.review import handover
from orderbot.web.markup import details_of, div, row, tag
from orderbot.wording import options_text, say


def _line(line: BilledLine, times: int = 1) -> list[Markup]:
    """A deal's dishes are counted for the whole line, which is how many to cook."""
    number = f" (No. {line.code})" if line.code else ""
    return [
        div("dish", f"{line.quantity * times} × {line.dish}{number}"),
        tag("strong", options_text(line)),
        tag("strong", line.note and f"Note: {line.note}"),
        *(div("part", *_line(part, line.quantity)) for part in line.parts),
    ]


def ticket(order: Order, zone: ZoneInfo) -> Markup:
    bill = bill_of(order)
    lines = (div("line", *_line(line), tag("strong", line.warning, style="warning")) for line in bill.lines)
    if order.status in VOID:
        when, to_pay = order.status.upper(), row("Nothing to pay", "", "total")
    else:
        when = f"due {order.due_at.astimezone(zone):%H:%M}"
        to_pay = row("Total" if order.status == "completed" else "To pay at handover", bill.show(order.total), "total")
    placed = f"placed {order.placed_at.astimezone(zone):%d %b %Y, %H:%M}"
    return div(
        "ticket",
        row(f"Order {order.number}", when, "head"),
        div("name", say(handover(details_of(order)))),
        div("small", " · ".join(filter(None, (order.name, order.phone, placed)))),
        tag("strong", (order.allergies and f"ALLERGY: {', '.join(order.allergies)}") or "", style="allergy"),
        tag("strong", order.note and f"Note: {order.note}"),
        *lines,
        to_pay,
    )
