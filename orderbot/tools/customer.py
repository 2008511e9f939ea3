"""What is known of the customer: earlier orders, whether to remember them, and whether they want a person."""

from collections import Counter
from collections.abc import Hashable, Sequence
from secrets import token_hex
from typing import Annotated, Literal

from orderbot.ordering.bill import Bill
from orderbot.ordering.items import described
from orderbot.ordering.outcome import Outcome, Sentences
from orderbot.ordering.refusal import NotFound, Refusal
from orderbot.ordering.state import Action, Proposal
from orderbot.ordering.status import VOID
from orderbot.store import orders
from orderbot.tools.placed import NamedOrder, named
from orderbot.tools.registry import Outcomes, Text, tool
from orderbot.tools.signals import SHOW_CART, NeedsStaff
from orderbot.tools.visit import Visit

_HISTORY = 20


class AlsoCall(Outcome):
    phone: str


class StaffAsked(Outcome):
    phone: AlsoCall | None


class OfferToRemember(Outcome):
    pass


class NoEarlierOrder(Outcome):
    offer: OfferToRemember | None


class OnlyInBrowser(Outcome):
    pass


class Remembered(Outcome):
    pass


class AfterForgetting(Outcome):
    variant: str


class Forgotten(Outcome):
    remarks: Sequence[AfterForgetting]


class ShallIForget(Outcome):
    pass


class OrderStands(Outcome):
    number: int | None


class ShallIEmpty(Outcome):
    pass


class ShallICancel(Outcome):
    variant: Literal["one", "several"]
    orders: Sequence[NamedOrder]


@tool()
def call_staff(
    visit: Visit, reason: Annotated[Text, described("For the staff, in English", '"Last order was cold"')] = ""
) -> Outcomes:
    """Ask a member of staff to help, with a complaint or whatever no other function can do."""
    visit.state.help_reason = reason
    return NeedsStaff(), StaffAsked(AlsoCall(visit.rules.phone) if visit.rules.phone else None)


@tool()
def repeat_order(
    visit: Visit, which: Annotated[Literal["usual", "last"], described("Which one", '"usual"')] = "last"
) -> Outcomes:
    """Put the customer's usual or last order in the cart."""
    state, editor = visit.state, visit.editor()
    most = _HISTORY if state.remembered else min(state.visit_orders, _HISTORY)
    earlier = orders.of_conversation(visit.session, visit.conversation, most)
    bills = [orders.bill_of(order) for order in earlier if order.status not in VOID]
    if not bills:
        raise NotFound(NoEarlierOrder(OfferToRemember() if visit.in_browser and not state.remembered else None))
    times = Counter(map(_meal, bills))
    bill = bills[0] if which == "last" else max(bills, key=lambda each: times[_meal(each)])
    for line in bill.lines:
        if not any(line.same_as(other) for other in state.cart.lines):
            editor.add_again(line)
    return [SHOW_CART, *editor.met]


def _meal(bill: Bill) -> Hashable:
    return frozenset((line.quantity, line.without_notes().recipe) for line in bill.lines)


@tool("in_person")
def remember_me(visit: Visit) -> Outcome:
    """Keep the customer's orders, address and allergies for their next visit in this browser."""
    if not visit.in_browser:
        raise Refusal(OnlyInBrowser())
    visit.state.remembered = True
    return Remembered()


@tool("in_person")
def forget_me(visit: Visit) -> Outcome:
    """Erase all that is known of the customer."""
    had_notes = any(each.note for line in visit.state.cart.lines for each in line.walk())
    visit.state.forget(visit.now)
    for order in orders.of_conversation(visit.session, visit.conversation, 100_000):
        orders.erase_customer(visit.session, orders.lock(visit.session, order.number or 0))
    remarks = {"notes": had_notes, "allergies": visit.state.allergies, "order": visit.open_orders}
    return Forgotten([AfterForgetting(subject) for subject, holds in remarks.items() if holds])


@tool("in_person")
def ask_first(visit: Visit, action: Action, numbers: list[int] = []) -> Outcome:  # noqa: B006  pydantic copies it
    """Offer to do what cannot be undone. A yes then does it."""
    visit.state.proposal = Proposal(id=token_hex(12), at=visit.now, action=action, numbers=numbers)
    if action == "forget":
        return ShallIForget()
    if action == "clear":
        return Sentences([*(OrderStands(order.number) for order in visit.open_orders), ShallIEmpty()])
    meant = [named(order) for order in visit.own_orders if order.number in numbers]
    return ShallICancel("several" if meant[1:] else "one", meant)
