"""The kinds of field that the menu and the rules share."""

from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    SerializationInfo,
    StringConstraints,
    ValidationInfo,
)

from orderbot.ordering.hours import is_kept_form, read_day, read_shifts, write_shifts
from orderbot.ordering.words import storable


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


def one_line(text: object) -> object:
    return " ".join(normalize("NFC", storable(text)).split()) if isinstance(text, str) else text


def _read_shifts(shifts: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
    return shifts if not info.context and all(map(is_kept_form, shifts)) else read_shifts(shifts)


def _write_shifts(shifts: tuple[str, ...], info: SerializationInfo) -> list[str]:
    return write_shifts(shifts) if info.context else list(shifts)


def _by_day(week: object) -> object:
    if not isinstance(week, dict):
        return week
    days = {read_day(day): shifts for day, shifts in week.items()}
    if len(days) < len(week):
        raise ValueError("a day is given twice")
    return days


Name = Annotated[str, StringConstraints(min_length=1, max_length=200), BeforeValidator(one_line)]
Fulfilment = Literal["pickup", "delivery", "dine_in"]

# Like Money, given a pydantic context they are read and written as people do, and otherwise as they are stored.
Shifts = Annotated[tuple[str, ...], AfterValidator(_read_shifts), PlainSerializer(_write_shifts)]
Week = Annotated[dict[str, Shifts], BeforeValidator(_by_day)]
