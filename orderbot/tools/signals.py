"""What a function tells the dispatcher, beside what it tells the customer."""

from orderbot.ordering.outcome import Signal
from orderbot.store.tables import Order


class Ending(Signal):
    """Whether the reply ends with the cart and the next question. The turn's last one counts."""

    with_cart: bool


SHOW_CART = Ending(with_cart=True)


class Concerns(Signal):
    order: Order


class Missed(Signal):
    """Asked about, and not on the menu."""

    name: str


class NeedsStaff(Signal):
    pass
