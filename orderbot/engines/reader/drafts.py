"""A dish that is partly read, and what each further word does to it. A joint is "with", "and", a comma or nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from orderbot.engines.reader.food import Half, Wish
from orderbot.engines.reader.spans import Span
from orderbot.ordering.matching.foods import SIZES, VERSIONS
from orderbot.ordering.matching.terms import Term

_JOINTS = {"with": 0.0, "but": 0.0, "and": 0.1, "or": 0.1, "comma": 0.15, "": 0.15}
_FRESH_STARTS = ("with", "but")
_SAID_TWICE = 0.6
_LONGEST_NAME, _MOST_WISHES = 16, 24


class Draft(NamedTuple):
    cost: float = 0
    dishes: frozenset[str] | None = None  # that it may still be. None is any
    places: int = 0  # of the terms that name it
    wishes: tuple[Wish, ...] = ()
    code: Span | None = None
    ends_in_name: bool = False
    is_qualified: bool = False
    is_closed: bool = False  # the name is over, as "with" or "no" has followed it
    run: int = 0  # where the wishes since the last "with" or comma begin
    half: Half | None = None

    @property
    def is_named(self) -> bool:
        return bool(self.places or self.code)

    @property
    def is_too_long(self) -> bool:
        return self.places.bit_count() > _LONGEST_NAME or len(self.wishes) > _MOST_WISHES

    @property
    def last(self) -> Wish:
        """The wish that it ends with."""
        return self.wishes[-1] if self.wishes and not self.ends_in_name else Wish()

    @property
    def has_an_empty_half(self) -> bool:
        return bool(self.half) and not any(w.half == self.half and (w.option or w.stuff) for w in self.wishes)

    @property
    def outlook(self) -> float:
        """Its cost if each option turns out as well as it can."""
        return self.cost + sum(wish.option.meanings[0].cost for wish in self.wishes if wish.option)

    def among(self, dishes: frozenset[str]) -> frozenset[str]:
        return dishes if self.dishes is None else self.dishes & dishes

    def naming(self, places: int, dishes: frozenset[str], said: Sequence[Term], joint: str) -> "Draft | None":
        """A wish may stand within a name: "double bacon cheeseburger". After a comma only a size goes on with one."""
        before = () if self.is_named else self.wishes
        if (self.code and joint) or not (dishes := self.among(dishes)):
            return None
        if any(wish.stuff or (wish.request and wish.option) for wish in before):
            return None
        cost = self.cost + sum(0.5 if wish.request else 0.4 * bool(wish.amount) for wish in before)
        cost += 0.2 if self.places and not self.ends_in_name else 0
        if joint == "comma" and before and all(w.is_a_size or (w.option and w.option.keys <= VERSIONS) for w in before):
            cost += 0.35
        elif joint or self.is_closed:
            cost += 0.3 if all(term.key in SIZES or term.key in VERSIONS for term in said) else 1.5
        is_qualified = self.is_qualified or any(wish.is_cooking for wish in before)
        return Draft(
            cost,
            dishes,
            self.places | places,
            self.wishes,
            self.code,
            True,
            is_qualified,
            self.is_closed,
            len(self.wishes),
            self.half,
        )

    def wishing(self, span: Span, joint: str) -> "Draft | None":
        said: Wish = span.value
        if self.has_an_empty_half and (said.half or joint == "comma"):
            return None
        run, half = (len(self.wishes), None) if joint in (*_FRESH_STARTS, "comma") else (self.run, self.half)
        wishes, dishes, side = self.wishes, self.dishes, self._side(said.half or said.earlier_half)
        if said.earlier_half and side and wishes:
            wishes, run = (*wishes[:run], *(wish._replace(half=side) for wish in wishes[run:])), len(wishes)
        elif said.half and side:
            half = side
        elif not (said.half or said.earlier_half) and (wish := self._in_context(said, joint)):
            wishes = (*wishes, wish._replace(half=half) if half else wish)
            if wish.taken and not (dishes := self.among(wish.taken.dishes)):
                return None
        else:
            return None
        is_closed = self.is_closed or (self.is_named and bool(joint or said.amount or said.size))
        cost = self.cost + span.cost + self._placing(said, joint) + bool(half and said.request and not said.option)
        return Draft(cost, dishes, self.places, wishes, self.code, False, self.is_qualified, is_closed, run, half)

    def _side(self, half: Half | None) -> Half | None:
        """ "Half" is the left one first. There is no "other" half before there is one."""
        if half not in ("next", "other"):
            return half
        halves = {wish.half for wish in self.wishes} - {None}
        return "right" if "left" in halves else "left" if halves or half == "next" else None

    def _in_context(self, wish: Wish, joint: str) -> Wish | None:
        """ "Peas" by themselves are no wish, but "with peas" and "no onion or peas" are."""
        if wish.describes:
            return None if joint or (self.is_named and not self.ends_in_name) else wish
        if wish == Wish() and joint == "and" and self.is_named:  # it is the next dish: "and a tea"
            return None
        if wish.amount or wish.request or not (wish.option or wish.stuff):
            return wish
        if self._is_refused_too(wish, joint):
            return wish._replace(amount="none")
        is_listed = joint and wish.is_an_ingredient and (self.last.stuff or self.last.option)
        if joint == "with" or (wish.stuff and is_listed and joint != "or"):
            return wish._replace(amount="regular")
        return wish if joint != "or" and (wish.option or not (self.wishes or self.is_named)) else None

    def _is_refused_too(self, wish: Wish, joint: str) -> bool:
        """ "No onion, olives" is no olives, but "no onion, large" is large."""
        last, option = self.last, wish.option
        if last.amount != "none" or joint in _FRESH_STARTS:
            return False
        if joint == "or" or not option:
            return joint == "or" or wish.is_an_ingredient
        is_alike = not last.option or not last.option.groups.isdisjoint(option.groups)
        return is_alike and not (option.is_a_size or option.is_exclusive)

    def _placing(self, wish: Wish, joint: str) -> float:
        """ "Large" belongs before a dish and "no onion" after one, where "and" more likely brings the next dish."""
        bare = [each.option.keys for each in self.wishes if each.is_bare and each.option and not each.half]
        if wish.is_bare and wish.option and wish.option.keys in bare:
            return _SAID_TWICE
        is_a_late_size = wish.is_a_size and bool(self.wishes)
        if not self.is_named:
            return 0.8 * is_a_late_size + 0.3 * min(sum(not each.is_a_size for each in self.wishes), 2)
        cost = 0.2 * (is_a_late_size and joint != "comma") + (_JOINTS[joint] if wish.is_bare or joint else 0)
        if joint in ("and", "comma"):
            cost += 0.7 if wish.option and wish.request else 0.3 * (self.ends_in_name or not wish.option)
        return cost
