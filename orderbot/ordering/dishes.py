"""What a menu is made of, as the owner enters it: dishes, their option groups, and the parts of deals."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from orderbot.ordering.fields import Frozen, Fulfilment, Name, Week, one_line
from orderbot.ordering.menu_words import FEEDS, PIECES
from orderbot.ordering.money import Money
from orderbot.ordering.words import keys

_PIECES = re.compile(
    rf"\((\d{{1,3}})(?: (?:{'|'.join(PIECES)}))?\)|\b(\d{{1,3}})[ -]?(?:pcs?|pieces?)\b", re.IGNORECASE
)
_PEOPLE = re.compile(rf"(?:^|\D )(?:{'|'.join(sorted(FEEDS))}) ([1-9]\d?)(?: |$)")  # not "2 for 12"

_PORTION = re.compile(r"^([1-9]\d?) [^\d(]*s$|\(1/([248])\)")

Count = Annotated[int, Field(ge=1, le=1000)]
Allowance = Annotated[int, Field(ge=0, le=1000)]


class Option(Frozen):
    name: Name
    price: Money = 0
    prices: dict[Name, Money] = Field(default_factory=dict)  # by another option of the dish, such as its size
    aliases: tuple[Name, ...] = ()
    allergens: tuple[Name, ...] | None = None  # None is unknown; () is none
    default: bool = False
    available: bool = True


class Group(Frozen):
    name: Name
    min: Allowance = 0
    max: Count | None = None
    halves: bool = False  # an option may go on one half
    free: Allowance = 0
    repeats: bool = False  # one option may be chosen more than once
    options: tuple[Option, ...] = ()

    @model_validator(mode="after")
    def _can_be_satisfied(self) -> Self:
        require_distinct(self.options, f"{self.name} has the option")
        if not self.can_be_filled_from(len(self.options)):
            raise ValueError(f"{self.name} needs {self.min} choices but has only {len(self.options)} options")
        if self.max is not None and self.max < max(self.min, sum(option.default for option in self.options)):
            raise ValueError(f"the maximum of {self.name} is below its minimum or its number of defaults")
        return self

    def can_be_filled_from(self, options: int) -> bool:
        return options >= (min(self.min, 1) if self.repeats else self.min)

    @property
    def is_priced_by_others(self) -> bool:
        return any(option.prices for option in self.options)

    @property
    def label(self) -> str:
        """Without the dish that tells like-named groups apart: "Size (Iced Coffee)" is "Size"."""
        return self.name.partition(" (")[0]


class Part(Frozen):
    """One course of a set meal or a deal, such as any two mains."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    name: Name
    count: Count = 1
    sources: tuple[Name, ...] = Field(alias="from", min_length=1)  # dishes or categories
    default: Name | None = None
    upcharges: dict[Name, Money] = Field(default_factory=dict)
    fixed: tuple[Name, ...] = Field(default=(), alias="with")  # options that are set, and free
    free: Allowance = 0  # more priced options, on each of its dishes

    def __hash__(self) -> int:
        return hash((self.name, self.fixed))


class Dish(Frozen):
    name: Name
    price: Money
    code: Annotated[str, Field(max_length=20, coerce_numbers_to_str=True), BeforeValidator(one_line)] = ""
    category: Name = "Dishes"
    description: Annotated[str, Field(max_length=4096), BeforeValidator(one_line)] = ""
    aliases: tuple[Name, ...] = ()
    ingredients: tuple[Name, ...] = ()
    allergens: tuple[Name, ...] | None = None
    diets: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    pieces: Count | None = None
    serves: Count | None = None
    hours: Week = Field(default_factory=dict)  # none at all is whenever the restaurant is open
    fulfilment: tuple[Fulfilment, ...] = ()  # none is every way
    option_groups: tuple[Name, ...] = ()
    parts: tuple[Part, ...] = ()
    available: bool = True

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def seats(self) -> list[int]:
        """For each dish that the deal holds, the position of its part."""
        return [slot for slot, part in enumerate(self.parts) for _ in range(part.count)]

    @property
    def piece_count(self) -> int | None:
        """As entered, or as in the names "Won Tons (10)" and "Wings 6 pc"."""
        named = _PIECES.search(self.name)
        return self.pieces or (int(named[1] or named[2]) if named else None)

    @property
    def head_count(self) -> int | None:
        """As entered, or as in the names "Set Meal for 4" and "Supper for Two"."""
        named = _PEOPLE.search(" ".join(keys(self.name)))
        return self.serves or (int(named[1]) if named else None)

    @property
    def portion(self) -> float | None:
        """How much one of it is: its pieces, the 6 of "6 Dumplings", or the quarter of "Crispy Duck (1/4)"."""
        found, (count, thing, *_) = _PORTION.search(self.name), (*keys(self.description[:40]), "", "")
        is_counted = count.isdecimal() and (thing in keys(self.name) or _PIECES.match(f"{count} {thing}"))
        named = found and (int(found[1]) if found[1] else 1 / int(found[2]))
        return self.piece_count or named or (int(count) if is_counted else None)  # as in "Six dumplings, steamed"


class OptionId(NamedTuple):
    group: str
    name: str


def is_size(group: str) -> bool:
    return "size" in keys(group)


def require_distinct(things: Iterable[Option | Group | Dish], subject: str) -> None:
    for name, count in Counter(thing.name.casefold() for thing in things).items():
        if count > 1:
            raise ValueError(f'{subject} "{name}" more than once')
