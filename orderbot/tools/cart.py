"""Put dishes in the cart, change them and take them out."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from orderbot.ordering.cart import Line
from orderbot.ordering.choosing import Item, NotOnMenu, Question, Unclear, choose, item_of, read_wish
from orderbot.ordering.refusal import Conflict, NotFound, Refusal
from orderbot.ordering.words import keys, listed
from orderbot.tools.registry import tool
from orderbot.tools.suitability import Need, Needs, suitability
from orderbot.tools.visit import Visit

Items = Annotated[list[Item], Field(max_length=60)]
LineName = Annotated[str, Field(max_length=200, description='A dish in the cart, or a line like "#2"')]
EVERYTHING = "all"
_MOST_QUESTIONS = 20


@tool()
def add_items(visit: Visit, items: Items) -> str:
    """Add dishes to what is already in the cart."""
    visit.review = True
    waiting = list(visit.state.questions)
    for item in items:
        put(visit, _with_answered(visit, item, waiting))
    return ""


@tool()
def change_item(
    visit: Visit,
    item_name: LineName,
    quantity: Annotated[float | None, Field(json_schema_extra={"type": "integer"})] = None,
    options: list[str] = [],  # noqa: B006  pydantic copies it
    swap_for: Annotated[str, Field(max_length=200)] = "",
) -> str:
    """Change a cart line: its new quantity, more options, or another dish."""
    visit.review = True
    if quantity == 0:
        return remove_item(visit, item_name)
    line, *others = _lines(visit, item_name)
    if others:
        raise Conflict(f"Which do you mean: {listed((f'#{each.id} {each.dish}' for each in (line, *others)), 'or')}?")
    item = Item(name=swap_for or line.dish, quantity=line.quantity if quantity is None else quantity, options=options)
    found = visit.menu.find_dishes(swap_for)
    carried = item_of(visit.menu, line).options if found else []
    fitting = [w for w in carried if w.startswith("no ") or all(read_wish(visit.menu, dish, w)[1] for dish in found)]
    if len(found) == 1:
        put(visit, item, instead_of=line, base=_line_or_none(visit, Item(name=swap_for, options=fitting)))
    else:
        item.options = [*fitting, *options]  # they wait with the question of which dish is meant
        put(visit, item, instead_of=line, base=None if swap_for else line)
    return ""


def _line_or_none(visit: Visit, item: Item) -> Line | None:
    try:
        return choose(visit.menu, item, 1)[0]
    except (Refusal, Unclear):
        return None


@tool()
def remove_item(visit: Visit, item_name: LineName) -> str:
    """Take a dish out of the cart. "all" empties it."""
    visit.review = True
    state = visit.state
    if item_name.lower() == EVERYTHING:
        state.cart.lines, state.questions = [], []
        return "I've taken everything out."
    if question := next((each for each in state.questions if keys(each.item.name) == keys(item_name)), None):
        state.questions.remove(question)
        if question.replaces:
            choose_again(visit, question.replaces)
        return (
            f"I've left {question.replaces.dish} as it was."
            if question.replaces
            else f"I've left out {question.item.name}."
        )
    lines = _lines(visit, item_name)
    dishes = list(dict.fromkeys(line.dish for line in lines))
    if dishes[1:]:
        raise Conflict(f"Which shall I take out: {listed(dishes, 'or')}?")
    state.cart.lines = [line for line in state.cart.lines if line not in lines]
    return f"I've taken out {dishes[0]}."


@tool(read_only=True)
def get_cart(visit: Visit, check_for: Need = "") -> str:
    """Show the cart and its total."""
    visit.review = True
    lines = visit.state.cart.lines if check_for else []
    needs = Needs.of(visit.menu, check_for)
    return "\n".join(suitability(visit.menu, visit.menu.dishes[line.dish], line.choices, needs) for line in lines)


def _lines(visit: Visit, name: str) -> list[Line]:
    lines = visit.state.cart.lines
    found = [line for line in lines if f"#{line.id}" == name]
    if not found and not name.startswith("#"):
        hit = visit.menu.dish_names.spanning(visit.menu.spell(name))
        named = {dish.name for dish in visit.menu.find_dishes(name)}
        found = [line for line in lines if line.dish in named] or [
            line for line in lines if hit and line.dish in hit.part
        ]
    if not found:
        raise NotFound(f'There is no "{name}" in your cart.')
    return found


def put(visit: Visit, item: Item, instead_of: Line | None = None, base: Line | None = None) -> bool:
    """False if the item was refused. That is reported, and does not keep other items out."""
    state = visit.state
    try:
        line, remarks = choose(visit.menu, item, visit.rules.max_quantity, base)
        state.last_line = state.cart.put(line, visit.rules.max_quantity, instead_of).id
        visit.problems += remarks
    except Unclear as unclear:
        if len(state.questions) >= _MOST_QUESTIONS:
            visit.problems.append(f'I left out "{item.name}": please answer my other questions first.')
            return False
        unclear.question.replaces = instead_of.model_copy() if instead_of else None
        state.questions.append(unclear.question)
        state.cart.lines = [line for line in state.cart.lines if line is not instead_of]
    except Refusal as refusal:
        visit.problems.append(str(refusal))
        if isinstance(refusal, NotOnMenu):
            visit.misses.append(refusal.name)
        return False
    return True


def _with_answered(visit: Visit, item: Item, waiting: list[Question]) -> Item:
    """If the item answers a waiting question, it takes that question's place and keeps what was said before."""
    named = {dish.name for dish in visit.menu.find_dishes(item.name)}
    for question in waiting:
        if named & set(question.candidates if question.about == "dish" else [question.item.name]):
            waiting.remove(question)
            visit.state.questions.remove(question)
            quantity = (item if "quantity" in item.model_fields_set else question.item).quantity
            options = list(dict.fromkeys([*question.item.options, *item.options]))
            return item.model_copy(update={"quantity": quantity, "options": options})
    return item


