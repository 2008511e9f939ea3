"""List the ways to read a text as one dish and its options."""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from orderbot.ordering.foods import FOODS, MAINS, is_rival
from orderbot.ordering.lookup import Entry, Fit, senses
from orderbot.ordering.menu import Dish, Group, Menu, is_size
from orderbot.ordering.terms import Term, terms
from orderbot.ordering.wishes import LEADS, Wish, read_wishes
from orderbot.ordering.words import keys

_CHOOSING = frozenset(keys("choice choose select selection pick your one 1 option flavor flavour type kind variety"))
_DRINKS = frozenset(keys("drink beverage soda pop soft"))


class Naming(IntEnum):
    """How well the text names the dish, best first."""

    WHOLE = 0
    HEAD = 1  # "ribs" for BBQ Ribs
    KIND = 2  # "Diet Coke" for Soda
    PART = 3  # "margherita" for Margherita Pizza
    OPTION = 4  # "pepperoni" for Pizza


class Reading(NamedTuple):
    dish: Dish
    fit: Fit
    naming: Naming
    words: Sequence[Term]
    wishes: Sequence[Wish] = ()
    strays: Sequence[Term] = ()  # neither name nor option, so the customer must be asked

    @property
    def options(self) -> list[str]:
        return [wish.text for wish in self.wishes]

    @property
    def name_words(self) -> list[Term]:
        return [word for at, word in enumerate(self.words) if self.fit.used >> at & 1]

    @property
    def is_doubtful(self) -> bool:
        is_unclear = not all(wish.is_clear for wish in self.wishes)
        return self.fit.is_guess or bool(self.strays) or is_unclear or self._is_named_by_a_side

    @property
    def _is_named_by_a_side(self) -> bool:
        """ "salad with ranch dressing" is no order of Dressing."""
        span = self.words[: self.fit.used.bit_length()]
        return any("with" in word.links and not self.fit.used >> at & 1 for at, word in enumerate(span))

    @property
    def rank(self) -> tuple[bool, bool, Naming, int, bool]:
        used = self.fit.used
        is_scattered = bool(used & (used + (used & -used)))  # "egg rice" in "egg and chicken rice"
        if self.wishes:  # "caesar salad with chicken" is no Chicken Salad with Caesar
            is_scattered |= any("with" in word.links for word in self.name_words)
        return bool(self.strays), self.fit.is_guess, self.naming, -used.bit_count(), is_scattered


class Readings:
    def __init__(self, menu: Menu, text: str) -> None:
        self.menu, self.text, self.words = menu, text, terms(text)
        meant = senses(menu.vocabulary, self.words)
        self.fits = menu.dish_lookup.fits(meant)
        self._everything = (1 << len(self.words)) - 1
        self._needed = sum(
            1 << at for at, word in enumerate(self.words) if word.key not in {*LEADS, "or"} and not word.is_amount
        )
        for sense in meant:  # most dishes fail on a word that no option of the menu has
            if sense.key in menu.option_words:
                self._needed &= ~sense.places
        self._rests: dict[tuple[tuple[str, ...], int], tuple[list[Wish], list[Term]] | None] = {}

    def among(self, names: Collection[str]) -> list[Reading]:
        fits = (fit for fit in self.fits if not self._needed & ~fit.used or fit.is_complete)
        named = [reading for fit in fits if fit.entry.thing in names and (reading := self._by_name(fit))]
        is_vague = len({each.dish.name for each in named if not each.is_doubtful and not each.wishes}) > 1
        return named if is_vague or self._needed else [*named, *self._by_options(names)]

    def suits(self, dish: Dish, options: Sequence[str]) -> bool:
        wishes, strays = read_wishes(self.menu, dish, text := ", ".join(options), terms(text), 0) or ([], [])
        return len(wishes) == len(options) and not strays

    def _rest(self, dish: Dish, used: int) -> tuple[list[Wish], list[Term]] | None:
        if used == self._everything:
            return [], []
        if (key := (dish.option_groups, used)) not in self._rests:
            self._rests[key] = read_wishes(self.menu, dish, self.text, self.words, used)
        return self._rests[key]

    def _by_name(self, fit: Fit) -> Reading | None:
        dish = self.menu.dishes[fit.entry.thing]
        if not (rest := self._rest(dish, fit.used)):
            return None
        wishes, strays = rest
        if self._takes_a_lead(fit) or (not fit.is_complete and _is_contradicted(fit, self.words, wishes)):
            return None
        if not all(_may_stray(word, dish, fit) for word in strays):
            return None
        is_whole = fit.is_complete and all(wish.is_whole for wish in wishes)
        naming = Naming.WHOLE if is_whole else Naming.HEAD if fit.has_head else Naming.PART
        return Reading(dish, fit, naming, self.words, wishes, strays)

    def _takes_a_lead(self, fit: Fit) -> bool:
        """The "extra" of "large pizza extra cheese" does not make an Extra Large Cheese Pizza."""
        for at, (word, then) in enumerate(pairwise(self.words)):
            if word.key in LEADS and fit.used >> at & 1:
                name = [each.key for each in (*fit.entry.words, *fit.entry.spare)]
                if (word.key, then.key) not in pairwise(name):
                    return True
        return False

    def _by_options(self, names: Collection[str]) -> Iterator[Reading]:
        for dish in (self.menu.dishes[name] for name in names if name in self.menu.dishes):
            wishes, strays = self._rest(dish, 0) or ([], [])
            if wishes and not strays and all(wish.is_clear for wish in wishes):
                yield self._unnamed(dish, wishes)

    def _unnamed(self, dish: Dish, wishes: Sequence[Wish]) -> Reading:
        kinds = (wish for wish in wishes if wish.is_whole and not wish.lead and not {*keys(wish.text)} <= FOODS)
        is_kind = any(_lists_kinds_of(self.menu.groups[key.group], dish) for wish in kinds for key in wish.options)
        return Reading(
            dish, Fit(Entry(dish.name, [], [])), Naming.KIND if is_kind else Naming.OPTION, self.words, wishes
        )


def _is_contradicted(fit: Fit, words: Sequence[Term], wishes: Sequence[Wish]) -> bool:
    """ "sweet and sour chicken" is not the pork, even where chicken can be added. Nor is a number alone a name."""
    is_a_number = all(word.is_amount for at, word in enumerate(words) if fit.used >> at & 1)
    is_swapped = any(MAINS.intersection(keys(wish.text)) for wish in wishes if not wish.lead)
    return is_a_number or (is_swapped and any(word.key in MAINS for word in fit.omitted))


def _may_stray(word: Term, dish: Dish, fit: Fit) -> bool:
    """A count or size that the dish lacks, or a word that describes it: "lamb" beside a Rogan Josh."""
    if word.is_amount:
        return word.key != "0.5"  # "half pepperoni" must not cover the whole pizza
    if not fit.is_complete or (word.key in MAINS and is_rival(word.key, fit.entry.keys)):
        return False
    return word.key in keys(" ".join((dish.category, dish.description, *dish.ingredients, *dish.diets, *dish.tags)))


def _lists_kinds_of(group: Group, dish: Dish) -> bool:
    """A Soda is its "Flavor" or its "Soda Choice", but a salad is not its "Dressing"."""
    own = {*keys(dish.name)}
    if _DRINKS & {*own, *keys(dish.category)} and not FOODS - _DRINKS & own:
        own |= _DRINKS
    is_one_choice = group.max == 1 or group.min > 0
    return (
        is_one_choice
        and not is_size(group.name)
        and {word.key for word in terms(group.label)} - {"a"} <= own | _CHOOSING
    )
