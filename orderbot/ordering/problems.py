"""What can keep a dish, or a wish about one, out of the cart."""

from collections.abc import Sequence

from orderbot.ordering.outcome import Outcome, Problem, Said


class NotAdded(Problem):
    """The read-back names it again."""

    name: str


class NotOnMenu(NotAdded):
    similar: Outcome | None

    @property
    def answers(self) -> Sequence[Said]:
        return self.similar.answers if self.similar else ()


class SimilarDishes(Outcome):
    dishes: Sequence[str]

    @property
    def answers(self) -> Sequence[Said]:
        return self.dishes


class OffTheMenu(NotAdded):
    pass


class SoldOut(NotAdded):
    pass


class NoneOnSale(NotAdded):
    dishes: Sequence[str]


class OutOf(NotAdded):
    """Of everything in a required group, or in a part of a deal."""

    label: str


class NotAtThisTime(NotAdded):
    times: Sequence[Outcome]


class OnlyFor(NotAdded):
    ways: Sequence[Outcome]


class BadQuantity(NotAdded):
    quantity: float
    most: int


class CartIsFull(NotAdded):
    most: int


class TooManyQuestions(NotAdded):
    pass


class TooManyChoices(NotAdded):
    group: str
    most: int
    count: int


class NotAPart(NotAdded):
    deal: str


class NoRoomInDeal(NotAdded):
    deal: str


class WhichPartToSwap(NotAdded):
    dishes: Sequence[str]


class WhichPartIsItFor(Problem):
    words: str
    dishes: Sequence[str]


class OnlyOneLeft(Problem):
    dish: str


class OptionSoldOut(Problem):
    name: str


class OptionWithdrawn(Problem):
    name: str


class OptionIsFixed(Problem):
    dish: str
    name: str


class NoSuchSize(Problem):
    words: str
    name: str


class NoHalves(Problem):
    name: str


class NoRepeats(Problem):
    name: str


class NoteTooLong(Problem):
    words: str
    dish: str
