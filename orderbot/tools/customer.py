"""What is known of the customer: allergies, earlier orders, and whether they want a person."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from orderbot.ordering import allergens
from orderbot.ordering.refusal import NotFound, Refusal
from orderbot.ordering.state import State
from orderbot.ordering.status import OPEN, VOID
from orderbot.ordering.words import keys, listed, parts
from orderbot.store import orders
from orderbot.tools.cart import choose_again
from orderbot.tools.placed import call_us
from orderbot.tools.registry import tool
from orderbot.tools.visit import Visit

Allergen = Annotated[str, Field(min_length=1, max_length=80)]
_MOST_ALLERGIES = 20
_HISTORY = 20


@tool()
def note_allergy(visit: Visit, allergen: Allergen) -> str:
    """Record a food that the customer is allergic to."""
    state, allergen = visit.state, allergen.lower()
    visit.review |= bool(state.cart.lines)
    state.noted_allergy = True
    if keys(allergen) not in map(keys, state.allergies):
        if len(state.allergies) >= _MOST_ALLERGIES:
            visit.wants_help = True
            raise Refusal(f"I can't note more allergies, so I've asked the staff to read this chat about {allergen}.")
        state.allergies.append(allergen)
    said = [f"I've noted your allergy to {allergen}, and it will be on the kitchen's ticket."]
    if not all(map(allergens.majors, parts(allergen))):
        visit.wants_help = True
        said.append(f"I can't check our dishes for that, so I've passed it to the staff. {call_us(visit.rules)}")
    if cooking := [order for order in visit.open_orders() if allergen not in order.allergies]:
        visit.wants_help = True
        for order in cooking:
            order.allergies, order.version = [*order.allergies, allergen], order.version + 1
        numbers = listed(str(order.number) for order in cooking)
        said.append(f"I've alerted the kitchen about order {numbers} too. {call_us(visit.rules)}")
    return " ".join(said)


@tool("in_person")
def drop_allergy(visit: Visit, allergen: Allergen) -> str:
    """Take back an allergy."""
    state = visit.state
    visit.review |= bool(state.cart.lines)
    state.allergies = [known for known in state.allergies if keys(known) != keys(allergen)]
    return f"Understood: no allergy to {allergen}."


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
    visit.state = State(cart=old.cart, orders_placed=old.orders_placed)
    visit.state.allergies = old.allergies if old.cart.lines else []  # the cart must not lose its warnings
    visit.forgotten = True
    own = orders.of_conversation(visit.session, visit.conversation, 100_000)
    cooking = any(order.status in OPEN for order in own)
    for order in own:
        orders.erase_customer(visit.session, order)
    later = " The kitchen keeps the details of your open order until it is finished." if cooking else ""
    kept = " Your allergies stay with your cart." if visit.state.allergies else ""
    return f"Done. I've erased this chat and what I knew of you.{kept}{later}"
