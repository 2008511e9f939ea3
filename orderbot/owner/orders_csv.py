"""Orders as CSV, a row for each line."""

import csv
from collections.abc import Iterator
from io import StringIO

from sqlmodel import Session

from orderbot.ordering.bill import Bill, BilledLine
from orderbot.store import orders, shop
from orderbot.wording import options_text, part_text

_HEADER = (
    "number,placed_at,status,fulfilment,name,phone,address,table,order_note,allergies,"
    "item,options,note,quantity,unit_price,line_total,delivery_fee,tax,order_total,currency,trial,code,parts"
)


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else text


def _part(bill: Bill, part: BilledLine) -> str:
    return part_text(bill, part) + (f" [{part.note}]" if part.note else "")


def export_orders(session: Session) -> Iterator[str]:
    """In pieces, so that memory does not grow with the orders. Text is always quoted, whatever the reader splits on."""
    zone, out = shop.load(session).rules.zone, StringIO()
    out.write(f"{_HEADER}\r\n")
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    for order in orders.every(session):
        bill = orders.bill_of(order)
        placed = order.placed_at.astimezone(zone).isoformat(sep=" ", timespec="seconds")
        customer = map(
            _inert, (order.name, order.phone, order.address, order.table, order.note, ", ".join(order.allergies))
        )
        head = [order.number, placed, order.status, order.fulfilment, *customer]
        sums = [*map(bill.decimal, (bill.delivery_fee, bill.tax, order.total)), order.currency]
        trial = "yes" if order.trial else ""
        for line in bill.lines:
            prices = map(bill.decimal, (line.unit_price, line.total))
            parts = "; ".join(_part(bill, part) for part in line.parts)
            words = map(_inert, (line.dish, options_text(line), line.note))
            writer.writerow([*head, *words, line.quantity, *prices, *sums, trial, _inert(line.code), parts])
        if out.tell() > 64_000:
            yield out.getvalue()
            out.seek(0)
            out.truncate()
    yield out.getvalue()
