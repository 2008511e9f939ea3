"""List the ways to read a text as one dish and its options."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from orderbot.ordering.dishes import Dish, Group, is_size
from orderbot.ordering.matching.english import ENGLISH, key_set
from orderbot.ordering.matching.foods import DRINKS, FOODS, MAINS, is_rival
from orderbot.ordering.matching.lookup import Entry, Fit, senses
from orderbot.ordering.matching.option_words import LEADS, MOST_STRAYS, Wish, WishReader
from orderbot.ordering.matching.terms import Term, terms
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import keys

_MOST_TERMS = 32
_MOST_BY_AN_OPTION = 30  # "onion" is no way to pick from more dishes
_CHOOSING = key_set(ENGLISH["options"]["choosing"])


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
    def rank(self) -> tuple[bool, bool, Naming, int, bool, bool]:
        used = self.fit.used
        is_scattered = bool(used & (used + (used & -used)))  # "egg rice" in "egg and chicken rice"
        if self.wishes:  # "caesar salad with chicken" is no Chicken Salad with Caesar
            is_scattered |= any("with" in word.links for word in self.name_words)
        return (
            bool(self.strays),
            self.fit.is_guess,
            self.naming,
            -used.bit_count(),
            not self.fit.is_complete,
            is_scattered,
        )


class Readings:
    def __init__(self, menu: Menu, text: str) -> None:
        self.menu, self.words = menu, terms(text)
        meant = senses(menu.vocabulary, self.words) if len(self.words) <= _MOST_TERMS else []
        self.fits = menu.dish_lookup.fits(meant)
        self._wishes = WishReader(menu, text, self.words, meant)
        # Most dishes fail on a word that is neither in their name nor in any option of the menu.
        self._needed = sum(1 << at for at, word in enumerate(self.words) if word.key not in {*LEADS, "or"})
        for sense in meant:
            if sense.key in menu.option_words:
                self._needed &= ~sense.places
        self._amounts = sum(1 << at for at, word in enumerate(self.words) if word.is_amount)

    def among(self, names: Collection[str]) -> list[Reading]:
        fits = (fit for fit in self.fits if fit.entry.thing in names and self._may_do(fit))
        named = [reading for fit in fits if (reading := self._by_name(fit))]
        is_vague = len({each.dish.name for each in named if not each.wishes and not each.is_doubtful}) > 1
        return named if is_vague or self._needed else [*named, *self._by_options(names)]

    def _may_do(self, fit: Fit) -> bool:
        left = self._needed & ~fit.used
        return left.bit_count() <= MOST_STRAYS and (not left & ~self._amounts or fit.is_complete)

    def _by_name(self, fit: Fit) -> Reading | None:
        dish = self.menu.dishes[fit.entry.thing]
        if not (rest := self._wishes.read(dish.option_groups, fit.used)):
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
                name = [each.key for each in fit.entry.all_words]
                if (word.key, then.key) not in pairwise(name):
                    return True
        return False

    def _by_options(self, names: Collection[str]) -> list[Reading]:
        dishes = [self.menu.dishes[name] for name in names if name in self.menu.dishes]
        rests = {groups: self._wishes.read(groups, 0) for groups in {dish.option_groups for dish in dishes}}
        wishes = {
            groups: rest.wishes
            for groups, rest in rests.items()
            if rest and not rest.strays and all(wish.is_clear for wish in rest.wishes)
            if len(dishes) == 1 or any(wish.is_whole for wish in rest.wishes)
        }
        having = [dish for dish in dishes if wishes.get(dish.option_groups)]
        kinds = {groups: _kind_groups(self.menu, each) for groups, each in wishes.items()}
        named = [dish for dish in having if any(lists_kinds_of(group, dish) for group in kinds[dish.option_groups])]
        naming = Naming.KIND if named else Naming.OPTION
        return [
            Reading(dish, Fit(Entry(dish.name, [])), naming, self.words, wishes[dish.option_groups])
            for dish in named or (having if len(having) <= _MOST_BY_AN_OPTION else ())
        ]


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
    if word.key in FOODS and not word.links and not is_rival(word.key, fit.entry.keys):
        return True  # "panang curry" for Panang
    return word.key in keys(" ".join((dish.category, dish.description, *dish.ingredients, *dish.diets, *dish.tags)))


def _kind_groups(menu: Menu, wishes: Sequence[Wish]) -> list[Group]:
    """Those whose option could stand for a dish. "chicken" and "large" are too vague to."""
    named = (wish for wish in wishes if wish.is_whole and not wish.lead and not FOODS.issuperset(keys(wish.text)))
    groups = (menu.groups[name] for name in {key.group for wish in named for key in wish.options})
    return [group for group in groups if (group.max == 1 or group.min) and not is_size(group.name)]


def lists_kinds_of(group: Group, dish: Dish) -> bool:
    """A Soda is its "Flavor" or its "Soda Choice", but a salad is not its "Dressing"."""
    own = {*keys(dish.name)}
    if DRINKS & {*own, *keys(dish.category)} and not own & (FOODS - DRINKS):
        own |= DRINKS
    return all(word.key in own or word.key in _CHOOSING for word in terms(group.label))
