"""The owner's record of a dish's allergens, with those of its options and its parts."""

from collections.abc import Iterator, Sequence
from typing import Literal

from orderbot.ordering.cart import Line
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Outcome, Sentences

_MOST_PARTS_NAMED = 8


class Recorded(Outcome):
    allergens: Sequence[str]


class NoneRecorded(Outcome):
    pass


class Unrecorded(Outcome):
    pass


class FromParts(Outcome):
    variant: Literal["only", "own"]
    allergens: Sequence[str]


class Has(Outcome):
    name: str
    allergens: tuple[str, ...]


class SomeHave(Outcome):
    allergens: Sequence[str]


class AskStaffAbout(Outcome):
    names: Sequence[str]


def recorded_allergens(menu: Menu, line: Line) -> Outcome:
    options = (menu.options[choice.key] for each in line.walk() for choice in each.taken)
    added = (Has(option.name, option.allergens) for option in options if option.allergens)
    return Sentences([*_of_dishes(menu, line), *dict.fromkeys(added)])


def _of_dishes(menu: Menu, line: Line) -> Iterator[Outcome]:
    own = menu.dishes[line.dish].allergens
    if not line.parts:
        yield Recorded(own) if own else Unrecorded() if own is None else NoneRecorded()
        return
    yield FromParts("own" if own else "only", own or ())
    records = {part.dish: menu.dishes[part.dish].allergens for part in line.parts}
    held = [Has(name, record) for name, record in records.items() if record]
    if held[_MOST_PARTS_NAMED:]:
        yield SomeHave(list(dict.fromkeys(name for each in held for name in each.allergens)))
    else:
        yield from held
    if unrecorded := [name for name, record in records.items() if record is None]:
        yield AskStaffAbout(unrecorded)
