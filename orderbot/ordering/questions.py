"""A dish that waits outside the cart for one answer."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from pydantic import BaseModel

from orderbot.ordering.cart import Amount, Line, Side
from orderbot.ordering.items import Item, PartItem, Pick
from orderbot.ordering.outcome import Outcome

MOST_CANDIDATES = 50
Thing = TypeVar("Thing")


class Which(Outcome):
    variant: Literal["dish", "words", "group", "half", "part", "option"]
    subject: str
    dish: str
    candidates: Sequence[str]


class Question(BaseModel):
    about: Literal["dish", "option", "part"]
    candidates: list[str]
    item: Item  # its name and quantity, and what was asked for that is not yet in `so_far`
    so_far: Line | None = None
    replaces: Line | None = None  # goes back into the cart if the question is dropped
    words: str = ""  # that could mean any of the candidates
    label: str = ""  # or else the group or the part that is still to be filled
    part: PartItem | None = None  # that the answer names, or puts an option on
    # Of the option that the answer names.
    amount: Amount = "regular"
    side: Side | None = None
    count: int | None = None

    @property
    def asked(self) -> Which:
        dish = self.part.name if self.part and self.about == "option" else self.item.name
        if self.about == "dish" or (self.about == "part" and self.words):
            return Which("dish", self.words or self.item.name, dish, self.candidates)
        if self.about == "part":
            return Which("part", self.label, dish, self.candidates)
        if self.label:
            return Which("half" if self.side else "group", self.label, dish, self.candidates)
        return Which("words" if self.words else "option", self.words, dish, self.candidates)

    def answer(self, candidate: str) -> Item:
        """The item that gives this answer."""
        if self.about == "dish":
            return Item(name=candidate)
        if self.part and self.about == "part":
            return Item(name=self.item.name, parts=[self.part.model_copy(update={"name": candidate})])
        pick = Pick(name=candidate, amount=self.amount, side=self.side, count=self.count)
        if self.part:
            return Item(name=self.item.name, parts=[self.part.model_copy(update={"options": [pick]})])
        return Item(name=self.item.name, options=[pick])

    def completed_by(self, answer: Item) -> Item:
        """With all that was said before, and nothing twice. Words that it leaves unclear are asked about again."""
        earlier, parts = self.item, self._seated(answer.parts)
        is_silent = self.about == "option" and self.words and not (answer.options or answer.parts)
        return Item.model_construct(
            name=answer.name,
            among=answer.among or (earlier.among if answer.name == earlier.name not in self.candidates else []),
            quantity=(answer if "quantity" in answer.model_fields_set else earlier).quantity,
            options=_joined([*earlier.options, *([self.words] if is_silent else [])], answer.options),
            parts=_joined(earlier.parts, parts),
        )

    def _seated(self, parts: list[PartItem]) -> list[PartItem]:
        """The part that answers takes the place, and the wishes, of the one that was asked about."""
        if (asked := self.part) is None:
            return parts
        offered = {name.casefold() for name in self.candidates} if self.about == "part" and self.words else set()
        meant = next((part for part in parts if not parts[1:] or part.name.casefold() in offered), None)
        if meant is None:
            return [*parts, asked] if offered else parts
        seat = asked.seat if meant.seat is None else meant.seat
        whole = meant.model_copy(update={"seat": seat, "options": _joined(asked.options, meant.options)})
        return [whole if part is meant else part for part in parts]


def _joined(earlier: Sequence[Thing], later: Sequence[Thing]) -> list[Thing]:
    return [*(each for each in earlier if each not in later), *later]
