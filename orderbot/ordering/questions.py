"""A dish that waits outside the cart for one answer."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from orderbot.ordering.cart import Amount, Line, Side
from orderbot.ordering.items import Item, PartItem, Pick
from orderbot.ordering.outcome import Outcome

MOST_CANDIDATES = 50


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
        """With all that was said before, and nothing twice."""
        earlier = self.item
        return Item.model_construct(
            name=answer.name,
            quantity=(answer if "quantity" in answer.model_fields_set else earlier).quantity,
            options=[*(each for each in earlier.options if each not in answer.options), *answer.options],
            parts=[*(each for each in earlier.parts if each not in answer.parts), *answer.parts],
        )
