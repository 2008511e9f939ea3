"""A dish with its wishes, as a customer's words have it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from orderbot.ordering.cart import Amount
from orderbot.ordering.dishes import Dish, OptionId
from orderbot.ordering.matching.lookup import Fit
from orderbot.ordering.matching.terms import Term

NEVER = 100.0  # the cost of what cannot be
_AS_CHEAP = 0.04

Half = Literal["left", "right", "next", "other"]


class Meaning(NamedTuple):
    cost: float
    name: str
    groups: frozenset[str]  # that have an option of this name


@dataclass(frozen=True, eq=False)
class Mention:
    """Words that may name an option."""

    words: str
    meanings: Sequence[Meaning]  # cheapest first
    keys: frozenset[str] = frozenset()
    dishes: frozenset[str] = frozenset()  # that have any of them
    is_exclusive: bool = False  # a dish can have only one of its kind
    is_a_size: bool = False
    _found: dict[frozenset[str], tuple[float, list[OptionId]]] = field(default_factory=dict)

    @cached_property
    def groups(self) -> frozenset[str]:
        return frozenset().union(*(meaning.groups for meaning in self.meanings))

    def on(self, groups: frozenset[str]) -> tuple[float, list[OptionId]]:
        """What it costs among these groups, and what it means there."""
        if groups not in self._found:
            own = {OptionId(group, name): cost for cost, name, its in self.meanings[::-1] for group in its & groups}
            least = min(own.values(), default=NEVER)
            self._found[groups] = least, sorted(key for key in own if own[key] - least < _AS_CHEAP)
        return self._found[groups]


class Wish(NamedTuple):
    """Something said of a dish. With no option, stuff or request it asks for nothing, as "plain" does."""

    option: Mention | None = None
    amount: Amount | None = None  # None leaves it to a "no" that came before
    times: float | None = None
    replaces: Mention | None = None
    stuff: str = ""  # what the menu has no option for: the "peas" of "no peas"
    is_an_ingredient: bool = False  # a common one, in any kitchen
    request: str = ""  # for the kitchen, in the customer's words
    is_cooking: bool = False  # so that before a name it may be a part of another: "crispy beef"
    size: str = ""  # that the dish does not come in
    describes: str = ""  # a word beside the name, which the menu must bear out
    half: Half | None = None  # by itself, it is for the wishes that follow
    earlier_half: Half | None = None  # for the wishes before it

    @property
    def is_bare(self) -> bool:
        """An option or a size, with no more said of it."""
        return bool(self.option or self.size) and self.amount in (None, "regular") and not self.request

    @property
    def is_a_size(self) -> bool:
        return bool(self.size or (self.option and self.option.is_a_size))

    @property
    def taken(self) -> Mention | None:
        """Its option, unless that is to be left off."""
        return None if self.amount == "none" else self.option


class Named(NamedTuple):
    dishes: list[Dish]
    cost: float = NEVER
    is_sure: bool = False


@dataclass(frozen=True, eq=False)
class Food:
    """Either the name or the wishes may be missing."""

    start: int = 0
    end: int = 0
    words: str = ""
    terms: Sequence[Term] = ()  # of the name
    fits: Sequence[Fit] = ()  # every dish that has those words
    wishes: Sequence[Wish] = ()
    is_numbered: bool = False
    is_doubtful: bool = False  # "4" may be dish 4, or may not
    is_qualified: bool = False  # by a way of cooking that comes before its name
    is_near: bool = False  # the menu lacks it, but has a word of it
    alone: Named | None = None  # what it names on the whole menu

    @cached_property
    def keys(self) -> set[str]:
        return {term.key for term in self.terms}

    @cached_property
    def dishes(self) -> set[str]:
        return {fit.entry.thing for fit in self.fits}

    @property
    def is_named(self) -> bool:
        return bool(self.terms) or self.is_numbered

    @property
    def is_strange(self) -> bool:
        """A dish that the menu lacks."""
        return not (self.fits or self.wishes)
