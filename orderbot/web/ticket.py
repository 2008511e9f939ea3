"""An order as the kitchen reads it, on screen and on paper."""

from zoneinfo import ZoneInfo

from orderbot.ordering.status import VOID
from orderbot.store.orders import bill_of
from orderbot.store.tables import Order
from orderbot.tools.review import handover
from orderbot.web.markup import Html, details_of, div, row, tag


def ticket(order: Order, zone: ZoneInfo) -> Html:
    bill = bill_of(order)
    lines = (
        div(
            "line",
            div("dish", f"{line.quantity} × {line.dish}"),
            tag("strong", line.options),
            tag("strong", line.note and f"Note: {line.note}"),
            tag("strong", line.warning, style="warning"),
        )
        for line in bill.lines
    )
    if order.status in VOID:
        when, to_pay = order.status.upper(), row("Nothing to pay", "", "total")
    else:
        when = f"due {order.due_at.astimezone(zone):%H:%M}"
        to_pay = row("Total" if order.status == "completed" else "To pay at handover", bill.show(order.total), "total")
    placed = f"placed {order.placed_at.astimezone(zone):%d %b %Y, %H:%M}"
    return div(
        "ticket",
        row(f"Order {order.number}", when, "head"),
        div("name", handover(details_of(order))),
        div("small", " · ".join(filter(None, (order.name, order.phone, placed)))),
        tag("strong", (order.allergies and f"ALLERGY: {', '.join(order.allergies)}") or "", style="allergy"),
        tag("strong", order.note and f"Note: {order.note}"),
        *lines,
        to_pay,
    )
