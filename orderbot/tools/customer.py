"""What is known of the customer: earlier orders, whether to remember them, and whether they want a person."""

from collections import Counter
from secrets import token_hex
from typing import Literal

from orderbot.ordering.refusal import NotFound, Refusal
from orderbot.ordering.state import Action, Proposal, State
from orderbot.ordering.status import VOID
from orderbot.ordering.words import listed
from orderbot.store import orders
from orderbot.tools.cart import choose_again
from orderbot.tools.placed import described
from orderbot.tools.registry import tool
from orderbot.tools.visit import Visit

_HISTORY = 20


@tool()
def call_staff(visit: Visit) -> str:
    """Ask a member of staff to help."""
    visit.wants_help = True
    phone = f" You can also call us on {visit.rules.phone}." if visit.rules.phone else ""
    return f"I've asked the staff to look at this chat.{phone}"


@tool()
def repeat_order(visit: Visit, which: Literal["usual", "last"] = "last") -> str:
    """Put the customer's usual or last order in the cart."""
    state = visit.state
    most = _HISTORY if state.remembered else min(state.visit_orders, _HISTORY)
    earlier = orders.of_conversation(visit.session, visit.conversation, most)
    bills = [orders.bill_of(order) for order in earlier if order.status not in VOID]
    if not bills:
        offer = ' Say "remember me" and I will know next time.' if visit.in_browser and not state.remembered else ""
        raise NotFound(f"I don't have an earlier order of yours.{offer}")
    times = Counter(frozenset(map(str, bill.lines)) for bill in bills)
    bill = bills[0] if which == "last" else max(bills, key=lambda each: times[frozenset(map(str, each.lines))])
    for line in bill.lines:
        if not any(line.same_as(other) for other in state.cart.lines):
            choose_again(visit, line)
    visit.review = True
    return ""


@tool("in_person")
def remember_me(visit: Visit) -> str:
    """Keep the customer's orders, address and allergies for their next visit in this browser."""
    if not visit.in_browser:
        raise Refusal("I can only remember you in the chat on our own web page.")
    visit.state.remembered = True
    return 'I\'ll remember your orders, details and allergies in this browser. Say "forget me" to erase them.'


@tool("in_person")
def forget_me(visit: Visit) -> str:
    """Erase all that is known of the customer."""
    old = visit.state
    had_notes = any(line.note for line in old.cart.lines)
    for line in old.cart.lines:
        line.note = ""
    visit.state = State(cart=old.cart, orders_placed=old.orders_placed, since=visit.now)
    visit.state.allergies = old.allergies if old.cart.lines else []  # the cart must not lose its warnings
    visit.forgotten = True
    for order in orders.of_conversation(visit.session, visit.conversation, 100_000):
        orders.erase_customer(visit.session, orders.lock(visit.session, order.number or 0))
    remarks = (
        had_notes and "Your requests to the kitchen are gone from the cart.",
        visit.state.allergies and "Your allergies stay with your cart.",
        visit.open_orders and "The kitchen keeps the details of your open order until it is finished.",
    )
    return " ".join(["Done. I've erased this chat and what I knew of you.", *(text for text in remarks if text)])


@tool("in_person")
def ask_first(visit: Visit, action: Action, numbers: list[int] = []) -> str:  # noqa: B006  pydantic copies it
    """Offer to do what cannot be undone. A yes then does it."""
    visit.state.proposal = Proposal(id=token_hex(12), at=visit.now, action=action, numbers=numbers)
    if action == "forget":
        return "Shall I erase this chat and all that I know of you?"
    if action == "clear":
        standing = [
            f'Order {order.number} stands unless you say "cancel order {order.number}".' for order in visit.open_orders
        ]
        return " ".join([*standing, "Shall I empty your cart?"])
    meant = [described(order) for order in visit.own_orders if order.number in numbers]
    return f"Which shall I cancel: {listed(meant, 'or')}?" if meant[1:] else f"Shall I cancel {listed(meant)}?"
