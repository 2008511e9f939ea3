"""A conversation with what is expected of it, and files of them."""

from decimal import Decimal
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError, model_validator

from orderbot.menu_files.incoming import as_text
from orderbot.ordering.cart import Amount, Side
from orderbot.ordering.fields import Fulfilment, Name
from orderbot.ordering.refusal import Refusal, explain

SAMPLE_CASES = Path(__file__).with_name("sample_cases.jsonl")
MOST_CASES = 5000
MOST_TURNS = 30


class _Strict(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: object) -> object:
        """A misspelt expectation would pass without being checked."""
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                near = get_close_matches(key.lower(), cls.model_fields, 1)
                hint = f'Write "{near[0]}"' if near else f"The keys are {', '.join(cls.model_fields)}"
                raise ValueError(f'there is no key "{key[:60]}". {hint}')
        return given


class WantedOption(_Strict):
    name: Name
    amount: Amount = "regular"
    side: Side | None = None
    count: int = Field(default=1, ge=1)


class WantedLine(_Strict):
    item: Name
    quantity: int = Field(default=1, ge=1)
    options: list[WantedOption] = []
    parts: list["WantedLine"] = []


class Case(_Strict):
    """What is None or empty is not checked, but for `lines` and `allergies`, where an empty list expects none."""

    id: str = ""
    turns: list[str] = Field(min_length=1, max_length=MOST_TURNS)
    at: AwareDatetime | None = None  # the clock, for dishes that are sold only at some hours
    lines: list[WantedLine] | None = None
    orders: int | None = Field(default=None, ge=0)  # that still stand. With `lines`, the default is none
    cancelled: int | None = Field(default=None, ge=0)
    no_notes: bool = False
    notes_have: list[Name] = []
    # Of the last order that stands, or else of the cart.
    total: Decimal | None = None
    fulfilment: Fulfilment | None = None
    address_has: list[Name] = []
    address_lacks: list[Name] = []
    table: str | None = None
    name: str | None = None
    phone: str | None = None
    allergies: list[Name] | None = None
    due: AwareDatetime | None = None
    # Of the last reply.
    reply_has: list[Name] = []
    reply_has_any: list[Name] = []
    reply_lacks: list[Name] = []


def read_cases(data: bytes) -> list[Case]:
    """One JSON object a line."""
    cases = []
    for number, row in enumerate(StringIO(as_text(data), newline=None), 1):
        try:
            cases += [Case.model_validate_json(row)] if row.strip() else []
        except ValidationError as error:
            hint = " Each line must be one whole JSON object." if error.errors()[0]["type"] == "json_invalid" else ""
            raise Refusal(f"Line {number} of the cases: {explain(error)}.{hint}") from None
    if not 1 <= len(cases) <= MOST_CASES:
        raise Refusal(f"A file of cases must hold from 1 to {MOST_CASES:,} conversations.")
    return [
        case.model_copy(update={"id": f"{at}. {case.id or case.turns[0][:60]}"}) for at, case in enumerate(cases, 1)
    ]
