"""A working copy of the cart. The reader edits it freely, and its difference from the real one becomes calls."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from orderbot.ordering.cart import Line
from orderbot.ordering.choosing import Question, wishes_of
from orderbot.ordering.menu import Dish, Menu, OptionId
from orderbot.ordering.state import State
from orderbot.tools.registry import Call


@dataclass(frozen=True)
class Wish:
    text: str  # as the functions take it
    option: OptionId | None = None
    among: tuple[OptionId, ...] = ()  # what it may mean, if that is not clear


@dataclass(eq=False)
class Draft:
    name: str
    dishes: Sequence[Dish]  # what the name may mean
    quantity: float = 1
    wishes: list[Wish] = field(default_factory=list)  # from this message
    had: list[str] = field(default_factory=list)  # from earlier ones
    line: Line | None = None
    question: Question | None = None
    removed: bool = False
    is_kept: bool = False
    is_counted: bool = False  # this message gave its quantity
    is_bare: bool = False  # this message named it, with no count, article or option

    def is_one_of(self, dishes: Sequence[Dish]) -> bool:
        return len(self.dishes) == 1 and self.dishes[0].name in {dish.name for dish in dishes}

    @property
    def options(self) -> list[str]:
        """All that a new line like this one would need. A later choice replaces an earlier one of its group."""
        return [*self.had, *(wish.text for wish in self.wishes)]

    def awaits(self, dish: str) -> bool:
        return self.question is not None and dish in (self.name, *self.question.candidates)

    def reduce(self, count: float) -> None:
        self.removed = count >= self.quantity
        self.quantity -= 0 if self.removed else count

    def become(self, name: str, dishes: Sequence[Dish]) -> None:
        """Keep the wishes that the new dish can grant."""
        groups = dishes[0].option_groups if dishes else ()
        self.name, self.dishes, self.had = name, dishes, []
        self.wishes = [wish for wish in self.wishes if wish.option and wish.option.group in groups]


def draft_like(menu: Menu, line: Line) -> Draft:
    return Draft(line.dish, menu.find_dishes(line.dish), line.quantity, had=wishes_of(menu, line))


def drafts_of(menu: Menu, state: State) -> list[Draft]:
    """The one that "it" means comes last."""
    lines = sorted(state.cart.lines, key=lambda line: line.id == state.last_line)
    drafts = [replace(draft_like(menu, line), line=line) for line in lines]
    for question in reversed(state.questions):
        item = question.item
        drafts.append(Draft(item.name, menu.find_dishes(item.name), item.quantity, question=question))
    return drafts


def calls_for(drafts: Sequence[Draft]) -> list[Call]:
    removals, changes, items = [], [], []
    for draft in sorted(drafts, key=lambda draft: draft.question is None):
        earlier = draft.line or (draft.question and draft.question.item)
        name = f"#{draft.line.id}" if draft.line else draft.question.item.name if draft.question else ""
        if draft.removed:
            removals += [Call("remove_item", {"item_name": name})] if earlier else []
        elif draft.line:
            if change := _change(draft, draft.line):
                changes.append(Call("change_item", {"item_name": name, **change}))
        elif not earlier or (draft.name, draft.quantity) != (name, earlier.quantity) or draft.wishes:
            item = {"name": draft.name[:200], "quantity": _number(draft.quantity), "options": draft.options}
            items.append({key: value for key, value in item.items() if value != []})
    additions = [Call("add_items", {"items": items[at : at + 60]}) for at in range(0, len(items), 60)]
    return [*removals, *changes, *additions]


def _change(draft: Draft, line: Line) -> dict[str, Any]:
    change: dict[str, Any] = {}
    if draft.name != line.dish:
        change["swap_for"] = draft.name[:200]
    if draft.quantity != line.quantity:
        change["quantity"] = _number(draft.quantity)
    if options := [wish.text for wish in draft.wishes if wish.text not in draft.had]:
        change["options"] = options
    return change


def _number(quantity: float) -> float:
    return int(quantity) if quantity == int(quantity) else quantity
