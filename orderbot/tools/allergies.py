"""Keep the customer's allergies, and carry them to orders that are already placed."""

from typing import Annotated

from pydantic import Field

from orderbot.ordering import allergens
from orderbot.ordering.allergens import UNNAMED
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.status import OPEN, VOID
from orderbot.ordering.words import listed
from orderbot.store import orders
from orderbot.tools.placed import call_us
from orderbot.tools.registry import tool
from orderbot.tools.review import add_warnings
from orderbot.tools.visit import Visit

Allergen = Annotated[str, Field(min_length=1, max_length=80)]
MOST_ALLERGIES = 30
WHICH_ALLERGY = "What are you allergic to?"


@tool()
def note_allergy(visit: Visit, allergen: Allergen) -> str:
    """Record a food that the customer is allergic to."""
    state = visit.state
    get_allergies(visit)
    for name in allergens.named_in(allergen) or [allergen]:
        if any(name == UNNAMED or allergens.is_same(name, known) for known in state.allergies):
            continue
        if len(state.allergies) >= MOST_ALLERGIES:
            visit.wants_help = True
            raise Refusal(f"I can't note more allergies, so I've asked the staff to read this chat about {name}.")
        state.allergies = [*(known for known in state.allergies if known != UNNAMED), name]
        visit.wants_help |= name != UNNAMED and not allergens.majors(name)
        state.asking = None if state.asking == "allergy" else state.asking
    return ""


@tool("in_person")
def drop_allergy(visit: Visit, allergen: Allergen) -> str:
    """Take back an allergy. It stays on the tickets of placed orders, where it can do no harm."""
    state = visit.state
    get_allergies(visit)
    dropped = [known for known in state.allergies if allergens.is_same(known, allergen)]
    state.allergies = [known for known in state.allergies if known not in dropped]
    return f"I've taken back your allergy to {listed(dropped)}." if dropped else ""


@tool("in_person")
def get_allergies(visit: Visit, ask_which: bool = False, for_another: bool = False) -> str:
    """End the reply with the allergies that are known, or with asking for them."""
    visit.review |= bool(visit.state.cart.lines)
    visit.state.noted_allergy = True
    visit.state.speaks_for_others |= for_another
    visit.state.asking = "allergy" if ask_which else visit.state.asking
    return ""


def known_allergies(visit: Visit) -> list[str]:
    """All that is now known, and what it means for orders that are placed."""
    named = [name for name in visit.state.allergies if name != UNNAMED]
    if not named:
        is_open = visit.state.allergies or visit.state.asking == "allergy"
        return _alert_kitchen(visit) if is_open else ["No allergy is noted for you now."]
    said = [
        f"I've noted your allergy to {listed(named, most=MOST_ALLERGIES)}, for the kitchen's ticket. "
        f'If I have one wrong, say "take {named[-1]} off my allergies".'
    ]
    if unchecked := [name for name in named if not allergens.majors(name)]:
        foods = listed(unchecked, "or")
        said.append(f"I can't check our dishes for {foods}, so I've passed that to the staff. {call_us(visit.rules)}")
    return said + _alert_kitchen(visit)


def _alert_kitchen(visit: Visit) -> list[str]:
    """Mark the lines of open orders. Food that has been handed over is warned of too."""
    said = []
    for order in (order for order in visit.own_orders if order.status not in VOID):
        order = orders.lock(visit.session, order.number or 0)
        new = [name for name in visit.state.allergies if name not in order.allergies]
        if not new:
            continue
        bill = orders.bill_of(order)
        allergies = [*(name for name in order.allergies if name != UNNAMED), *new]
        warnings = add_warnings(visit.menu, bill, allergies, f" in order {order.number}")
        if order.status in OPEN:
            order.allergies, order.bill, order.version = allergies, bill.model_dump_json(), order.version + 1
            visit.wants_help = True
            said.append(f"I've alerted the kitchen about order {order.number} too. {call_us(visit.rules)}")
        said += warnings
    return said