def set_items(visit: Visit, items: Iterable[Item]) -> None:
    """The items stand for all that the cart holds of their dishes, so repeating the cart changes nothing."""
    cart, waiting = visit.state.cart, list(visit.state.questions)
    unclaimed = list(cart.lines)
    distinct = {(keys(item.name), frozenset(map(keys, item.options))): item for item in items}.values()
    named = [(item, [dish.name for dish in visit.menu.find_dishes(item.name)]) for item in distinct]
    for item, dishes in named:
        own = [line for line in unclaimed if [line.dish] == dishes]
        if own and not item.options and sum(other == dishes for _, other in named) == 1:
            if len(own) == 1:
                counted = (
                    item if "quantity" in item.model_fields_set else Item(name=item.name, quantity=own[0].quantity)
                )
                put(visit, counted, instead_of=own[0], base=own[0])
            if len(own) == 1 or sum(line.quantity for line in own) == item.quantity:
                continue
        before = list(cart.lines)
        cart.lines = [line for line in cart.lines if line not in own]
        if put(visit, _with_answered(visit, item, waiting)):
            unclaimed = [line for line in unclaimed if line not in own]
        else:
            cart.lines = before


def refresh(visit: Visit) -> None:
    """Bring the cart into line with today's menu and rules, and say what that changed."""
    state, rules = visit.state, visit.rules
    if state.allergies_lapsed:
        state.allergies_lapsed = False
        visit.problems.append("⚠ It has been a while, so I no longer have your allergies. Please tell me them again.")
    for line in list(state.cart.lines):
        if not _still_possible(visit, line):
            state.cart.lines.remove(line)
            choose_again(visit, line)
    state.questions = [q for q in state.questions if q.about == "dish" or q.item.name in visit.menu.dishes]
    if state.details.fulfilment not in rules.fulfilment:
        state.details.fulfilment = rules.fulfilment[0] if len(rules.fulfilment) == 1 else None


def choose_again(visit: Visit, line: Line) -> None:
    """Add a line that was made earlier, at today's prices and stock."""
    visit.review = True
    if line.dish not in visit.menu.dishes:
        visit.problems.append(f"Sorry, {line.dish} is no longer on the menu, so I've taken it out.")
        return
    gone = [choice for choice in line.choices if choice.key not in visit.menu.options]
    visit.problems += [f"Sorry, we no longer offer {choice.name}." for choice in gone if choice.amount != "none"]
    kept = tuple(choice for choice in line.choices if choice not in gone or choice.amount == "none")
    put(visit, item_of(visit.menu, line.model_copy(update={"choices": kept})))


def _still_possible(visit: Visit, line: Line) -> bool:
    menu, dish = visit.menu, visit.menu.dishes.get(line.dish)
    if dish is None or not dish.available or line.quantity > visit.rules.max_quantity:
        return False
    if any(choice.key not in menu.options or choice.group not in dish.option_groups for choice in line.choices):
        return False
    taken = [choice for choice in line.choices if choice.amount != "none"]
    counts = ((group, sum(choice.group == group.name for choice in taken)) for group in menu.groups_of(dish))
    return all(menu.options[choice.key].available for choice in taken) and all(
        group.min <= count <= (group.max or count) for group, count in counts
    )
