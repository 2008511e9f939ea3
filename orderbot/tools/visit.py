"""What every function is given. The dispatcher fills it in; a model supplies none of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlmodel import Session

from orderbot.ordering.bill import Bill, make_bill
from orderbot.ordering.menu import Menu
from orderbot.ordering.rules import Rules
from orderbot.ordering.state import ReadBack, State
from orderbot.ordering.status import OPEN
from orderbot.store.limits import Limit
from orderbot.store.tables import Order


@dataclass(frozen=True)
class Consent:
    """The customer's yes to one read-back. `on_screen` is the button, for which the cart shown is the read-back."""

    read_back: str | None
    on_screen: bool = False


@dataclass
class Visit:
    session: Session
    menu: Menu
    rules: Rules
    now: datetime
    conversation: str
    state: State
    in_browser: bool = False
    order_limits: Sequence[Limit] = ()
    origin: str = ""
    own_orders: Sequence[Order] = ()  # this visit's latest and all that are open, oldest first
    consent: Consent | None = None
    last_read_back: ReadBack | None = None

    # What the calls of this turn leave for its end.
    review: bool = False  # end the reply with the cart and the next question
    placed: Order | None = None
    orders: list[Order] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    wants_help: bool = False
    forgotten: bool = False

    @property
    def bill(self) -> Bill:
        return make_bill(self.state.cart.lines, self.menu, self.rules, self.state.details.fulfilment)

    @property
    def open_orders(self) -> list[Order]:
        return [order for order in self.own_orders if order.status in OPEN]
