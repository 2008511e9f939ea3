"""How a conversation ended, in a form that two modes, or a mode and a case, can be compared by."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from orderbot.compare.cases import WantedLine
from orderbot.dispatcher.answers import CartView, OrderView, PartView
from orderbot.ordering.cart import SIDES, Choice, Details, Line
from orderbot.ordering.status import VOID
from orderbot.ordering.words import bare
from orderbot.wording import line_text

AnyLine = PartView | WantedLine


class OpenCart(CartView):
    """With what the customer has said of themselves, as an order has."""

    fulfilment: str
    address: str
    table: str
    name: str
    phone: str
    note: str
    allergies: list[str]


class Fact(NamedTuple):
    shown: str
    essence: Hashable  # equal wherever the kitchen would do the same


class Ending(BaseModel):
    orders: list[OrderView]  # as they stand at the end
    cart: OpenCart

    @property
    def standing(self) -> list[OrderView]:
        return [order for order in self.orders if order.status not in VOID]

    @property
    def last(self) -> OrderView | OpenCart:
        return self.standing[-1] if self.standing else self.cart

    @property
    def lines(self) -> list[PartView]:
        """All that the customer will get, or has in the cart."""
        return [line for holder in (*self.standing, self.cart) for line in holder.lines]

    @property
    def facts(self) -> dict[str, Fact]:
        """By a label such as "Order 1, address"."""
        holders: dict[str, OrderView | OpenCart] = {f"Order {n}": order for n, order in enumerate(self.orders, 1)}
        holders["Cart"] = self.cart
        facts = {f"{title}, {label}": fact for title, holder in holders.items() for label, fact in _facts_of(holder)}
        if self.orders and not self.cart.lines:  # the cart keeps the last order's details, for the next one
            repeated = dict(_facts_of(self.orders[-1]))
            for label, fact in _facts_of(self.cart):
                if repeated.get(label) == fact:
                    del facts[f"Cart, {label}"]
        return facts


def _facts_of(holder: OrderView | OpenCart) -> Iterator[tuple[str, Fact]]:
    if isinstance(holder, OrderView):
        yield "status", Fact(holder.status, holder.status)
    if holder.lines:
        yield "lines", Fact(lines_text(holder.lines), basket(holder.lines, with_notes=True))
        yield "total", Fact(holder.total, holder.total)
    for field in Details.model_fields:
        if text := getattr(holder, field, ""):
            yield field, Fact(text, essence(text))
    if holder.allergies:
        yield "allergies", Fact(", ".join(holder.allergies), frozenset(map(essence, holder.allergies)))


def essence(text: str) -> str:
    """Without case, spaces and punctuation: "555 0100" is "555-0100"."""
    return "".join(word.text for word in bare(text))


def _parts(line: AnyLine) -> Sequence[AnyLine]:
    return getattr(line, "parts", ())


def _note(line: AnyLine) -> str:
    return getattr(line, "note", "")


def notes_of(lines: Iterable[AnyLine]) -> list[str]:
    return [note for line in lines for note in (_note(line), *notes_of(_parts(line))) if note]


def lines_text(lines: Iterable[AnyLine]) -> str:
    return "; ".join(map(_line_text, lines))


def _line_text(line: AnyLine) -> str:
    choices = tuple(Choice(group="", **dict(option)) for option in line.options)
    words = line_text(Line(dish=line.item, quantity=line.quantity, choices=choices))
    note, parts = _note(line), lines_text(_parts(line))
    return " ".join(filter(None, (words, note and f"“{note}”", parts and f"[{parts}]")))


def basket(lines: Iterable[AnyLine], *, with_notes: bool) -> Hashable:
    """Equal lines add up, in any order, and it makes no difference which half is the left one."""
    counts: Counter[Hashable] = Counter()
    for line in lines:
        halves = (
            frozenset((each.name.casefold(), each.amount, each.count) for each in line.options if each.side != other)
            for other in SIDES
        )
        note, parts = essence(_note(line)) if with_notes else "", basket(_parts(line), with_notes=with_notes)
        counts[line.item.casefold(), frozenset(halves), note, parts] += line.quantity
    return frozenset(counts.items())
