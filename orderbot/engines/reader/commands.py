"""What the grammar builds. A rule in `english/grammar.toml` is filed under the name of one of these."""

from dataclasses import dataclass
from typing import Literal

from orderbot.engines.reader.food import Food, Wish
from orderbot.ordering.cart import Amount
from orderbot.ordering.fields import Fulfilment

__all__ = ["Wish"]  # which rules build too


@dataclass(frozen=True)
class Line:
    """A way to point at something in the cart, at a dish that waits for an answer, or at one just talked of."""

    food: Food | None = None
    pointer: Literal["it", "other", "all", "cheapest", "dearest"] | None = None
    place: int | None = None
    count: float | None = None  # "two of them"


@dataclass(frozen=True)
class Add:
    food: Food
    count: float | None = None  # of portions, or of pieces: "6 wings"
    portions: float | None = None
    article: str = ""
    definite: str = ""  # "the"
    wishes: Food | None = None
    goes_with: Literal["one", "each"] | None = None  # the dish before it
    is_more: bool = False
    deal: str = ""  # the word for a deal that holds it: "a zinger meal"

    @property
    def number(self) -> float | None:
        return self.count if self.portions is None else self.portions

    @property
    def at_least(self) -> float | None:
        """ "A cola" is one, and "cola" may be any number."""
        return self.number or (1 if self.article else None)


@dataclass(frozen=True)
class Change:
    line: Line = Line()
    to: Food | None = None
    count: float | None = None
    by: Literal["less", "times", "offer"] | None = None  # the offer is the dish just talked of
    amount: Amount | None = None  # of every wish that has none
    old: Food | None = None  # the options that give way
    is_swap: bool = False  # another dish or option takes the place of the one that is named


@dataclass(frozen=True)
class Share:
    """ "One of them hot" divides a line. After a single pizza, "and a small with olives" is another."""

    to: Food
    count: float | None = None  # "a large" has none
    is_the_rest: bool = False
    all_but: float = 0


@dataclass(frozen=True)
class Repeat:
    line: Line = Line()
    count: float = 1
    to: Food | None = None
    is_exact: bool = False  # "the same but mild" keeps its other options, and "another with egg" does not


@dataclass(frozen=True)
class Remove:
    line: Line = Line()
    is_outright: bool = True  # "remove the egg", where "no egg" may be a wish


@dataclass(frozen=True)
class Keep:
    line: Line = Line()
    is_alone: bool = False  # all else goes


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Detail:
    fulfilment: Fulfilment | None = None
    address: str = ""
    name: str = ""
    phone: str = ""
    table: str = ""
    note: str = ""
    time: str = ""


@dataclass(frozen=True)
class Correct:
    """A part of the address. With no `old` one, it is the house number."""

    new: str
    old: str = ""


@dataclass(frozen=True)
class Do:
    topic: str  # of `english/topics.toml`, which says what to call


@dataclass(frozen=True)
class Mood:
    """Words that ask for nothing, and colour what follows: "actually", "can I get", "thanks"."""

    mood: str = "filler"


@dataclass(frozen=True)
class Talk:
    """Words that no rule reads. They never edit the cart."""


Edit = Add | Change | Share | Repeat | Remove | Keep | Undo
Command = Edit | Detail | Correct | Do | Mood | Talk


@dataclass(frozen=True, eq=False)
class Clause:
    command: Command
    start: int
    end: int
    is_firm: bool = False  # its own words make it a request, even in the middle of a story
