"""HTML for text from customers, menus and models. All of it is escaped here, so that it stays text."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from orderbot.ordering.bill import Bill, BilledLine
from orderbot.ordering.cart import Details
from orderbot.store.orders import bill_of
from orderbot.store.tables import Order
from orderbot.tools.review import REQUEST, handover

_SHEETS = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("style.css", "staff.css"))
STYLE = f"<style>{''.join(_SHEETS)}</style>"


class Html(str):
    """Markup that is already safe."""


def tag(name: str, *children: object, style: str = "") -> Html:
    """An element, or nothing if it has no content. `style` is its class."""
    inner = "".join(
        child if isinstance(child, Html) else escape(str(child)) for child in children if child not in (None, "")
    )
    return Html(f'<{name} class="{style}">{inner}</{name}>' if inner else "")


def div(style: str, *children: object) -> Html:
    return tag("div", *children, style=style)


def inert(text: str) -> str:
    """For a label that Streamlit reads as Markdown. The word joiner stops links and emoji codes from forming."""
    unlinked = re.sub(r"(?<=\S)(?=[.@][^\W\d])|(?<=:)(?=\S)", "\u2060", " ".join(text.split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)


def row(left: object, right: object, style: str = "") -> Html:
    return div(f"row {style}", tag("span", left), tag("span", right))


def transcript(exchanges: Iterable[tuple[str, str]]) -> Html:
    bubbles = (
        div(f"bubble {who}", text) for pair in exchanges for who, text in zip(("said", "reply"), pair, strict=True)
    )
    return div("transcript", *bubbles)


def line_html(bill: Bill, line: BilledLine) -> Html:
    note = f"{REQUEST}: {line.note}" if line.note else ""
    name = row(f"{line.quantity} × {line.dish}", bill.show(line.total), "name")
    return div("line", name, div("small", line.options), div("small", note), div("warning", line.warning))


def totals(bill: Bill) -> Html:
    charges = (row(label, bill.show(amount), "small") for label, amount in bill.charges)
    return div("totals", *charges, row("Total", bill.show(bill.total), "total"))


def details_of(order: Order) -> Details:
    return Details.model_validate(order.model_dump())


def receipt(order: Order, progress: str) -> Html:
    bill = bill_of(order)
    return div(
        "receipt",
        div(f"status {order.status}", progress),
        *(line_html(bill, line) for line in bill.lines),
        totals(bill),
        div(
            "warning", f"The kitchen knows of your allergy to {', '.join(order.allergies)}." if order.allergies else ""
        ),
        div("small", f"{handover(details_of(order))}. You pay at handover."),
    )


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    head = tag("tr", *(tag("th", cell or " ") for cell in header))
    body = (tag("tr", *(tag("td", " " if cell in (None, "") else cell) for cell in cells)) for cells in rows)
    return div("scroller", tag("table", head, *body, style="grid"))
