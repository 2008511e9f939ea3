"""Turn a selection into a line of the cart, or into the question that must come first."""

from itertools import islice
from typing import NamedTuple

from orderbot.ordering import problems
from orderbot.ordering.cart import Line, check_quantity
from orderbot.ordering.dishes import Dish
from orderbot.ordering.editing.options import DishDraft, Doubt
from orderbot.ordering.editing.seating import Seating, gathered
from orderbot.ordering.editing.selection import Selection, Wish
from orderbot.ordering.items import Item, Options, PartItem
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Problem
from orderbot.ordering.questions import MOST_CANDIDATES, Question
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.stock import Stock


class Built(NamedTuple):
    result: Line | Question
    problems: list[Problem]


def not_on_menu(menu: Menu, name: str) -> problems.NotOnMenu:
    similar = [dish.name for dish in menu.similar_dishes(name, 4) if dish.available]
    return problems.NotOnMenu(name, problems.SimilarDishes(similar) if similar else None)


def build(stock: Stock, selection: Selection, base: Line | None = None) -> Built:
    """The selection changes `base`. A dish that cannot be had at all is a refusal."""
    item, on_sale = selection.item, _on_sale(stock, selection)
    dish = on_sale[0]
    quantity = check_quantity(item.quantity, dish.name if selection.is_sure else item.name, stock.rules.max_quantity)
    if not selection.is_sure:
        return Built(Question(about="dish", candidates=[each.name for each in on_sale], item=Item(**dict(item))), [])
    whole, seating = DishDraft(stock.menu, dish, base), Seating(stock, dish, base)
    seating.fill(selection.parts)
    held = [wish for wish in selection.wishes if seating.open and wish.options and not wish.on(dish)]
    for wish in selection.wishes:
        if wish not in held and (wish.on(dish) or not seating.grant(wish)):
            whole.grant(wish)
    drafts = [whole, *seating.seated.values()]
    for draft in drafts:
        draft.settle()
    met = [*seating.problems, *(problem for draft in drafts for problem in draft.problems)]
    line = whole.line(quantity)
    if question := _take_question(stock, whole, seating):
        question.item = _still_to_do(whole, seating, held, quantity)
        question.so_far = line.model_copy(update={"parts": tuple(seating.lines())})
        return Built(question, met)
    return Built(line.model_copy(update={"parts": gathered(seating.lines())}), met)


def _on_sale(stock: Stock, selection: Selection) -> list[Dish]:
    name, dishes = selection.item.name, selection.dishes
    if not dishes:
        raise Refusal(not_on_menu(stock.menu, name))
    if on_sale := list(islice((dish for dish in dishes if not stock.why_not(dish)), MOST_CANDIDATES)):
        return on_sale
    raise Refusal(problems.NoneOnSale(name, [dish.name for dish in dishes]) if dishes[1:] else stock.why_not(dishes[0]))


def _take_question(stock: Stock, whole: DishDraft, seating: Seating) -> Question | None:
    """The first thing to ask about, which leaves its list."""
    deal, item = whole.dish, Item(name=whole.dish.name)
    if seating.unclear:
        unclear = seating.unclear.pop(0)
        part, names = PartItem(**dict(unclear.item)), [dish.name for dish in unclear.dishes[:MOST_CANDIDATES]]
        return Question(about="part", item=item, candidates=names, words=part.name, part=part)
    if seating.open:
        seat, slot = seating.open[0], deal.seats[seating.open[0]]
        label, names = deal.parts[slot].name, [each.name for each in islice(stock.choices(deal, slot), MOST_CANDIDATES)]
        return Question(about="part", item=item, candidates=names, label=label, part=PartItem(name=label, seat=seat))
    for place, draft in [(None, whole), *seating.seated.items()]:
        if draft.doubts:
            question = _about_option(item, draft, draft.doubts.pop(0))
            question.part = None if place is None else PartItem(name=draft.dish.name, seat=place)
            return question
    return None


def _about_option(item: Item, draft: DishDraft, doubt: Doubt) -> Question:
    labels = [draft.menu.option_label(draft.dish, key) for key in doubt.options]
    question = Question(about="option", item=item, candidates=labels, side=doubt.side)
    if wish := doubt.wish:
        question.words, question.amount, question.side, question.count = wish.words, wish.amount, wish.side, wish.count
    else:
        question.label = draft.menu.groups[doubt.options[0].group].label
    return question


def _still_to_do(whole: DishDraft, seating: Seating, held: list[Wish], quantity: int) -> Item:
    """All else that is unclear waits with the question, as it was said."""

    def unclear(draft: DishDraft) -> Options:
        return [doubt.wish.said for doubt in draft.doubts if doubt.wish]

    parts = [PartItem(**dict(part.item)) for part in seating.unclear]
    parts += [PartItem(name=d.dish.name, options=unclear(d), seat=at) for at, d in seating.seated.items() if unclear(d)]
    options = [*unclear(whole), *(wish.said for wish in held)]
    return Item.model_construct(name=whole.dish.name, quantity=quantity, options=options, parts=parts)
