"""Turn a dish as someone asked for it into a line of the cart, or into the question that must come first."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from orderbot.ordering.cart import PREFIXES, Amount, Choice, Line, check_quantity
from orderbot.ordering.menu import Dish, Group, Menu, OptionId, is_size
from orderbot.ordering.refusal import NotFound, Refusal
from orderbot.ordering.words import keys, listed

_NOTE_LENGTH = 200
_AMOUNTS: dict[str, Amount] = {
    "no": "none",
    "without": "none",
    "extra": "extra",
    "double": "extra",
    "light": "light",
    "less": "light",
    "with": "regular",
    "add": "regular",
}


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(min_length=1, max_length=200)
    quantity: float = Field(default=1, json_schema_extra={"type": "integer"})  # so that 1.5 is told why not
    options: list[str] = Field(default=[], description='Like "large", "no onion", "extra egg"')


class Question(BaseModel):
    """An item that waits outside the cart for one answer."""

    item: Item
    about: Literal["dish", "option"]
    candidates: list[str]
    text: str
    amount: Amount = "regular"  # of the option that the answer names
    replaces: Line | None = None  # goes back into the cart if the question is dropped


class Unclear(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


class NotOnMenu(NotFound):
    def __init__(self, menu: Menu, name: str) -> None:
        similar = [dish.name for dish in menu.similar_dishes(name, 4) if dish.available]
        super().__init__(
            f'Sorry, "{name}" isn\'t on our menu.' + (f" We do have {listed(similar)}." if similar else "")
        )
        self.name = name


def wishes_of(menu: Menu, line: Line) -> list[str]:
    """The option texts that would make this line again."""
    dish = menu.dishes.get(line.dish)
    labels = [PREFIXES[c.amount] + (menu.option_label(dish, c.key) if dish else c.name) for c in line.choices]
    return labels + [note for note in line.note.split("; ") if note]


def item_of(menu: Menu, line: Line) -> Item:
    return Item.model_construct(name=line.dish, quantity=line.quantity, options=wishes_of(menu, line))


def read_wish(menu: Menu, dish: Dish, wish: str) -> tuple[Amount, list[OptionId]]:
    """ "no onion" is an amount and an option, but "extra large" may be an option by itself."""
    first, _, rest = wish.partition(" ")
    amount = _AMOUNTS.get(first.lower())
    found = menu.find_options(dish, wish)
    if amount and rest and not any(keys(key.name)[:1] == keys(first) for key in found):
        return amount, menu.find_options(dish, rest)
    return "regular", found


def choose(menu: Menu, item: Item, most: int, base: Line | None = None) -> tuple[Line, list[str]]:
    """The line, and what could not be given. The item's options change those of `base`."""
    dish = _one_dish(menu, item, most)
    draft = _Draft(menu, dish, item, base)
    for wish in filter(None, map(str.strip, item.options)):
        draft.grant(wish)
    for group in menu.groups_of(dish):
        draft.settle(group)
    if draft.doubts:
        raise Unclear(draft.question())
    return draft.line(), draft.remarks


def _one_dish(menu: Menu, item: Item, most: int) -> Dish:
    found = menu.find_dishes(item.name)
    if not found:
        raise NotOnMenu(menu, item.name)
    names = [dish.name for dish in found if dish.available]
    if not names:
        raise Refusal(f"Sorry, {listed(dish.name for dish in found)} {'are' if found[1:] else 'is'} sold out.")
    check_quantity(item.quantity, item.name if found[1:] else found[0].name, most)
    if len(found) > 1:
        text = f'For "{item.name}", would you like {listed(names, "or")}?'
        raise Unclear(Question(item=item, about="dish", candidates=names[:50], text=text))
    return found[0]


