"""All that a conversation remembers from one turn to the next."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from orderbot.ordering.cart import Cart, Details, Line
from orderbot.ordering.choosing import Question

READ_BACK_LASTS = timedelta(minutes=15)
VISIT_LASTS = timedelta(hours=12)

Asking = Literal["fulfilment", "address", "postcode", "table", "name", "phone", "allergy"]


class ReadBack(BaseModel):
    id: str
    at: datetime


class State(BaseModel):
    cart: Cart = Cart()
    details: Details = Details()
    allergies: list[str] = []
    noted_allergy: bool = False  # the last reply did, so the list may go on
    questions: list[Question] = []
    read_back: ReadBack | None = None  # set only if the last reply was one
    asking: Asking | None = None  # what the last reply asked for
    discussed: list[str] = []  # the dishes that the last reply was about
    discussed_before: list[str] = []  # and the reply before that one
    earlier_lines: list[Line] | None = None  # the cart before its last change
    last_line: int | None = None  # the line that "it" means
    orders_placed: int = 0
    visit_orders: int = 0
    remembered: bool = False

    def next_visit(self) -> "State":
        """After a long silence, only a customer who agreed to it is still known. An unfinished cart waits whole."""
        kept = self.model_copy(update={"visit_orders": 0, "discussed": [], "asking": None})
        return kept if self.remembered or self.cart.lines else State(orders_placed=self.orders_placed)
