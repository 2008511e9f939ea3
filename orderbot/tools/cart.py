"""Put dishes in the cart, change them and take them out."""

from typing import Annotated

from pydantic import Field

from orderbot.ordering.bill import Bill
from orderbot.ordering.editing import changes
from orderbot.ordering.editing.deals import best_bargain
from orderbot.ordering.items import Item, Options
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.outcome import Outcome, Price
from orderbot.ordering.refusal import Conflict
from orderbot.tools.registry import Outcomes, Text, tool
from orderbot.tools.signals import SHOW_CART
from orderbot.tools.suitability import Need, Needs, suitability
from orderbot.tools.visit import Visit

Items = Annotated[list[Item], Field(max_length=60)]
LineName = Annotated[str, Field(max_length=200, description='A dish in the cart, or a line like "#2"')]
EVERYTHING = "all"


class Emptied(Outcome):
    pass


class WouldCost(Outcome):
    bill: Bill


class NotAsked(Outcome):
    choice: str


class SwappedForDeal(Outcome):
    deal: str
    saving: Price


class NoCheaperDeal(Outcome):
    pass


@tool()
def add_items(visit: Visit, items: Items) -> Outcomes:
    """Add dishes to what is already in the cart."""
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
    quantity: Annotated[float | None, Field(json_schema_extra={"type": "integer"})] = None,
    options: Options = [],  # noqa: B006  pydantic copies it
    swap_for: Text = "",
    only: Annotated[int, Field(ge=0, le=1000, description="How many of the line to change, if not all")] = 0,
) -> Outcomes:
    """Change a cart line, or a dish in a deal: its new quantity, more options, or another dish."""
    yield SHOW_CART
    if quantity == 0:
        yield from remove_item(visit, item_name)
        return
    editor = visit.editor()
    changes.change(editor, item_name, quantity, options, swap_for, only)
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
def swap_to_deal(visit: Visit, deal: Text = "") -> Outcomes:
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
def get_cart(visit: Visit, check_for: Need = "") -> Outcomes:
    """Show the cart and its total."""
    needs = Needs.of(visit.menu, check_for)
    return [SHOW_CART, *(suitability(visit.menu, line, needs) for line in visit.state.cart.lines if check_for)]
