"""The lines of a cart, as the read-back, the pages, the ticket and the export all write them."""

from orderbot.ordering.bill import Bill, BilledLine, Charge
from orderbot.ordering.cart import Choice, Line
from orderbot.wording.catalogue import message, say


def options_text(line: Line) -> str:
    return ", ".join(map(_choice_text, line.choices))


def _choice_text(choice: Choice) -> str:
    text = message(f"choice.{choice.amount}", name=choice.name)
    text = message("choice.counted", count=choice.count, choice=text) if choice.count > 1 else text
    return message(f"choice.{choice.side}", choice=text) if choice.side else text


def line_text(line: Line) -> str:
    """Without its parts."""
    key = "line.with_options" if line.choices else "line.plain"
    return message(key, quantity=line.quantity, dish=line.dish, options=options_text(line))


def part_text(bill: Bill, part: BilledLine) -> str:
    return message("line.part", line=line_text(part), extra=bill.show(part.total)) if part.total else line_text(part)


def request_text(line: Line) -> str:
    return message("line.request", note=line.note) if line.note else ""


@say.register
def _bill_text(bill: Bill) -> str:
    rows = []
    for line in bill.lines:
        rows.append(message("line.priced", line=line_text(line), price=bill.show(line.total)))
        within = [request_text(line), *([message("line.each_with")] if line.parts and line.quantity > 1 else [])]
        for part in line.parts:
            within += [part_text(bill, part), part.note and f"    {request_text(part)}"]
        rows += [f"    {row}" for row in within if row]
    charges = [*bill.charges, (Charge("total"), bill.total)] if rows else []
    rows += [message("line.priced", line=say(charge), price=bill.show(amount)) for charge, amount in charges]
    return "\n".join(rows)
