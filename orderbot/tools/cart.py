"""Put dishes in the cart, change them and take them out."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from orderbot.ordering.bill import Bill
from orderbot.ordering.cart import Cart
from orderbot.ordering.editing import changes
from orderbot.ordering.editing.deals import best_bargain
from orderbot.ordering.items import Item, Note, Options, Quantity, described
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.outcome import Outcome, Price
from orderbot.ordering.refusal import Conflict
from orderbot.ordering.state import State
from orderbot.tools.registry import Outcomes, Text, tool
from orderbot.tools.signals import SHOW_CART
from orderbot.tools.suitability import Need, Needs, suitability
from orderbot.tools.visit import Visit
from orderbot.tools.warnings import add_warnings

Items = Annotated[list[Item], Field(max_length=60), described("The dishes", '[{"name": "Beef Curry", "quantity": 2}]')]
LineName = Annotated[Text, described("A line of the cart, by its dish or its id", '"#2"')]
EVERYTHING = "all"


class Emptied(Outcome):
    pass


class WouldCost(Outcome):
    bill: Bill


class DishesAlone(Outcome):
    subtotal: Price


class NotAsked(Outcome):
    choice: str


class SwappedForDeal(Outcome):
    deal: str
    saving: Price


class NoCheaperDeal(Outcome):
    pass


@tool()
def add_items(visit: Visit, items: Items) -> Outcomes:
    """Add dishes that the customer asks for to the cart."""
    editor = visit.editor()
    editor.add(items)
    return [SHOW_CART, *editor.met]


@tool("in_person")
def answer_question(visit: Visit, choice: str) -> Outcomes:
    """Pick one of the candidates of the question that was just asked."""
    yield SHOW_CART
    if not any(choice in question.candidates for question in visit.state.questions[:1]):
        raise Conflict(NotAsked(choice))
    editor = visit.editor()
    editor.answer(choice)
    yield from editor.met


@tool()
def change_item(
    visit: Visit,
    item_name: LineName,
    quantity: Annotated[Quantity | None, described("The new quantity", "3")] = None,
    options: Annotated[Options, described("Options to put on or take off", '["no onion"]')] = [],  # noqa: B006
    note: Note = "",
    swap_for: Annotated[Text, described("Another dish in its place", '"Lamb Curry"')] = "",
    only: Annotated[int, Field(ge=0, le=1000), described("How many of the line to change, if not all", "1")] = 0,
) -> Outcomes:
    """Change a cart line, or a dish in a deal: its new quantity, more options, or another dish."""
    yield SHOW_CART
    if quantity == 0:
        yield from remove_item(visit, item_name)
        return
    editor = visit.editor()
    changes.change(editor, item_name, quantity, [*options, *filter(None, [note])], swap_for, only)
    yield from editor.met


@tool()
def remove_item(visit: Visit, item_name: LineName) -> Outcomes:
    """Take a dish out of the cart. "all" empties it."""
    yield SHOW_CART
    if item_name.lower() == EVERYTHING:
        visit.state.empty_cart()
        yield Emptied()
        return
    editor = visit.editor()
    removed = changes.remove(editor, item_name)
    yield from (*editor.met, removed)


@tool()
def swap_to_deal(visit: Visit, deal: Annotated[Text, described("The deal", '"Meal for Two"')] = "") -> Outcomes:
    """Turn dishes in the cart into the cheaper deal that was pointed out, if the customer asks."""
    yield SHOW_CART
    deals = match_dish(visit.menu, deal, {each.name for each in visit.menu.deals}).dishes if deal else visit.menu.deals
    if not (bargain := best_bargain(visit.stock_as_chosen, visit.state.cart.lines, deals)):
        raise Conflict(NoCheaperDeal())
    editor = visit.editor()
    changes.take_bargain(editor, bargain)
    yield from editor.met
    if not editor.met:
        yield SwappedForDeal(bargain.deal.dish, visit.rules.price(bargain.saving))


@tool(read_only=True)
def get_quote(
    visit: Visit, items: Items, with_cart: Annotated[bool, described("To count the cart too", "true")] = False
) -> Outcomes:
    """Say what several dishes would cost together, with tax, when the customer only asks. Orders nothing."""
    state = State(details=visit.state.details, cart=visit.state.cart.model_copy(deep=True) if with_cart else Cart())
    trial = replace(visit, state=state)
    editor = trial.editor()
    editor.add(items)
    yield from editor.met
    if state.questions:  # a total without that dish would mislead
        yield state.questions[0].asked
    elif state.cart.lines:
        yield WouldCost(bill := trial.bill)
        yield from [DishesAlone(visit.rules.price(bill.subtotal))] if bill.subtotal != bill.total else ()
        yield from add_warnings(visit.menu, trial.bill, visit.state.allergies)


@tool(read_only=True)
def get_cart(visit: Visit, check_for: Need = "") -> Outcomes:
    """Show the cart and its total, and read it back if it is complete. For when the customer has finished."""
    needs = Needs.of(visit.menu, check_for)
    return [SHOW_CART, *(suitability(visit.menu, line, needs) for line in visit.state.cart.lines if check_for)]
