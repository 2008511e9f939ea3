"""A dish as a call asks for it."""

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from orderbot.ordering.cart import Amount, Choice, Line, Side

PREFIXES: dict[Amount, str] = {"regular": "", "extra": "extra ", "light": "light ", "none": "no "}
NOTES_APART = "; "
NEW = -1  # an item that answers no question


class Pick(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(min_length=1, max_length=500)
    group: str = Field(default="", max_length=200, description="Needed only if the dish has this name twice")
    amount: Amount = "regular"
    side: Side | None = None
    count: int | None = Field(default=None, ge=1, le=100)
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


class PartItem(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(min_length=1, max_length=200)
    quantity: int = Field(default=1, ge=1, le=100)
    options: Options = []
    seat: SkipJsonSchema[int | None] = None  # its place among all the dishes of the deal, if that is known


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(min_length=1, max_length=200)
    quantity: float = Field(default=1, json_schema_extra={"type": "integer"})  # so that 1.5 is told why not
    options: Options = Field(default=[], description='Like "large", "no onion", "left half ham", "3 x ranch"')
    parts: list[PartItem] = Field(default=[], max_length=60, description="Only for a set meal: the dishes in one of it")
    # What the reader knows and a name cannot say: the dishes to ask about, and the place of the question it answers.
    among: SkipJsonSchema[list[str]] = Field(default=[], max_length=50)
    answers: SkipJsonSchema[int | None] = None


def words_of(option: str | Pick) -> str:
    return option if isinstance(option, str) else option.words


def options_of(line: Line) -> Options:
    return [*map(Pick.of, line.choices), *filter(None, line.note.split(NOTES_APART))]


def item_of(line: Line) -> Item:
    """What would make this line again."""
    seated = (part for part in line.parts for _ in range(part.quantity))
    parts = [PartItem(name=part.dish, options=options_of(part), seat=seat) for seat, part in enumerate(seated)]
    return Item(name=line.dish, quantity=line.quantity, options=options_of(line), parts=parts)
