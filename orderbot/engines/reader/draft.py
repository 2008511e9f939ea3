"""A working copy of the cart. The reader edits it freely, and its difference from the real one becomes calls."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from orderbot.ordering.cart import Amount, Line
from orderbot.ordering.dishes import Dish, OptionId
from orderbot.ordering.items import Item, PartItem, Pick, item_of, words_of
from orderbot.ordering.menu import Menu
from orderbot.ordering.questions import Question
from orderbot.ordering.state import State
from orderbot.tools.calls import Call


@dataclass(frozen=True)
class Wish:
    text: str
    option: OptionId | None = None
    among: tuple[OptionId, ...] = ()  # what it may mean, if that is not clear
    amount: Amount = "regular"

    @property
    def selection(self) -> str | Pick:
        return Pick(group=self.option.group, name=self.option.name, amount=self.amount) if self.option else self.text


@dataclass(eq=False)
class Draft:
    name: str
    dishes: Sequence[Dish]  # what the name may mean
    quantity: float = 1
    wishes: list[Wish] = field(default_factory=list)  # from this message
    had: list[str] = field(default_factory=list)  # from earlier ones
    known: dict[str, str | Pick] = field(default_factory=dict)  # what each of those stands for
    parts: Sequence[PartItem] = ()  # of a deal, which the reader only carries along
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
        """A dish that a deal lacks is added like any other, and the cart gives it to the deal."""
        candidates = self.question.candidates if self.question and self.question.about != "part" else ()
        return self.question is not None and dish in (self.name, *candidates)

    def reduce(self, count: float) -> None:
        self.removed = count >= self.quantity
        self.quantity -= 0 if self.removed else count

    def become(self, name: str, dishes: Sequence[Dish]) -> None:
        """Keep the wishes that the new dish can grant."""
        groups = dishes[0].option_groups if dishes else ()
        self.name, self.dishes, self.had, self.parts = name, dishes, [], ()
        self.wishes = [wish for wish in self.wishes if wish.option and wish.option.group in groups]


def draft_like(menu: Menu, line: Line) -> Draft:
    draft = _draft_of(menu, item_of(line))
    return replace(draft, had=list(draft.known))


def _draft_of(menu: Menu, item: Item) -> Draft:
    dishes = menu.find_dishes(item.name)

    def text(option: str | Pick) -> str:
        if isinstance(option, Pick) and option.group and dishes:
            label = menu.option_label(dishes[0], OptionId(option.group, option.name))
            return option.model_copy(update={"name": label}).words
        return words_of(option)

    return Draft(item.name, dishes, item.quantity, known={text(each): each for each in item.options}, parts=item.parts)


def drafts_of(menu: Menu, state: State) -> list[Draft]:
    """The one that "it" means comes last."""
    lines = sorted(state.cart.lines, key=lambda line: line.id == state.last_line)
    drafts = [replace(draft_like(menu, line), line=line) for line in lines]
    for question in reversed(state.questions):
        whole = item_of(question.so_far) if question.so_far else Item(name=question.item.name)
        item = question.item.model_copy(
            update={"options": [*whole.options, *question.item.options], "parts": whole.parts}
        )
        drafts.append(replace(_draft_of(menu, item), question=question))
    return drafts


def calls_for(drafts: Sequence[Draft], deals_offered: Sequence[str]) -> list[Call]:
    removals, changes, items = [], [], []
    for draft in sorted(drafts, key=lambda draft: draft.question is None):
        earlier = draft.line or (draft.question and draft.question.item)
        name = f"#{draft.line.id}" if draft.line else draft.question.item.name if draft.question else ""
        if draft.removed:
            removals += [Call("remove_item", {"item_name": name})] if earlier else []
        elif draft.line and draft.name != draft.line.dish and draft.name in deals_offered:
            changes.append(Call("swap_to_deal", {"deal": draft.name}))
        elif draft.line:
            if change := _change(draft, draft.line):
                changes.append(Call("change_item", {"item_name": name, **change}))
        elif not earlier or (draft.name, draft.quantity) != (name, earlier.quantity) or draft.wishes:
            options = [*(draft.known.get(text, text) for text in draft.had), *(wish.selection for wish in draft.wishes)]
            item = {"name": draft.name[:200], "quantity": _number(draft.quantity), "options": _sent(options)}
            item["parts"] = [] if earlier else [part.model_dump(exclude_defaults=True) for part in draft.parts]
            items.append({key: value for key, value in item.items() if value != []})
    additions = [Call("add_items", {"items": items[at : at + 60]}) for at in range(0, len(items), 60)]
    return [*removals, *changes, *additions]


def _change(draft: Draft, line: Line) -> dict[str, Any]:
    change: dict[str, Any] = {}
    if draft.name != line.dish:
        change["swap_for"] = draft.name[:200]
    if draft.quantity != line.quantity:
        change["quantity"] = _number(draft.quantity)
    if options := _sent(wish.selection for wish in draft.wishes if wish.text not in draft.had):
        change["options"] = options
    return change


def _sent(options: Iterable[str | Pick]) -> list[Any]:
    return [each if isinstance(each, str) else each.model_dump(exclude_defaults=True) for each in options]


def _number(quantity: float) -> float:
    return int(quantity) if quantity == int(quantity) else quantity
