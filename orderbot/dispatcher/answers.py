"""What a turn gives back."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from orderbot.engines.trace import Trace
from orderbot.ordering.bill import Bill
from orderbot.ordering.cart import Amount, Line, Side
from orderbot.ordering.outcome import Outcome, Said
from orderbot.ordering.refusal import Refusal
from orderbot.store.orders import bill_of
from orderbot.store.tables import Order


class OptionView(BaseModel):
    name: str
    amount: Amount
    side: Side | None = Field(default=None, exclude_if=lambda side: side is None)
    count: int = Field(default=1, exclude_if=lambda count: count == 1)


class PartView(BaseModel):
    item: str
    quantity: int
    options: list[OptionView]
    note: str

    @staticmethod
    def of(line: Line) -> "PartView":
        options = [OptionView(**dict(choice)) for choice in line.choices]
        return PartView(item=line.dish, quantity=line.quantity, options=options, note=line.note)


class LineView(PartView):
    id: int
    total: str
    parts: list[PartView] = Field(default=[], exclude_if=lambda parts: not parts, description="Of one of a deal")


class CartView(BaseModel):
    lines: list[LineView]
    total: str = Field(description="With tax and fees")
    currency: str

    @staticmethod
    def of(bill: Bill) -> "CartView":
        lines = [
            LineView(
                **dict(PartView.of(line)),
                id=line.id,
                total=bill.decimal(line.total),
                parts=[PartView.of(part) for part in line.parts],
            )
            for line in bill.lines
        ]
        return CartView(lines=lines, total=bill.decimal(bill.total), currency=bill.currency)


class OrderView(CartView):
    number: int
    status: str
    due_at: datetime
    fulfilment: str
    address: str
    table: str
    name: str
    phone: str
    note: str
    allergies: list[str]

    @staticmethod
    def of_order(order: Order) -> "OrderView":
        return OrderView(**{**order.model_dump(), **dict(CartView.of(bill_of(order)))})


@dataclass
class Answer:
    reply: str
    cart: CartView
    trace: Trace
    outcomes: list[Said] = field(default_factory=list)
    order: OrderView | None = None  # only in the turn that places it
    orders: list[OrderView] = field(default_factory=list)  # others that the reply is about
    read_back: str | None = None
    problems: list[str] = field(default_factory=list)
    refusal: Refusal | None = None
    gist: str = ""  # the reply without the cart, for a page that shows the cart anyway

    def has(self, kind: type[Outcome]) -> bool:
        return any(isinstance(outcome, kind) for outcome in self.outcomes)

    def as_json(self) -> dict[str, Any]:
        return {
            "reply": self.reply,
            "cart": self.cart.model_dump(mode="json"),
            "order": self.order.model_dump(mode="json") if self.order else None,
            "model_calls": len(self.trace.steps),
            "engine": self.trace.engine,
            "tokens": self.trace.tokens,
        }