class _Draft:
    def __init__(self, menu: Menu, dish: Dish, item: Item, base: Line | None) -> None:
        self.menu, self.dish, self.item = menu, dish, item
        self.choices = {choice.key: choice for choice in base.choices} if base else {}
        self.earlier = set(self.choices)
        self.notes = base.note.split("; ") if base and base.note else []
        self.remarks: list[str] = []
        self.doubts: list[tuple[str, Sequence[OptionId], Amount, str | None]] = []

    def grant(self, wish: str) -> None:
        amount, found = read_wish(self.menu, self.dish, wish)
        if amount == "none":
            chosen = [key for key in found if key in self.earlier and self.choices[key].amount != "none"]
            for key in chosen or found:
                self._leave_off(key)
        elif len(found := self._narrow(found)) > 1:
            self.doubts.append((f'"{wish}" on', found, amount, wish))
        elif found and not self.menu.options[found[0]].available:
            self.remarks.append(f"Sorry, {found[0].name} is sold out.")
        elif found:
            if amount != "regular" and is_size(found[0].group):  # a size is not a portion to charge twice
                self.remarks.append(f'We have no "{wish}" size, so I\'ve made it {found[0].name}.')
                amount = "regular"
            self.choices[found[0]] = Choice(group=found[0].group, name=found[0].name, amount=amount)
            self.earlier.discard(found[0])
        if not found:
            self._note(wish, amount)

    def _note(self, wish: str, amount: Amount) -> None:
        withdrawn = [note for note in self.notes if amount == "none" and keys(wish)[1:] == keys(note)]
        if withdrawn:
            self.notes.remove(withdrawn[0])
        elif len("; ".join([*self.notes, wish])) > _NOTE_LENGTH:
            self.remarks.append(f'"{wish[:40]}" would make the note on {self.dish.name} too long, so I left it off.')
        elif wish not in self.notes:
            self.notes.append(wish)

    def _narrow(self, found: list[OptionId]) -> list[OptionId]:
        """A name in two groups means the required group that is still empty."""
        if len({key.name for key in found}) > 1:
            return found
        return [key for key in found if len(self._taken(key.group)) < self.menu.groups[key.group].min] or found

    def _leave_off(self, key: OptionId) -> None:
        """Taking back an extra restores the plain dish. Leaving off part of the dish must reach the kitchen."""
        comes_with_it = self.menu.options[key].default or keys(key.name) in map(keys, self.dish.ingredients)
        if key in self.earlier and self.choices[key].amount != "none" and not comes_with_it:
            del self.choices[key]
        else:
            self.choices[key] = Choice(group=key.group, name=key.name, amount="none")
        self.earlier.discard(key)

    def _taken(self, group: str) -> list[OptionId]:
        return [key for key, choice in self.choices.items() if key.group == group and choice.amount != "none"]

    def settle(self, group: Group) -> None:
        """Apply the group's defaults, maximum and minimum."""
        stocked = [OptionId(group.name, option.name) for option in group.options if option.available]
        if len(stocked) < group.min:
            raise Refusal(f"Sorry, {self.dish.name} is sold out: we have no {group.label} left.")
        if group.max == 1 and not self.earlier.issuperset(self._taken(group.name)):
            for key in self.earlier.intersection(self._taken(group.name)):
                del self.choices[key]
        taken = self._taken(group.name)
        if group.max and len(taken) > group.max:
            for key in set(taken) - self.earlier:
                del self.choices[key]
            if group.max > 1:
                raise Refusal(f"{self.dish.name} takes at most {group.max} of {group.label}, not {len(taken)}.")
            self.doubts.append((f"the {group.label} of", taken, "regular", None))
            return
        if any(key.group == group.name for _, found, _, _ in self.doubts for key in found):
            return
        for key in stocked:
            has_room = group.max is None or len(self._taken(group.name)) < group.max
            if self.menu.options[key].default and key not in self.choices and has_room:
                self.choices[key] = Choice(group=key.group, name=key.name)
        if len(taken := self._taken(group.name)) < group.min:
            self.doubts.append((f"the {group.label} of", [key for key in stocked if key not in taken], "regular", None))

    def line(self) -> Line:
        choices, quantity = tuple(self.choices.values()), int(self.item.quantity)
        return Line(dish=self.dish.name, quantity=quantity, choices=choices, note="; ".join(self.notes))

    def question(self) -> Question:
        subject, found, amount, _ = self.doubts[0]
        item = item_of(self.menu, self.line())
        item.options += [wish for *_, wish in self.doubts[1:] if wish]
        labels = [self.menu.option_label(self.dish, key) for key in found]
        asked = f"For {subject} your {self.dish.name}, would you like {listed(labels, 'or')}?"
        return Question(
            item=item, about="option", candidates=labels, text=" ".join([*self.remarks, asked]), amount=amount
        )
