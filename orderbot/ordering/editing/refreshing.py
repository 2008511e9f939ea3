"""Bring the cart and its questions into line with today's menu, stock and rules."""

from orderbot.ordering.editing.editor import Editor
from orderbot.ordering.items import Item
from orderbot.ordering.questions import Question
from orderbot.ordering.stock import Stock


def refresh(editor: Editor) -> None:
    state, stock = editor.state, editor.stock
    stale = [each for each in state.questions if not _still_stands(stock, each)]
    state.questions = [each for each in state.questions if each not in stale]
    lines = [line for line in state.cart.lines if line.quantity > stock.rules.max_quantity or not stock.can_make(line)]
    state.cart.lines = [line for line in state.cart.lines if line not in lines]
    for line in lines:
        editor.add_again(line)
    for question in stale:
        rest = question.completed_by(Item(name=question.item.name))
        if question.so_far:
            editor.add_again(question.so_far.model_copy(update={"quantity": int(rest.quantity)}), rest)
        else:
            editor.put(rest)


def _still_stands(stock: Stock, question: Question) -> bool:
    menu, part = stock.menu, question.part
    if question.about == "dish":
        return all(name in menu.dishes and not stock.why_not(menu.dishes[name]) for name in question.candidates)
    dish = menu.dishes.get(question.item.name)
    if dish is None or (question.so_far and not stock.can_make(question.so_far, is_whole=False)):
        return False
    if question.about == "option":
        dish = menu.dishes[part.name] if part else dish
        return {menu.option_label(dish, key) for key in menu.options_of(dish)}.issuperset(question.candidates)
    slots = dish.seats[part.seat : part.seat + 1] if part and part.seat is not None and question.label else dish.seats
    offered = [menu.upcharges(dish, slot) for slot in set(slots)]
    return all(any(name in each for each in offered) for name in question.candidates) and not (
        question.label and any(stock.why_not(menu.dishes[name]) for name in question.candidates)
    )
