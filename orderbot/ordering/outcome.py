"""What happened, as data. `orderbot.wording` has a message for each kind, under the name of its class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform()
class Outcome:
    """Its fields fill the message's blanks. A field called `variant` picks one of several messages."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @property
    def answers(self) -> Sequence["Said"]:
        """What the customer may well say to it, for buttons."""
        return ()


Said = Outcome | str  # text is passed on as it is: the owner's words, or an engine's


class Signal(Outcome):
    """For the dispatcher to act on. It has no words."""


class Problem(Outcome):
    """Part of a request was not met, and the rest went ahead."""


class Sentences(Outcome):
    """Several on one row."""

    parts: Sequence[Said | None]

    @property
    def answers(self) -> Sequence[Said]:
        return next((part.answers for part in self.parts if isinstance(part, Outcome) and part.answers), ())


class More(Outcome):
    """Ends a list that is cut short."""

    count: int


class Price(Outcome):
    amount: int
    currency: str
