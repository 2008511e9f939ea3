"""HTML for text from customers, menus and models. All of it is escaped here, so that it stays text."""

import re
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup, escape_silent

from orderbot.ordering.bill import Bill, BilledLine, Charge
from orderbot.ordering.cart import Details
from orderbot.ordering.menu import Menu
from orderbot.store.orders import bill_of
from orderbot.store.tables import Order
from orderbot.tools.review import handover
from orderbot.tools.warnings import for_the_customer
from orderbot.wording import message, options_text, part_text, request_text, say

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


def transcript(exchanges: Iterable[tuple[str, str] | tuple[str, str, str]]) -> Markup:
    """Each is a message and its reply, and may have the model's own words in that reply."""
    return div("transcript", *(div("bubble said", said) + _reply(*reply) for said, *reply in exchanges))


def _reply(reply: str, talk: str = "") -> Markup:
    """A model's talk opens or closes a reply. The rest is code's, and is set apart as the facts."""
    if talk and f"{reply}\n".startswith(f"{talk}\n"):
        return div("bubble reply", talk) + div("facts", reply.removeprefix(talk).strip("\n"))
    if talk and reply.endswith(f"\n{talk}"):
        return div("facts", reply.removesuffix(talk).strip("\n")) + div("bubble reply", talk)
    return div("bubble reply", reply)


def line_html(bill: Bill, line: BilledLine) -> Markup:
    name = row(f"{line.quantity} × {line.dish}", bill.show(line.total), "name")
    parts = (div("small part", part_text(bill, part), div("", request_text(part))) for part in line.parts)
    details = div("small", options_text(line)), div("small", request_text(line)), *parts
    return div("line", name, *details, div("warning", line.warning))


def totals(bill: Bill) -> Markup:
    charges = (row(say(label), bill.show(amount), "small") for label, amount in bill.charges)
    return div("totals", *charges, row(say(Charge("total")), bill.show(bill.total), "total"))


def details_of(order: Order) -> Details:
    return Details.model_validate(order.model_dump())


def receipt(menu: Menu, order: Order, progress: str) -> Markup:
    bill = for_the_customer(menu, bill_of(order), order.allergies)
    return div(
        "receipt",
        div(f"status {order.status}", progress),
        *(line_html(bill, line) for line in bill.lines),
        totals(bill),
        div("warning", message("page.kitchen_knows", allergies=order.allergies) if order.allergies else ""),
        div("small", message("page.to_pay", handover=handover(details_of(order)))),
    )


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    head = tag("tr", *(tag("th", cell or " ") for cell in header))
    body = (tag("tr", *(tag("td", " " if cell in (None, "") else cell) for cell in cells)) for cells in rows)
    return div("scroller", tag("table", head, *body, style="grid"))
