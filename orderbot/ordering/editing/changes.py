"""Change what the cart already holds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress

from orderbot.ordering.cart import Line
from orderbot.ordering.editing.deals import Bargain
from orderbot.ordering.editing.editor import Editor
from orderbot.ordering.editing.lines import build
from orderbot.ordering.editing.selection import Selection, read_wishes, select
from orderbot.ordering.items import PREFIXES, Item, Options, PartItem, Pick, item_of, options_of, words_of
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.menu import Dish, Menu
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.questions import Question
from orderbot.ordering.refusal import Conflict, NotFound, Refusal
from orderbot.ordering.stock import Stock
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


class Removed(Outcome):
    dish: str


class LeftOut(Outcome):
    name: str


class LeftAsItWas(Outcome):
    dish: str


def find_line(editor: Editor, name: str) -> tuple[Line, Line]:
    """The one line that the name means, and the line of the cart that holds it: itself, or its deal."""
    (line, holder), *others = _find(editor, name)
    if others:
        raise Conflict(WhichLine([f"#{each.id} {each.dish}" for each in (holder, *(each for _, each in others))]))
    return line, holder


def _find(editor: Editor, name: str) -> list[tuple[Line, Line]]:
    lines = editor.state.cart.lines
    if numbered := [(line, line) for line in lines if f"#{line.id}" == name]:
        return numbered
    for places in ([(line, line) for line in lines], [(part, line) for line in lines for part in line.parts]):
        if not name.startswith("#") and (found := _named(editor.stock.menu, name, places)):
            return found
    raise NotFound(NotInCart(name))


def _named(menu: Menu, name: str, places: Sequence[tuple[Line, Line]]) -> list[tuple[Line, Line]]:
    """ "The large cola" is not the small one."""
    dishes, options, _ = match_dish(menu, name, {line.dish for line, _ in places})
    wishes = read_wishes(menu, dishes, [*options])
    return [
        (line, holder)
        for line, holder in places
        if menu.dishes[line.dish] in dishes
        and all(any(choice.key in wish.options for choice in line.choices) for wish in wishes)
    ]


def change_line(editor: Editor, line: Line, wanted: Item) -> None:
    """Under another name, the item takes the line's place, with what it can keep of its options."""
    if wanted.name == line.dish:
        editor.put(wanted, base=line, instead_of=line)
        return
    match, base = match_dish(editor.stock.menu, wanted.name), None
    carried = _carried(editor.stock.menu, line, match.dishes)
    if match.is_sure:
        with suppress(Refusal):  # which the item itself then meets
            made = build(
                editor.stock, select(editor.stock.menu, Item(name=match.dishes[0].name, options=carried))
            ).result
            base = made.so_far if isinstance(made, Question) else made
    else:
        wanted.options = [*carried, *wanted.options]  # they wait with the question of which dish is meant
    editor.put(wanted, base=base, instead_of=line)


def change_part(editor: Editor, deal: Line, part: Line, wanted: Item) -> None:
    if wanted.quantity > part.quantity or (wanted.name == part.dish and not wanted.options) or wanted.quantity < 1:
        raise Conflict(PartOfDeal(part.dish, deal.dish))
    menu, options = editor.stock.menu, wanted.options
    if wanted.name != part.dish:
        options = [*_carried(menu, part, match_dish(menu, wanted.name).dishes, only_refusals=True), *options]
    first = sum(each.quantity for each in deal.parts[: deal.parts.index(part)])
    parts = [PartItem(name=wanted.name, options=options, seat=first + at) for at in range(int(wanted.quantity))]
    editor.put(Item(name=deal.dish, quantity=deal.quantity, parts=parts), base=deal, instead_of=deal)


def _carried(menu: Menu, line: Line, dishes: Sequence[Dish], *, only_refusals: bool = False) -> Options:
    """Every "no onion", and the options that each of the dishes has."""

    def is_kept(option: str | Pick) -> bool:
        if (option if isinstance(option, str) else PREFIXES[option.amount]).startswith(PREFIXES["none"]):
            return True
        return not only_refusals and all(read_wishes(menu, [dish], [option])[0].options for dish in dishes)

    return list(filter(is_kept, options_of(line))) if dishes else []


def remove(editor: Editor, name: str) -> Outcome:
    state = editor.state
    if question := next((each for each in state.questions if keys(each.item.name) == keys(name)), None):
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


def set_items(editor: Editor, items: Iterable[Item]) -> None:
    """The items stand for all that the cart holds of their dishes, so repeating the cart changes nothing."""
    cart, waiting = editor.state.cart, list(editor.state.questions)
    unclaimed = list(cart.lines)
    selected = ((item, select(editor.stock.menu, item)) for item in items)
    distinct = {_meaning(selection): (item, selection) for item, selection in selected}.values()
    for item, (_, dishes, is_sure, wishes, parts) in distinct:
        own = [line for line in unclaimed if is_sure and line.dish == dishes[0].name]
        if own and not (wishes or parts) and sum(other.dishes == dishes for _, other in distinct) == 1:
            if len(own) == 1 and "quantity" in item.model_fields_set:
                editor.put(item, base=own[0], instead_of=own[0])
            if len(own) == 1 or sum(line.quantity for line in own) == item.quantity:
                continue
        before = list(cart.lines)
        cart.lines = [line for line in cart.lines if line not in own]
        if editor.put(item, answers=editor.take_answered(item, waiting)):
            unclaimed = [line for line in unclaimed if line not in own]
        else:
            cart.lines = before


def _meaning(selection: Selection) -> Hashable:
    wishes = Counter(keys(words_of(each)) for each in selection.item.options)
    parts = tuple((_meaning(part), part.item.quantity) for part in selection.parts)
    return keys(selection.item.name), frozenset(wishes.items()), parts


def take_bargain(editor: Editor, bargain: Bargain) -> None:
    if editor.put(item_of(bargain.deal)):
        for line in bargain.makings:
            line.quantity -= 1
        editor.state.cart.lines = [line for line in editor.state.cart.lines if line.quantity]


def refresh(editor: Editor) -> None:
    """Bring the cart and its questions into line with today's menu, stock and rules."""
    state, stock = editor.state, editor.stock
    stale = [each for each in state.questions if not _still_stands(stock, each)]
    state.questions = [each for each in state.questions if each not in stale]
    lines = [line for line in state.cart.lines if line.quantity > stock.rules.max_quantity or not stock.can_make(line)]
    state.cart.lines = [line for line in state.cart.lines if line not in lines]
    for line in lines:
        editor.add_again(line)
    for question in stale:
        so_far = question.so_far or Line(dish=question.item.name, quantity=1)
        editor.add_again(so_far.model_copy(update={"quantity": int(question.item.quantity)}), question.item)


def _still_stands(stock: Stock, question: Question) -> bool:
    if question.so_far:
        return stock.can_make(question.so_far, is_whole=False)
    return question.about == "dish" or question.item.name in stock.menu.dishes
