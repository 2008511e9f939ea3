"""Tell which waiting question an item answers, when it is sent with no more than its dish's name to say so."""

from collections.abc import Iterator, Sequence

from orderbot.ordering.cart import Line
from orderbot.ordering.editing.selection import Selection, select
from orderbot.ordering.items import Item
from orderbot.ordering.menu import Menu
from orderbot.ordering.questions import Question


def pair_up(menu: Menu, items: Sequence[Item], questions: Sequence[Question]) -> dict[int, Question]:
    """By the item's position. "A large ham pizza" answers for the waiting ham pizza, not for the one with olives."""
    selections = [select(menu, item) for item in items] if questions else []
    likeness = {
        (at, asked): len(set(_named(selection)) & set(_held(question.so_far)))
        for at, selection in enumerate(selections)
        for asked, question in enumerate(questions)
        if items[at].answers is None and _may_answer(menu, selection, question)
    }
    pairs: dict[int, int] = {}
    for at, asked in sorted(likeness, key=lambda pair: -likeness[pair]):
        if at not in pairs and asked not in pairs.values():
            pairs[at] = asked
    return {at: questions[asked] for at, asked in pairs.items()}


def _may_answer(menu: Menu, selection: Selection, question: Question) -> bool:
    """A deal with another main than the one that was chosen is another deal."""
    names = {dish.name for dish in selection.dishes}
    if names.isdisjoint(question.candidates if question.about == "dish" else [question.item.name]):
        return False
    if question.so_far is None:
        return True
    deal, seated = menu.dishes[question.so_far.dish], question.so_far.parts
    chosen = [part.slot for part in seated if menu.dishes[part.dish] is not menu.default_for(deal, part.slot)]
    free = (slot for slot, part in enumerate(deal.parts) if chosen.count(slot) < part.count)
    welcome = {part.dish for part in seated}.union(*(menu.upcharges(deal, slot) for slot in free))
    return all(part.dishes[0].name in welcome for part in selection.parts if part.is_sure)


def _named(selection: Selection) -> Iterator[str]:
    yield from (key.name for wish in selection.wishes for key in wish.options)
    for part in selection.parts:
        yield from (*(dish.name for dish in part.dishes), *_named(part))


def _held(line: Line | None) -> Iterator[str]:
    for each in line.walk() if line else ():
        yield from (each.dish, *(choice.name for choice in each.choices))
