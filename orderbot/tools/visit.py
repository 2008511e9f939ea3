"""What every function is given. The dispatcher fills it in; a model supplies none of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from orderbot.ordering.bill import Bill, make_bill
from orderbot.ordering.editing.editor import Editor
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Problem
from orderbot.ordering.rules import Rules
from orderbot.ordering.state import ReadBack, State
from orderbot.ordering.status import OPEN
from orderbot.ordering.stock import Stock
from orderbot.store.limits import Limit
from orderbot.store.tables import Order


@dataclass(frozen=True)
class Consent:
    """The customer's yes to one read-back. `on_screen` is the button, for which the cart shown is the read-back."""

    read_back: str | None
    on_screen: bool = False


@dataclass(frozen=True)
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
    news: Sequence[Problem] = ()  # what has changed for the customer since their last turn

    @property
    def bill(self) -> Bill:
        return make_bill(self.state.cart.lines, self.menu, self.rules, self.state.details.fulfilment)

    @property
    def open_orders(self) -> list[Order]:
        return [order for order in self.own_orders if order.status in OPEN]

    @property
    def stock(self) -> Stock:
        return Stock(self.menu, self.rules, self.now)

    @property
    def stock_as_chosen(self) -> Stock:
        """For pickup, say, once the customer has chosen that."""
        return Stock(self.menu, self.rules, self.now, self.state.details.fulfilment)

    def editor(self) -> Editor:
        return Editor(self.stock, self.state)
