"""Change what the cart already holds."""

from collections.abc import Sequence
from contextlib import suppress

from orderbot.ordering.cart import Line
from orderbot.ordering.dishes import Dish
from orderbot.ordering.editing.deals import Bargain
from orderbot.ordering.editing.editor import Editor
from orderbot.ordering.editing.lines import build
from orderbot.ordering.editing.selection import read_wishes, select
from orderbot.ordering.items import PREFIXES, Item, Options, PartItem, Pick, item_of, options_of
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.questions import Question
from orderbot.ordering.refusal import Conflict, NotFound, Refusal
from orderbot.ordering.words import keys


class NotInCart(Outcome):
    name: str


class WhichLine(Outcome):
    lines: Sequence[str]


class WhichToRemove(Outcome):
    dishes: Sequence[str]


class PartOfDeal(Outcome):
    dish: str
    deal: str


class NotInPlaceOf(Outcome):
    name: str
    dish: str
    deal: str


class Removed(Outcome):
    dish: str


class LeftOut(Outcome):
    name: str


class LeftAsItWas(Outcome):
    dish: str


def change(editor: Editor, name: str, quantity: float | None, options: Options, swap_for: str, only: int = 0) -> None:
    """A line, a dish in a deal, or one that waits for an answer. `only` so many of a line may be meant."""
    if not swap_for and (question := _find_question(editor, name)):
        count = question.item.quantity if quantity is None else quantity
        editor.put(Item(name=question.item.name, quantity=count, options=options), answers=question)
        return
    (line, holder), *others = found = _find(editor, name)
    if others:
        raise Conflict(WhichLine([f"#{each.id} {each.dish}" if each is own else each.dish for each, own in found]))
    wanted = Item(name=swap_for or line.dish, quantity=line.quantity if quantity is None else quantity, options=options)
    if line is not holder:
        _change_part(editor, holder, line, wanted, only or quantity)
    elif not 0 < only < line.quantity:
        editor.put(wanted, base=_carried_over(editor, line, wanted), instead_of=line)
    elif editor.put(wanted.model_copy(update={"quantity": quantity or only}), base=_carried_over(editor, line, wanted)):
        line.quantity -= only


def _find(editor: Editor, name: str) -> list[tuple[Line, Line]]:
    """ "The large cola" is not the small one, and a cola by itself comes before one in a deal."""
    menu, lines = editor.stock.menu, editor.state.cart.lines
    if numbered := [(line, line) for line in lines if f"#{line.id}" == name]:
        return numbered
    places = [(each, line) for line in lines for each in line.walk() if not name.startswith("#")]
    dishes, options, _ = match_dish(menu, name, {line.dish for line, _ in places})
    wishes = read_wishes(menu, dishes, [*options])
    found = [
        (line, holder)
        for line, holder in places
        if menu.dishes[line.dish] in dishes
        and all(any(choice.key in wish.options for choice in line.choices) for wish in wishes)
    ]
    if not found:
        raise NotFound(NotInCart(name))
    alone = {line.dish for line, holder in found if line is holder}
    return [(line, holder) for line, holder in found if line is holder or line.dish not in alone]


def _find_question(editor: Editor, name: str) -> Question | None:
    """By the name that it waits under, or by another if that is no dish of the cart."""
    state = editor.state
    if same := next((each for each in state.questions if keys(each.item.name) == keys(name)), None):
        return same
    waiting = {each.item.name: each for each in reversed(state.questions) if each.about != "dish"}
    in_cart = {each.dish for line in state.cart.lines for each in line.walk()}
    dishes = match_dish(editor.stock.menu, name, {*waiting, *in_cart}).dishes if waiting and name[:1] != "#" else []
    return waiting.get(dishes[0].name) if len(dishes) == 1 and dishes[0].name not in in_cart else None


def _carried_over(editor: Editor, line: Line, wanted: Item) -> Line | None:
    """Under another name, the item takes the line's place, with what it can keep of its options."""
    if wanted.name == line.dish:
        return line
    menu = editor.stock.menu
    dishes, _, is_sure = match_dish(menu, wanted.name)
    if not is_sure:
        wanted.options[:0] = _carried(menu, line, dishes)  # they wait with the question of which dish
        return None
    with suppress(Refusal):  # which the item itself then meets
        made = build(editor.stock, select(menu, _successor(menu, line, dishes[0]))).result
        return made.so_far if isinstance(made, Question) else made
    return None


def _successor(menu: Menu, line: Line, dish: Dish) -> Item:
    """A burger that becomes a combo is that combo's burger, and the other way round."""
    if line.dish in menu.offered_in(dish):
        return Item(name=dish.name, parts=[PartItem(name=line.dish, options=options_of(line))])
    source = next((part for part in line.parts if part.dish == dish.name), line)
    return Item(name=dish.name, options=_carried(menu, source, [dish]))


def _change_part(editor: Editor, deal: Line, part: Line, wanted: Item, count: float | None) -> None:
    """`count` is how many to change: of a deal's two pizzas, or of the burgers in two deals."""
    menu, options = editor.stock.menu, wanted.options
    seats, deals = (count or part.quantity, deal.quantity) if part.quantity > 1 else (1, count or deal.quantity)
    is_possible = seats in range(1, part.quantity + 1) and deals in range(1, deal.quantity + 1)
    if not is_possible or (wanted.name == part.dish and not options):
        raise Conflict(PartOfDeal(part.dish, deal.dish))
    if wanted.name != part.dish:
        dishes = select(menu, wanted, menu.upcharges(menu.dishes[deal.dish], part.slot)).dishes
        if not dishes:
            raise Conflict(NotInPlaceOf(wanted.name, part.dish, deal.dish))
        options = [*_carried(menu, part, dishes, only_refusals=True), *options]
    first = sum(each.quantity for each in deal.parts[: deal.parts.index(part)])
    parts = [PartItem(name=wanted.name, options=options, seat=first + at) for at in range(int(seats))]
    changed = Item(name=deal.dish, quantity=deals, parts=parts)
    if deals == deal.quantity:
        editor.put(changed, base=deal, instead_of=deal)
    elif editor.put(changed, base=deal):
        deal.quantity -= int(deals)


def _carried(menu: Menu, line: Line, dishes: Sequence[Dish], *, only_refusals: bool = False) -> Options:
    """Every "no onion", and the options that each of the dishes has."""

    def is_kept(option: str | Pick) -> bool:
        if (option if isinstance(option, str) else PREFIXES[option.amount]).startswith(PREFIXES["none"]):
            return True
        return not only_refusals and all(read_wishes(menu, [dish], [option])[0].options for dish in dishes)

    return list(filter(is_kept, options_of(line))) if dishes else []


def remove(editor: Editor, name: str) -> Outcome:
    state = editor.state
    if question := _find_question(editor, name):
        state.questions.remove(question)
        if question.replaces is None:
            return LeftOut(question.item.name)
        editor.add_again(question.replaces)
        return LeftAsItWas(question.replaces.dish)
    found = _find(editor, name)
    (line, holder), dishes = found[0], list(dict.fromkeys(line.dish for line, _ in found))
    if dishes[1:]:
        raise Conflict(WhichToRemove(dishes))
    if line is not holder:
        raise Conflict(PartOfDeal(line.dish, holder.dish))
    state.cart.lines = [line for line in state.cart.lines if (line, line) not in found]
    return Removed(line.dish)


def take_bargain(editor: Editor, bargain: Bargain) -> None:
    if editor.put(item_of(bargain.deal)):
        for line in bargain.makings:
            line.quantity -= 1
        editor.state.cart.lines = [line for line in editor.state.cart.lines if line.quantity]
