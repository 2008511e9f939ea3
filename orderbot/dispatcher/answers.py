"""What a turn gives back, and the record of how it came about."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from orderbot.ordering.bill import Bill
from orderbot.ordering.cart import Amount
from orderbot.ordering.refusal import Refusal
from orderbot.store.orders import bill_of
from orderbot.store.tables import Order


class OptionView(BaseModel):
    name: str
    amount: Amount


class LineView(BaseModel):
    id: int
    item: str
    quantity: int
    options: list[OptionView]
    note: str
    total: str


class CartView(BaseModel):
    lines: list[LineView]
    total: str = Field(description="With tax and fees")
    currency: str

    @staticmethod
    def of(bill: Bill) -> "CartView":
        lines = [
            LineView(
                id=line.id,
                item=line.dish,
                quantity=line.quantity,
                options=[OptionView(name=choice.name, amount=choice.amount) for choice in line.choices],
                note=line.note,
                total=bill.decimal(line.total),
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


class CallRecord(BaseModel):
    name: str
    arguments: Any
    result: str = ""


class Step(BaseModel):
    """One request to the model."""

    sent: list[dict[str, Any]]
    calls: list[CallRecord] = []
    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0


class Trace(BaseModel):
    engine: str  # who chose the calls: reader, direct, langchain, button or api
    steps: list[Step] = []
    calls: list[CallRecord] = []
    trouble: list[str] = []  # what the model got wrong
    seconds: float = 0

    @property
    def tokens(self) -> int:
        return sum(step.input_tokens + step.output_tokens for step in self.steps)

    def without_history(self) -> "Trace":
        """For storing. Earlier turns have rows of their own, and a copy here would outlive the days to keep them."""
        steps = []
        for step in self.steps:
            latest = max(at for at, message in enumerate(step.sent) if message["role"] == "user")
            earlier = [{**message, "content": "(an earlier turn)"} for message in step.sent[1:latest]]
            steps.append(step.model_copy(update={"sent": [step.sent[0], *earlier, *step.sent[latest:]]}))
        return self.model_copy(update={"steps": steps})


@dataclass
class Answer:
    reply: str
    cart: CartView
    trace: Trace
    order: OrderView | None = None  # only in the turn that places it
    orders: list[OrderView] = field(default_factory=list)  # others that the reply is about
    read_back: str | None = None
    problems: list[str] = field(default_factory=list)
    refusal: Refusal | None = None
    gist: str = ""  # the reply without the cart, for a page that shows the cart anyway

    def as_json(self) -> dict[str, Any]:
        return {
            "reply": self.reply,
            "cart": self.cart.model_dump(mode="json"),
            "order": self.order.model_dump(mode="json") if self.order else None,
            "model_calls": len(self.trace.steps),
            "engine": self.trace.engine,
            "tokens": self.trace.tokens,
        }
