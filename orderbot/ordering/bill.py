"""Price a cart. A bill has its own copy of every name and price, so it outlives the menu."""

from collections.abc import Iterable

from orderbot.ordering import money
from orderbot.ordering.cart import Amount, Line
from orderbot.ordering.fields import Frozen, Fulfilment
from orderbot.ordering.menu import Menu
from orderbot.ordering.rules import Rules

_PORTIONS: dict[Amount, int] = {"regular": 1, "light": 1, "extra": 2, "none": 0}


class BilledLine(Line):
    unit_price: int
    warning: str = ""  # of a conflict with the customer's allergies

    @property
    def total(self) -> int:
        return self.unit_price * self.quantity

    @property
    def options(self) -> str:
        return ", ".join(map(str, self.choices))

    def __str__(self) -> str:
        return f"{self.quantity} × {self.dish}" + (f" ({self.options})" if self.choices else "")


class Bill(Frozen):
    currency: str
    lines: tuple[BilledLine, ...]
    delivery_fee: int
    tax: int
    tax_included: bool

    @property
    def subtotal(self) -> int:
        return sum(line.total for line in self.lines)

    @property
    def total(self) -> int:
        return self.subtotal + self.delivery_fee + (0 if self.tax_included else self.tax)

    @property
    def charges(self) -> list[tuple[str, int]]:
        """The rows between the lines and the total."""
        rows = [("Delivery fee", self.delivery_fee), ("Tax included" if self.tax_included else "Tax", self.tax)]
        return [(label, amount) for label, amount in rows if amount]

    def show(self, amount: int) -> str:
        return money.show(amount, self.currency)

    def decimal(self, amount: int) -> str:
        return str(money.to_major(amount, self.currency))


def make_bill(lines: Iterable[Line], menu: Menu, rules: Rules, fulfilment: Fulfilment | None) -> Bill:
    """Tax is worked out once, on the dishes and the delivery fee together."""
    billed = tuple(BilledLine(**vars(line), unit_price=_unit_price(line, menu)) for line in lines)
    fee = rules.delivery_fee if billed and fulfilment == "delivery" else 0
    tax = money.tax_on(sum(line.total for line in billed) + fee, rules.tax_percent, included=rules.tax_included)
    return Bill(currency=rules.currency, lines=billed, delivery_fee=fee, tax=tax, tax_included=rules.tax_included)


def _unit_price(line: Line, menu: Menu) -> int:
    extras = sum(menu.options[choice.key].price * _PORTIONS[choice.amount] for choice in line.choices)
    return menu.dishes[line.dish].price + extras
