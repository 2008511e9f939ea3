"""All that a conversation remembers from one turn to the next."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel

from orderbot.ordering.cart import Cart, Details, Line
from orderbot.ordering.questions import Question

READ_BACK_LASTS = timedelta(minutes=15)
VISIT_LASTS = timedelta(hours=12)

Asking = Literal["fulfilment", "address", "postcode", "table", "name", "phone", "allergy"]


class ReadBack(BaseModel):
    id: str
    at: datetime
    needs_firm_yes: bool = False  # it came with an answer or with "I didn't follow", to which "ok" may be the reply


Action = Literal["cancel", "forget", "clear"]


class Proposal(BaseModel):
    """Something that cannot be undone, and waits for a yes."""

    id: str
    at: datetime
    action: Action
    numbers: list[int] = []  # the orders to cancel; of several, the customer must pick


class Offer(BaseModel):
    """An answer that a reply invites. Its button sends the label as a message."""

    label: str
    calls: list[tuple[str, dict[str, Any]]] = []  # what it stands for, where the label alone does not say


class State(BaseModel):
    cart: Cart = Cart()
    details: Details = Details()
    language: str = "en"  # of the replies
    allergies: list[str] = []
    noted_allergy: bool = False  # the last reply did, so the list may go on
    speaks_for_others: bool = False  # an allergy may not be the customer's own
    questions: list[Question] = []
    read_back: ReadBack | None = None  # set only while the last reply asks whether to place it
    proposal: Proposal | None = None  # what the last reply offered to do
    asking: Asking | None = None  # what the last reply asked for
    offers: list[Offer] = []  # the answers that the last reply invites
    model_asked: bool = False  # the last reply ended with the model's own words, so it knows what is meant next
    help_reason: str = ""  # why the staff were last called
    about_an_order: bool = False  # the last reply was, so "cancel that" means it
    discussed: list[str] = []  # the dishes that the last reply was about
    discussed_options: list[str] = []  # the "large" of "how much is a large cod?"
    discussed_before: list[str] = []  # and the reply before that one
    earlier_lines: list[Line] | None = None  # the cart before its last change
    left_out: list[str] = []  # dishes that could not be added, for the read-back
    deals_offered: list[str] = []  # each is pointed out once
    last_set: str = ""  # the last call that set the items, with its result, to know it if it is sent again
    last_line: int | None = None  # the line that "it" means
    orders_placed: int = 0
    visit_orders: int = 0
    remembered: bool = False
    since: datetime | None = None  # what was said before then has lapsed
    allergies_lapsed: bool = False  # and the customer is yet to hear of it

    @property
    def awaited(self) -> str:
        """The id of what a yes would now agree to."""
        waiting = self.proposal or self.read_back
        return waiting.id if waiting else ""

    def begin_turn(self) -> None:
        """What the last reply asked or offered lasts for one turn."""
        self.read_back, self.proposal, self.noted_allergy, self.offers = None, None, False, []
        self.discussed, self.discussed_before, self.discussed_options = [], self.discussed, []
        self.asking = None if self.asking == "allergy" else self.asking

    def empty_cart(self) -> None:
        self.cart.lines, self.questions, self.left_out = [], [], []

    def start_next_order(self) -> None:
        self.cart, self.last_line, self.left_out, self.deals_offered = Cart(), None, [], []
        self.details.note = ""
        self.orders_placed += 1
        self.visit_orders += 1

    def forget(self, now: datetime) -> None:
        """All but the cart, which must not lose its warnings."""
        cart = Cart(lines=[line.without_notes() for line in self.cart.lines], last_id=self.cart.last_id)
        allergies = self.allergies if cart.lines else []
        for name, value in State(cart=cart, allergies=allergies, orders_placed=self.orders_placed, since=now):
            setattr(self, name, value)

    def next_visit(self, now: datetime) -> "State":
        """After a long silence, only a customer who agreed to it is still known. An unfinished cart waits whole."""
        if not (self.remembered or self.cart.lines):
            return State(orders_placed=self.orders_placed, since=now, allergies_lapsed=bool(self.allergies))
        ended = {"visit_orders": 0, "discussed": [], "asking": None, "earlier_lines": None, "noted_allergy": False}
        return self.model_copy(update=ended | {"offers": []})
