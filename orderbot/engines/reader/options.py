"""What wishes mean on a dish, and what they cost there: the menu's say in which reading is right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from orderbot.engines.reader.food import NEVER, Mention, Wish
from orderbot.ordering.dishes import Dish, Group, OptionId
from orderbot.ordering.dishes import is_size as _is_size
from orderbot.ordering.matching.foods import CARRIERS, DRINKS, FORMS, MAINS, SIZES, is_rival
from orderbot.ordering.matching.lookup import Entry, Fit
from orderbot.ordering.matching.readings import lists_kinds_of
from orderbot.ordering.matching.terms import Term
from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.words import keys

_MOST_TRIED = 12
_CLEARLY = 0.35
_keys, is_size = lru_cache(maxsize=4096)(keys), lru_cache(maxsize=4096)(_is_size)


class Meant(NamedTuple):
    wish: Wish
    cost: float
    options: list[OptionId]
    taken: int  # from their group, with this one


def meanings(menu: Menu, groups: frozenset[str], wishes: Iterable[Wish]) -> Iterator[Meant]:
    """A word that fits two groups goes to one that still has room."""
    taken: Counter[tuple[str, str | None]] = Counter()
    for wish in wishes:
        cost, options = wish.option.on(groups) if wish.option else (0, [])
        if wish.taken and options:
            full = {
                name for (name, half), count in taken.items() if (half, count) == (wish.half, menu.groups[name].max)
            }
            if full and (elsewhere := wish.taken.on(groups - full))[1]:
                cost, options = elsewhere
            taken[options[0].group, wish.half] += 1
        yield Meant(wish, cost, options, taken[options[0].group, wish.half] if options else 0)


class Wished:
    """The same wishes on one dish or another. Many dishes share their groups."""

    def __init__(self, menu: Menu, wishes: Sequence[Wish]) -> None:
        self._menu, self._wishes = menu, wishes
        self._known: dict[object, float] = {}
        self._described = [key for wish in wishes if wish.describes for key in _keys(wish.describes)]
        bare = (wish.option.keys for wish in wishes if wish.is_bare and wish.option)
        self._has_a_main = any(MAINS & each and not CARRIERS & each for each in bare)

    def cost(self, dish: Dish, fit: Fit) -> float:
        if self._has_a_main and fit.used and any(word in fit.omitted for word in _mains(fit.entry)):
            return NEVER  # "sweet and sour chicken" is not the pork, even where chicken can be added
        for key in self._described:
            if not fit.has_head or key not in about(self._menu, dish) or is_rival(key, fit.entry.keys):
                return NEVER
        if (kind := dish if dish.parts else (dish.category, dish.option_groups)) not in self._known:
            self._known[kind] = self.of_options(dish) + self._unchosen(dish)
        return self._known[kind]

    def of_options(self, dish: Dish) -> float:
        sizes = [wish for wish in self._wishes if wish.is_a_size]
        total = 2.0 if sizes[1:] and any(wish.size for wish in sizes) else 0
        total += sum(1.5 for wish in sizes if wish.times or not wish.is_bare)  # "extra large" is no extra Large
        meant = meanings(self._menu, groups_in(self._menu, dish), self._wishes)
        return total + sum(self._of_one(dish, each) for each in meant if each.wish.option)

    def _of_one(self, dish: Dish, meant: Meant) -> float:
        """What is to be left off may be a note to the kitchen, though seldom about a drink."""
        menu, (wish, cost, options, taken) = self._menu, meant
        if not options:
            return cost if wish.taken else 0.2 if DRINKS.isdisjoint(_keys(dish.category)) else 0.9
        group = menu.groups[options[0].group]
        cost += cost_as_a_namesake(meant, dish)
        if not wish.taken:
            return cost + 0.8 * bool(group.min and not menu.options[options[0]].default)
        is_of_an_unchosen_part = bool(dish.parts and not wish.taken.on(_settled_groups(menu, dish))[1])
        return cost + _strain(wish, group, 0 if dish.parts else taken) + 0.9 * is_of_an_unchosen_part

    def _unchosen(self, dish: Dish) -> float:
        """ "Gravy" is the Sauce before it is the box that has a sauce and three more things to choose."""
        groups = (group for group in self._menu.groups_of(dish) if group.min)
        needed = sum(group.min for group in groups if not any(option.default for option in group.options))
        return 0.05 * max(needed - len(self._wishes), 0)


def _mains(entry: Entry) -> Iterator[Term]:
    """The "Oyster" of Oyster Sauce is none."""
    for word, after in zip_longest(entry.words, entry.words[1:]):
        if word.key in MAINS and not (after and after.key in CARRIERS and not after.links):
            yield word


def cost_as_a_namesake(meant: Meant, dish: Dish) -> float:
    """On a burger, "the burger" is not the Burger Sauce."""
    said = meant.wish.option.keys if meant.wish.option and meant.options and meant.cost else None
    return 1.5 if said and said <= FORMS.intersection(_keys(dish.name)) else 0


def is_shared_out(group: Group) -> bool:
    """Wings that may have two flavours have each on half of them."""
    return bool(group.min and group.max != 1 and not group.halves)


def _strain(wish: Wish, group: Group, taken: int) -> float:
    """A required choice that is made counts for a reading, and two where only one may be count against it."""
    strains = (
        (-0.15, group.min and taken <= group.min),
        (2.0, group.max and taken > group.max),
        (0.6, wish.amount in ("extra", "light") and group.max == 1),
        (1.0, wish.half and not (group.halves or is_shared_out(group))),
        (0.7 + 0.5 * (wish.times == 1), wish.times and not (group.repeats or wish.amount == "extra")),
    )
    return sum(cost for cost, holds in strains if holds)


def cost_on_any(menu: Menu, wishes: Sequence[Wish], dishes: Iterable[str] | None) -> float:
    """On the dish that they suit best."""
    if dishes is None:
        return sum(wish.option.meanings[0].cost for wish in wishes if wish.option)
    wished, kinds = Wished(menu, wishes), {menu.dishes[name].option_groups: name for name in sorted(dishes)}
    return min(wished.of_options(menu.dishes[name]) for name in islice(kinds.values(), _MOST_TRIED))


def is_sized(mentions: Iterable[Mention]) -> bool:
    """Whether they hold a size and something else."""
    return len({any(map(is_size, mention.groups)) for mention in mentions}) > 1


def dishes_of_kind(menu: Menu, mention: Mention) -> set[str]:
    """A Soda is its flavour, but "chicken" and "large" are too vague to stand for a dish."""
    if all(key in MAINS or key in FORMS or key in SIZES for key in mention.keys):
        return set()
    groups = (group for meaning in mention.meanings if meaning.cost < _CLEARLY for group in meaning.groups)
    return {name for group in groups for name in _kinds(menu, group)}


@per_menu
def _kinds(menu: Menu, name: str) -> list[str]:
    group, users = menu.groups[name], menu.in_order(dishes_by_group(menu).get(name, ()))
    return [
        dish.name for dish in users if group.min and not (dish.parts or is_size(name)) and lists_kinds_of(group, dish)
    ]


@per_menu
def groups_in(menu: Menu, dish: Dish) -> frozenset[str]:
    """Its own, and those of the dishes that it may hold."""
    return frozenset(name for each in (dish, *menu.offered_in(dish).values()) for name in each.option_groups)


@per_menu
def _settled_groups(menu: Menu, deal: Dish) -> frozenset[str]:
    """Those that it has whichever dishes are chosen. "Deal 1, pepperoni" more likely names a pizza than a topping."""
    held = filter(None, (menu.default_for(deal, slot) for slot in range(len(deal.parts))))
    return frozenset(name for each in (deal, *held) for name in each.option_groups)


@per_menu
def dishes_by_group(menu: Menu) -> dict[str, set[str]]:
    users: dict[str, set[str]] = {}
    for dish in menu.dishes.values():
        for group in groups_in(menu, dish):
            users.setdefault(group, set()).add(dish.name)
    return users


@per_menu
def about(_: Menu, dish: Dish) -> set[str]:
    """The words that the menu has of a dish, beside its name."""
    return set(keys(" ".join((dish.category, dish.description, *dish.ingredients, *dish.diets, *dish.tags))))
