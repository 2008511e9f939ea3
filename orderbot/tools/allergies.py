"""Keep the customer's allergies, and carry them to orders that are already placed."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from orderbot.ordering import allergens
from orderbot.ordering.allergens import UNNAMED
from orderbot.ordering.items import described
from orderbot.ordering.outcome import Outcome, Said
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.status import OPEN, VOID
from orderbot.store import orders
from orderbot.tools.placed import call_us
from orderbot.tools.registry import Outcomes, tool
from orderbot.tools.signals import SHOW_CART, NeedsStaff
from orderbot.tools.visit import Visit
from orderbot.tools.warnings import add_warnings

Allergen = Annotated[str, Field(min_length=1, max_length=80), described("The food, in English", '"peanuts"')]
MOST_ALLERGIES = 30


class WhichAllergy(Outcome):
    pass


class TooManyAllergies(Outcome):
    name: str


class AllergyDropped(Outcome):
    allergies: Sequence[str]


class NoAllergies(Outcome):
    pass


class AllergiesNoted(Outcome):
    allergies: Sequence[str]
    last: str


class PassedToStaff(Outcome):
    foods: Sequence[str]
    contact: Outcome


class KitchenAlerted(Outcome):
    number: int | None
    contact: Outcome


class WarnedInOrder(Outcome):
    number: int | None
    dishes: Sequence[str]
    warning: Said


@tool()
def note_allergy(visit: Visit, allergen: Allergen) -> Outcomes:
    """Record a food that someone who will eat is allergic to. Not for a dislike."""
    state = visit.state
    yield from get_allergies(visit)
    for name in allergens.named_in(allergen) or [allergen]:
        if any(name == UNNAMED or allergens.is_same(name, known) for known in state.allergies):
            continue
        if len(state.allergies) >= MOST_ALLERGIES:
            raise Refusal(NeedsStaff(), TooManyAllergies(name))
        state.allergies = [*(known for known in state.allergies if known != UNNAMED), name]
        state.asking = None if state.asking == "allergy" else state.asking
        if name != UNNAMED and not allergens.majors(name):
            yield NeedsStaff()


@tool("in_person")
def drop_allergy(visit: Visit, allergen: Allergen) -> Outcomes:
    """Take back an allergy. It stays on the tickets of placed orders, where it can do no harm."""
    state = visit.state
    yield from get_allergies(visit)
    if dropped := [known for known in state.allergies if allergens.is_same(known, allergen)]:
        state.allergies = [known for known in state.allergies if known not in dropped]
        yield AllergyDropped(dropped)


@tool("in_person")
def get_allergies(visit: Visit, ask_which: bool = False, for_another: bool = False) -> Outcomes:
    """End the reply with the allergies that are known, or with asking for them."""
    visit.state.noted_allergy = True
    visit.state.speaks_for_others |= for_another
    visit.state.asking = "allergy" if ask_which else visit.state.asking
    return [SHOW_CART] if visit.state.cart.lines else []


def known_allergies(visit: Visit) -> Outcomes:
    """All that is now known, and what it means for orders that are placed."""
    if named := [name for name in visit.state.allergies if name != UNNAMED]:
        yield AllergiesNoted(named, named[-1])
    elif not (visit.state.allergies or visit.state.asking == "allergy"):
        yield NoAllergies()
    if unchecked := [name for name in named if not allergens.majors(name)]:
        yield PassedToStaff(unchecked, call_us(visit.rules))
    yield from _alert_kitchen(visit)


def _alert_kitchen(visit: Visit) -> Outcomes:
    """Mark the lines of open orders. Food that has been handed over is warned of too."""
    for order in (order for order in visit.own_orders if order.status not in VOID and visit.state.allergies):
        order = orders.lock(visit.session, order.number or 0)
        new = [name for name in visit.state.allergies if name not in order.allergies]
        if not new:
            continue
        bill = orders.bill_of(order)
        allergies = [*(name for name in order.allergies if name != UNNAMED), *new]
        warnings = add_warnings(visit.menu, bill, allergies)
        if order.status in OPEN:
            order.allergies, order.bill, order.version = allergies, bill.model_dump_json(), order.version + 1
            yield from (NeedsStaff(), KitchenAlerted(order.number, call_us(visit.rules)))
        yield from (WarnedInOrder(order.number, each.dishes, each.warning) for each in warnings)
