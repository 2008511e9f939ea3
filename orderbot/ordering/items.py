"""A dish as a call asks for it."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from orderbot.ordering.cart import Amount, Choice, Line, Side

PREFIXES: dict[Amount, str] = {"regular": "", "extra": "extra ", "light": "light ", "none": "no "}
NOTES_APART = "; "
NEW = -1  # an item that answers no question


def described(meaning: str, example: str) -> Any:
    """For a function's argument, as a model or an outside agent reads of it."""
    return Field(description=f"{meaning}, like {example}")


class Pick(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Annotated[str, described("The option", '"Onion"')] = Field(min_length=1, max_length=500)
    group: Annotated[str, described("Only if the dish has that name twice", '"Dip"')] = Field("", max_length=200)
    amount: Annotated[Amount, described("How much of it", '"none"')] = "regular"
    side: Annotated[Side | None, described("If it is for one half", '"left"')] = None
    count: Annotated[int | None, described("How many of it", "3")] = Field(default=None, ge=1, le=100)
    is_note: SkipJsonSchema[bool] = False  # for the kitchen, however much it sounds like an option

    @staticmethod
    def of(choice: Choice) -> "Pick":
        return Pick.model_construct(**dict(choice))

    @property
    def words(self) -> str:
        """As text that would be read back into this pick."""
        count = f"{self.count} x " if (self.count or 1) > 1 else ""
        return f"{f'{self.side} half ' if self.side else ''}{count}{PREFIXES[self.amount]}{self.name}"


# The reader and the buttons send picks. A model or an API client may send words too.
Options = list[str | Pick]
Note = Annotated[
    str,
    Field(max_length=200),
    described("A request to the kitchen that is no option, in the customer's words", '"sauce on the side"'),
]


Quantity = Annotated[float, Field(json_schema_extra={"type": "integer"})]  # a float, so that 1.5 is told why not
_PARTS = described("Only for a deal with parts: the dishes chosen for one of it", '[{"name": "Garlic Bread"}]')


class PartItem(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, described("The dish", '"Garlic Bread"')] = Field(min_length=1, max_length=200)
    quantity: Annotated[int, described("How many", "1")] = Field(default=1, ge=1, le=100)
    options: Annotated[Options, described("Its options", '["large"]')] = []
    seat: SkipJsonSchema[int | None] = None  # its place among all the dishes of the deal, if that is known


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, described("The dish", '"Beef Curry"')] = Field(min_length=1, max_length=200)
    quantity: Annotated[Quantity, described("How many portions", "2")] = 1
    options: Annotated[Options, described("Only those asked for", '["large", "no onion", "left half ham"]')] = []
    note: Note = ""
    parts: Annotated[list[PartItem], _PARTS] = Field(default=[], max_length=60)
    # What the reader knows and a name cannot say: the dishes to ask about, and the place of the question it answers.
    among: SkipJsonSchema[list[str]] = Field(default=[], max_length=50)
    answers: SkipJsonSchema[int | None] = None

    @model_validator(mode="after")
    def _note_among_options(self) -> Self:
        """Words that are no option become a note anyway, and a note of "extra cheese" must be charged for."""
        if self.note:
            wishes = [self.note] if "(" in self.note else self.note.split(", ")  # a translation stays with its words
            self.options, self.note = [*self.options, *wishes], ""
        return self


def words_of(option: str | Pick) -> str:
    return option if isinstance(option, str) else option.words


def options_of(line: Line) -> Options:
    return [*map(Pick.of, line.choices), *filter(None, line.note.split(NOTES_APART))]


def item_of(line: Line) -> Item:
    """What would make this line again."""
    seated = (part for part in line.parts for _ in range(part.quantity))
    parts = [PartItem(name=part.dish, options=options_of(part), seat=seat) for seat, part in enumerate(seated)]
    return Item(name=line.dish, quantity=line.quantity, options=options_of(line), parts=parts)
