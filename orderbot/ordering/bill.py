"""Price a cart. A bill has its own copy of every name and price, so it outlives the menu."""

from collections.abc import Iterable
from typing import Literal

from orderbot.ordering import money
from orderbot.ordering.cart import Line
from orderbot.ordering.fields import Frozen, Fulfilment
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.pricing import surcharge, unit_price
from orderbot.ordering.rules import Rules


class BilledLine(Line):
    unit_price: int  # of a part: what it adds to its deal's, which holds that already
    code: str = ""
    warning: str = ""  # of a conflict with the customer's allergies, as the kitchen's ticket has it

    @property
    def total(self) -> int:
        return self.unit_price * self.quantity


class Charge(Outcome):
    variant: Literal["delivery", "tax", "tax_included", "total"]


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
    def charges(self) -> list[tuple[Charge, int]]:
        """The rows between the lines and the total."""
        rows = [
            (Charge("delivery"), self.delivery_fee),
            (Charge("tax_included" if self.tax_included else "tax"), self.tax),
        ]
        return [(label, amount) for label, amount in rows if amount]

    def show(self, amount: int) -> str:
        return money.show(amount, self.currency)

    def decimal(self, amount: int) -> str:
        return str(money.to_major(amount, self.currency))


def make_bill(lines: Iterable[Line], menu: Menu, rules: Rules, fulfilment: Fulfilment | None) -> Bill:
    """Tax is worked out once, on the dishes and the delivery fee together."""
    billed = tuple(_billed(menu, line, unit_price(menu, line)) for line in lines)
    fee = rules.delivery_fee if billed and fulfilment == "delivery" else 0
    tax = money.tax_on(sum(line.total for line in billed) + fee, rules.tax_percent, included=rules.tax_included)
    return Bill(currency=rules.currency, lines=billed, delivery_fee=fee, tax=tax, tax_included=rules.tax_included)


def _billed(menu: Menu, line: Line, price: int) -> BilledLine:
    dish = menu.dishes[line.dish]
    parts = tuple(_billed(menu, part, surcharge(menu, dish, part)) for part in line.parts)
    return BilledLine(**{**vars(line), "parts": parts}, unit_price=price, code=dish.code)
