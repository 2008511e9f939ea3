"""What a customer has chosen so far. A cart holds names; prices come from the menu when it is billed."""

from collections.abc import Hashable, Iterator
from typing import Literal, Self

from pydantic import BaseModel

from orderbot.ordering.dishes import OptionId
from orderbot.ordering.fields import Frozen, Fulfilment
from orderbot.ordering.problems import BadQuantity, CartIsFull
from orderbot.ordering.refusal import Refusal

MOST_LINES = 60

Amount = Literal["regular", "extra", "light", "none"]
Side = Literal["left", "right"]
SIDES: tuple[Side, ...] = ("left", "right")


class Choice(Frozen):
    group: str
    name: str
    amount: Amount = "regular"
    side: Side | None = None  # None is all over
    count: int = 1

    @property
    def key(self) -> OptionId:
        return OptionId(self.group, self.name)

    def covers(self, side: Side) -> bool:
        return self.side in (None, side)

    def on(self, side: Side | None) -> "Choice":
        return self.model_copy(update={"side": side})


class Line(BaseModel):
    """A tree: a dish, its choices, and for a deal the lines that make up one of it."""

    id: int = 0
    dish: str
    quantity: int
    choices: tuple[Choice, ...] = ()
    note: str = ""
    parts: tuple[Self, ...] = ()
    slot: int = 0  # of a part: the position, among its deal's parts, of the one that it fills

    def walk(self) -> Iterator[Self]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def taken(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.amount != "none"]

    @property
    def recipe(self) -> Hashable:
        """All that tells one of it from one of another line."""
        parts = frozenset((part.slot, part.quantity, part.recipe) for part in self.parts)
        return self.dish, frozenset(self.choices), self.note, parts

    def without_notes(self) -> Self:
        return self.model_copy(update={"note": "", "parts": tuple(part.without_notes() for part in self.parts)})

    def same_as(self, other: "Line") -> bool:
        return self.dish == other.dish and self.recipe == other.recipe


class Details(BaseModel):
    fulfilment: Fulfilment | None = None
    address: str = ""
    table: str = ""
    name: str = ""
    phone: str = ""
    note: str = ""  # for the whole order, such as how to find the door


def check_quantity(quantity: float, dish: str, most: int) -> int:
    if not 1 <= quantity <= most or quantity != int(quantity):
        raise Refusal(BadQuantity(dish, quantity, most))
    return int(quantity)


class Cart(BaseModel):
    lines: list[Line] = []
    last_id: int = 0

    def put(self, line: Line, most: int, instead_of: Line | None = None) -> Line:
        """Add a line, or swap it for another. Equal lines become one. A refusal leaves the cart as it was."""
        others = [other for other in self.lines if other is not instead_of]
        twin = next((other for other in others if other.same_as(line)), None)
        if twin:
            twin.quantity = check_quantity(twin.quantity + line.quantity, line.dish, most)
            self.lines = others
            return twin
        if instead_of:
            line.id = instead_of.id
            self.lines = [line if other is instead_of else other for other in self.lines]
            return line
        if len(self.lines) >= MOST_LINES:
            raise Refusal(CartIsFull(line.dish, MOST_LINES))
        line.id = self.last_id = self.last_id + 1
        self.lines.append(line)
        return line
