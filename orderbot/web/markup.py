"""HTML for text from customers, menus and models. All of it is escaped here, so that it stays text."""

import re
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup, escape_silent

from orderbot.ordering.bill import Bill, BilledLine
from orderbot.ordering.cart import Details
from orderbot.store.orders import bill_of
from orderbot.store.tables import Order
from orderbot.tools.review import handover
from orderbot.wording import options_text, part_text, request_text, say

_SHEETS = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("style.css", "staff.css"))
STYLE = Markup(f"<style>{''.join(_SHEETS)}</style>")


def tag(name: str, *children: object, style: str = "") -> Markup:
    """An element, or nothing if it has no content. `style` is its class."""
    inner = Markup().join(map(escape_silent, children))
    return Markup('<{0} class="{1}">{2}</{0}>').format(name, style, inner) if inner else inner


def div(style: str, *children: object) -> Markup:
    return tag("div", *children, style=style)


def inert(text: str) -> str:
    """For a label that Streamlit reads as Markdown. The word joiner stops links and emoji codes from forming."""
    unlinked = re.sub(r"(?<=\S)(?=[.@][^\W\d])|(?<=:)(?=\S)", "\u2060", " ".join(text.split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)


def row(left: object, right: object, style: str = "") -> Markup:
    return div(f"row {style}", tag("span", left), tag("span", right))


def transcript(exchanges: Iterable[tuple[str, str]]) -> Markup:
    bubbles = (
        div(f"bubble {who}", text) for pair in exchanges for who, text in zip(("said", "reply"), pair, strict=True)
    )
    return div("transcript", *bubbles)


def line_html(bill: Bill, line: BilledLine) -> Markup:
    name = row(f"{line.quantity} × {line.dish}", bill.show(line.total), "name")
    parts = (div("small part", part_text(bill, part), div("", request_text(part))) for part in line.parts)
    details = div("small", options_text(line)), div("small", request_text(line)), *parts
    return div("line", name, *details, div("warning", line.warning))


def totals(bill: Bill) -> Markup:
    charges = (row(say(label), bill.show(amount), "small") for label, amount in bill.charges)
    return div("totals", *charges, row("Total", bill.show(bill.total), "total"))


def details_of(order: Order) -> Details:
    return Details.model_validate(order.model_dump())


def receipt(order: Order, progress: str) -> Markup:
    bill = bill_of(order)
    return div(
        "receipt",
        div(f"status {order.status}", progress),
        *(line_html(bill, line) for line in bill.lines),
        totals(bill),
        div(
            "warning", f"The kitchen knows of your allergy to {', '.join(order.allergies)}." if order.allergies else ""
        ),
        div("small", f"{say(handover(details_of(order)))}. You pay at handover."),
    )


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    head = tag("tr", *(tag("th", cell or " ") for cell in header))
    body = (tag("tr", *(tag("td", " " if cell in (None, "") else cell) for cell in cells)) for cells in rows)
    return div("scroller", tag("table", head, *body, style="grid"))
