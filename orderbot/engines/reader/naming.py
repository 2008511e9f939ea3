"""Which dish or option some words name, and how surely."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from orderbot.engines.reader.commands import Wish
from orderbot.ordering.dishes import Dish, Group, OptionId, is_size
from orderbot.ordering.matching.foods import (
    CARRIERS,
    DRINKS,
    FOODS,
    FORMS,
    MAINS,
    SERVINGS,
    SIZES,
    UNSPOKEN,
    VERSIONS,
    is_rival,
)
from orderbot.ordering.matching.lookup import Entry, Fit
from orderbot.ordering.matching.omissions import is_harmless
from orderbot.ordering.matching.option_words import LEADS, NEGATIONS
from orderbot.ordering.matching.readings import lists_kinds_of
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.matching.terms import Term
from orderbot.ordering.matching.vocabulary import Likeness
from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.words import keys

NEVER = 100.0
_SPELLING = (0, 0.15, 0.25, 1.0)  # by likeness
_UNSAID, PARTLY, _IMPLIED = 0.25, 0.7, 1.0
_CLOSE, _SAME = 0.12, 0.04
_VAGUE = MAINS | FORMS | SIZES
_is_size = lru_cache(maxsize=4096)(is_size)
_MOST_IMPLIED = 40


@dataclass(frozen=True, eq=False)
class Mention:
    """Words that may name an option."""

    words: str
    meanings: Sequence[tuple[float, str, frozenset[str]]]  # a cost, a name and its groups, cheapest first
    keys: frozenset[str] = frozenset()
    is_exclusive: bool = False  # a dish can have only one of its kind
    _found: dict[frozenset[str], tuple[float, list[OptionId]]] = field(default_factory=dict)

    @cached_property
    def is_a_size(self) -> bool:
        return not SIZES.isdisjoint(self.keys)

    @cached_property
    def groups(self) -> frozenset[str]:
        return frozenset().union(*(groups for _, _, groups in self.meanings))

    def on(self, groups: frozenset[str]) -> tuple[float, list[OptionId]]:
        """What it means among these groups, and at what cost."""
        if groups not in self._found:
            own = {OptionId(group, name): cost for cost, name, its in self.meanings[::-1] for group in its & groups}
            least = min(own.values(), default=NEVER)
            self._found[groups] = least, sorted(key for key in own if own[key] - least < _SAME)
        return self._found[groups]


@dataclass(frozen=True, eq=False)
class Food:
    """Words for a dish, and what is wished of it. Either may be missing."""

    start: int = 0
    end: int = 0
    words: str = ""
    terms: Sequence[Term] = ()
    fits: Sequence[Fit] = ()  # every dish that has those words. With none, it is a dish that the menu lacks
    wishes: Sequence[Wish] = ()
    code: str = ""
    is_doubtful: bool = False  # "4" may be dish 4
    is_qualified: bool = False  # by a word before its name that is no option
    alone: "Named | None" = None  # what it names on the whole menu

    @cached_property
    def keys(self) -> set[str]:
        return {term.key for term in self.terms}


class Named(NamedTuple):
    dishes: list[Dish]
    cost: float = NEVER
    is_sure: bool = False


@per_menu
def groups_in(menu: Menu, dish: Dish) -> frozenset[str]:
    """Its own, and those of the dishes that it may hold."""
    return frozenset(name for each in (dish, *menu.offered_in(dish).values()) for name in each.option_groups)


@per_menu
def _settled_groups(menu: Menu, deal: Dish) -> frozenset[str]:
    """Those that it has whichever dishes are chosen. "Deal 1, pepperoni" more likely names a pizza than a topping."""
    held = filter(None, (menu.default_for(deal, slot) for slot in range(len(deal.parts))))
    return frozenset(name for each in (deal, *held) for name in each.option_groups)


def option_cost(fit: Fit, said: Sequence[Term]) -> float:
    """ "Oat" will do for Oat Milk and "olives" for Black Olives, but "cheese" hardly for Extra Cheese."""
    omitted = {word.key for word in fit.omitted} - CARRIERS - UNSPOKEN - {word.key for word in fit.entry.context}
    if (
        omitted & NEGATIONS
        or all(term.key in LEADS for term in said) > fit.is_complete
        or not fit.is_named
        or (omitted and all(term.is_amount for term in said) > fit.has_aside)
    ):
        return NEVER
    is_another = omitted & (LEADS | VERSIONS | SIZES)
    gap = (
        0
        if fit.is_complete
        else 0.1
        if not omitted or fit.has_aside
        else 0.35
        if fit.has_head
        else 1.5
        if omitted & MAINS
        else 0.8
    )
    if fit.likeness == Likeness.CLOSE and all(term.is_amount for term in said):
        return gap + 0.3  # "12" for 12"
    as_written = {term.text for term in said} <= {word.text for word in fit.entry.all_words}  # "peppers", not Pepper
    return _spelling(fit) + _disorder(fit, said) + 0.05 * (not as_written) + gap + (1.0 if is_another else 0)


def choose(menu: Menu, food: Food, among: Collection[str] | None = None, understood: Set[str] = frozenset()) -> Named:
    """`among` is a short list, such as the cart. Words that are `understood` need not be said again."""
    if not (food.terms or food.code):
        return _implied(menu, food, among)
    fits = [fit for fit in food.fits if among is None or fit.entry.thing in among]
    costs: dict[str, tuple[float, float, Fit]] = {}
    wished = _Wished(menu, food)
    for fit in fits:
        gap = 0 if food.code else _gap(fit, understood)
        cost = gap + _spelling(fit) + wished.cost(menu.dishes[fit.entry.thing], fit)
        cost += _disorder(fit, food.terms) if len(food.terms) > 1 else 0
        cost += 1.0 if gap >= PARTLY and any("," in term.links for term in food.terms[1:]) else 0
        if fit.said >> len(fit.entry.words) + len(fit.entry.aside):  # a word of its section's name
            cost += 0.15 * (not fit.is_complete) + 0.6 * bool(food.terms[-1].links and food.terms[1:])
        if cost < costs.get(fit.entry.thing, (NEVER,))[0]:
            costs[fit.entry.thing] = (cost, gap, fit)
    if not costs:
        return Named([])
    cost, gap, best = min(costs.values(), key=lambda each: each[0])
    if best.likeness != Likeness.EXACT and any(_is_its_own_word(fit, food) for _, _, fit in costs.values()):
        gap = PARTLY  # "chips" are Fries, unless the menu has Potato Chips too
    close = [fit for other, _, fit in costs.values() if other - cost < (_CLOSE if gap < PARTLY else PARTLY + 0.3)]
    rivals = close if gap < PARTLY else _likeliest(menu, close, food)
    if food.is_qualified and among is None:  # "crispy chilli beef" may be the menu's name for another dish
        rivals = [fit for _, _, fit in costs.values()]
    dish, fit = menu.dishes[rivals[0].entry.thing], rivals[0]
    names = (each for each in fits if each.entry.thing == dish.name)
    is_enough = gap < PARTLY or any(_will_do(dish, each, food, is_shortlisted=among is not None) for each in names)
    is_anchored = among is not None or (len(food.terms) > 1 and bool(food.keys & fit.entry.keys - _VAGUE or gap == 0))
    is_sure = not rivals[1:] and is_enough and (is_anchored or not fit.is_guess) and not food.is_doubtful
    return Named(menu.in_order(each.entry.thing for each in rivals), cost, is_sure)


def _is_its_own_word(fit: Fit, food: Food) -> bool:
    return fit.likeness == Likeness.EXACT and fit.has_head and len(food.terms) == 1 and not _is_half_of_a_pair(fit)


def _gap(fit: Fit, understood: Set[str]) -> float:
    """For the words of the name that were not said. "Fried rice" is the Egg Fried Rice, and not the Ham."""
    if fit.entry.is_shared:
        return PARTLY
    if not (omitted := fit.omitted):
        return 0.15 * bool(fit.entry.aside and not fit.has_aside)
    other_name = sum(1 << at for at, word in enumerate(fit.entry.aside, len(fit.entry.words)) if not word.is_amount)
    if other_name and fit.said & other_name == other_name and not SIZES & {word.key for word in fit.entry.aside}:
        return 0.1 if len(fit.entry.aside) > 1 else _UNSAID + 0.3  # "papaya salad" for Som Tum (Papaya Salad)
    head = fit.entry.words[fit.entry.head]
    for word in omitted:
        if word.key not in understood and (word is head or not (word.key in UNSPOKEN or word.is_amount)):
            return PARTLY
    return min(_UNSAID + 0.13 * sum(word.key not in understood for word in omitted), PARTLY - 0.05)


def _spelling(fit: Fit) -> float:
    return _SPELLING[-1 if fit.is_guess else fit.likeness]


def _disorder(fit: Fit, said: Sequence[Term]) -> float:
    """ "Chips and curry" is not quite Curry & Chips, and "chicken, rice" is hardly Chicken Rice."""
    name = [word.key for word in fit.entry.words]
    places = [name.index(term.key) for term in said if term.key in name]
    is_counted = said[0].is_amount and said[0].key in name[1:]  # "2 set meals" are not the Set Meal for 2
    is_counted |= any(term.key.isdigit() and [term.key] == name[:1] for term in said[1:])
    links = sum(bool(term.links) and term.key not in SIZES and not term.is_amount for term in said[1:])
    allowed = sum(bool(word.links) for word in fit.entry.words[1:]) + fit.has_aside
    return 0.3 * (places != sorted(places)) + 1.5 * is_counted + 1.3 * max(links - allowed, 0)


def _likeliest(menu: Menu, fits: Sequence[Fit], food: Food) -> list[Fit]:
    """ "Ribs" are any ribs, before a rib sandwich. But "chicken" is every dish with that word."""
    likely = fits = [fit for fit in fits if not fit.is_guess] or fits
    for is_unlikely in (_is_a_version, _is_half_of_a_pair):
        likely = [fit for fit in likely if not is_unlikely(fit)] or likely
    headed = [fit for fit in likely if fit.has_head and not fit.entry.is_shared]
    plainly = headed
    if food.wishes and not headed:  # "a large plain" is what its section is of
        plainly = [
            fit
            for fit in likely
            if {word.key for word in fit.omitted} <= {*keys(menu.dishes[fit.entry.thing].category)}
        ]
    is_a_kind = food.keys <= MAINS or any(fit.entry.is_shared for fit in fits)
    likely = _plainest(likely if is_a_kind or not plainly else plainly)
    return likely + [
        fit for fit in fits if fit not in likely and likely[1:] and (fit.has_head or is_a_kind or not headed)
    ]


def _is_a_version(fit: Fit) -> bool:
    """ "Coke" is no Diet Coke."""
    return any(word.key in VERSIONS for word in fit.omitted)


def _is_half_of_a_pair(fit: Fit) -> bool:
    """ "A waffle" is not the Chicken & Waffle."""
    words = fit.entry.words
    return any("and" in words[at].links and (fit.said >> at ^ fit.said >> at - 1) & 1 for at in range(1, len(words)))


def _plainest(fits: Sequence[Fit]) -> list[Fit]:
    """If every other name only adds to one of them, as Large White Pizza does to Large Pizza, then that one."""
    shortest = min(fits, key=lambda fit: len(fit.entry.words))
    is_base = all(fit is shortest or shortest.entry.keys < fit.entry.keys for fit in fits)
    return [shortest] if is_base and not shortest.entry.is_shared else list(fits)


def _will_do(dish: Dish, fit: Fit, food: Food, *, is_shortlisted: bool) -> bool:
    """Whether part of a name is enough. It is not beside a food that the dish lacks: "beef with black bean"."""
    has_option = any(wish.option and wish.is_bare for wish in food.wishes)
    is_contradicted = food.keys <= MAINS and any(wish.stuff and wish.amount == "regular" for wish in food.wishes)
    if is_shortlisted:
        return is_harmless(dish, fit, food.terms, is_shortlisted=True)
    is_a_mere_size = all(term.key in SIZES or term.is_amount for term in food.terms) and not food.wishes
    if is_contradicted or is_a_mere_size or any(word.key in VERSIONS - SERVINGS for word in fit.omitted):
        return False
    if _is_half_of_a_pair(fit) and len(food.terms) == 1 and not fit.has_head:
        return False
    is_the_only = (
        len({each.entry.thing for each in food.fits}) == 1
        and fit.said & 1
        and (food.keys <= FOODS or not is_everyday(food.words))
    )
    is_telling = (fit.has_head and not food.keys <= MAINS) or len(food.terms) > 1 or has_option or is_the_only
    return is_telling or is_harmless(dish, fit, food.terms, is_shortlisted=False)


def _implied(menu: Menu, food: Food, among: Collection[str] | None) -> Named:
    """ "A large pepperoni" is a pizza, and "a Vimto" is the Can that has that flavour."""
    mentions = [wish.option for wish in food.wishes if wish.option and wish.amount != "none"]
    kinds = {name for mention in mentions for name in dishes_of_kind(menu, mention)}
    is_sized = len({any(map(_is_size, mention.groups)) for mention in mentions}) > 1
    if among is None and not (kinds or is_sized):
        return Named([])
    names = set(among if among is not None else kinds or dishes_with(menu, mentions[0]))
    names = names.intersection(*(dishes_with(menu, mention) for mention in mentions))
    wished, fits = _Wished(menu, food), [_unsaid(menu, name) for name in names if len(names) <= _MOST_IMPLIED]
    costs = {fit: wished.cost(menu.dishes[fit.entry.thing], fit) for fit in fits}
    if (cost := min(costs.values(), default=NEVER)) >= NEVER:
        return Named([])
    rivals = _plainest([fit for fit in fits if costs[fit] - cost < _CLOSE])
    return Named(menu.in_order(fit.entry.thing for fit in rivals), cost + _IMPLIED / (1 + bool(kinds)), not rivals[1:])


@per_menu
def _unsaid(menu: Menu, name: str) -> Fit:  # noqa: ARG001  it is remembered for as long as the menu
    return Fit(Entry.of(name, name, ()))


def dishes_of_kind(menu: Menu, mention: Mention) -> set[str]:
    """A Soda is its flavour, but "chicken" and "large" are too vague to stand for a dish."""
    named = (groups for cost, _, groups in mention.meanings if cost < _UNSAID + 0.1 and not mention.keys <= _VAGUE)
    return {name for groups in named for group in groups for name in _kinds(menu, group)}


@per_menu
def _kinds(menu: Menu, name: str) -> list[str]:
    group, users = menu.groups[name], menu.in_order(_users(menu).get(name, ()))
    is_a_choice = group.min and not is_size(name)
    return [dish.name for dish in users if is_a_choice and not dish.parts and lists_kinds_of(group, dish)]


def wishes_cost(menu: Menu, food: Food, dishes: Iterable[str] | None) -> float:
    """On the dish that they suit best."""
    if dishes is None:
        return sum(wish.option.meanings[0][0] for wish in food.wishes if wish.option)
    wished, kinds = _Wished(menu, food), {menu.dishes[name].option_groups: name for name in sorted(dishes)}
    return min(wished.of_options(menu.dishes[name]) for name in islice(kinds.values(), _MOST_IMPLIED))


def dishes_with(menu: Menu, mention: Mention) -> frozenset[str]:
    return frozenset().union(*(_users(menu).get(group, ()) for group in mention.groups))


@per_menu
def _users(menu: Menu) -> dict[str, set[str]]:
    users: dict[str, set[str]] = {}
    for dish in menu.dishes.values():
        for group in groups_in(menu, dish):
            users.setdefault(group, set()).add(dish.name)
    return users


class _Wished:
    """What a food's wishes cost on one dish or another. Many dishes share their groups."""

    def __init__(self, menu: Menu, food: Food) -> None:
        self._menu, self._wishes = menu, food.wishes
        self._by_groups: dict[tuple[str, ...] | Dish, float] = {}
        self._described = [key for wish in food.wishes if wish.describes for key in keys(wish.describes)]
        self._mains = any(wish.is_bare and wish.option and MAINS & wish.option.keys for wish in food.wishes)

    def cost(self, dish: Dish, fit: Fit) -> float:
        if (key := dish if dish.parts else (dish.category, *dish.option_groups)) not in self._by_groups:
            self._by_groups[key] = self.of_options(dish) + _unchosen(self._menu, dish, self._wishes)
        if self._mains and fit.used and any(word.key in MAINS for word in fit.omitted):
            return NEVER  # "sweet and sour chicken" is not the pork, even where chicken can be added
        if self._described:
            told = about(self._menu, dish)
            if not fit.has_head or any(key not in told or is_rival(key, fit.entry.keys) for key in self._described):
                return NEVER
        return self._by_groups[key]

    def of_options(self, dish: Dish) -> float:
        """A required choice that is made counts for a reading, and two where only one may be count against it."""
        sizes = [wish for wish in self._wishes if wish.size or (wish.option and wish.option.is_a_size)]
        total = 2.0 if sizes[1:] and any(wish.size for wish in sizes) else 0
        total += sum(1.5 for wish in sizes if wish.times or not wish.is_bare)  # "extra large" is no extra Large
        for wish, cost, options, taken in meanings(self._menu, groups_in(self._menu, dish), self._wishes):
            if not (wish.option and options):
                is_a_note = wish.amount == "none"
                total += 0 if not wish.option else cost if not is_a_note else 0.9 if _is_a_drink(dish.category) else 0.2
                continue
            group = self._menu.groups[options[0].group]
            if wish.amount == "none":
                total += cost + 0.8 * bool(group.min and not self._menu.options[options[0]].default)
                continue
            total += cost + _strain(wish, group, 0 if dish.parts else taken)
            total += 0.9 if dish.parts and not wish.option.on(_settled_groups(self._menu, dish))[1] else 0
        return total


def meanings(
    menu: Menu, groups: frozenset[str], wishes: Iterable[Wish]
) -> Iterator[tuple[Wish, float, list[OptionId], int]]:
    """Each with its cost, its options, and how many their group has then. A word goes to a group that has room."""
    taken: Counter[tuple[str, str | None]] = Counter()
    for wish in wishes:
        cost, options = wish.option.on(groups) if wish.option else (0, [])
        if wish.option and options and wish.amount != "none":
            full = {
                name for (name, half), count in taken.items() if half == wish.half and count == menu.groups[name].max
            }
            if full and (other := wish.option.on(groups - full))[1]:
                cost, options = other
            taken[options[0].group, wish.half] += 1
        yield wish, cost, options, taken[options[0].group, wish.half] if options else 0


def _strain(wish: Wish, group: Group, taken: int) -> float:
    strains = (
        (0.6, wish.amount in ("extra", "light") and group.max == 1),
        (1.0, wish.half and not group.halves),
        (0.7 + 0.5 * (wish.times == 1), wish.times and not group.repeats),
        (2.0, group.max and taken > group.max),
        (-0.15, group.min and taken <= group.min),
    )
    return sum(cost for cost, holds in strains if holds)


@per_menu
def about(menu: Menu, dish: Dish) -> set[str]:  # noqa: ARG001
    return set(keys(" ".join((dish.category, dish.description, *dish.ingredients, *dish.diets, *dish.tags))))


@lru_cache(maxsize=1024)
def _is_a_drink(section: str) -> bool:
    return not DRINKS.isdisjoint(keys(section))


def _unchosen(menu: Menu, dish: Dish, wishes: Sequence[Wish]) -> float:
    """ "Gravy" is the Sauce before it is the box that has a sauce and three more things to choose."""
    needed = (
        group.min for group in menu.groups_of(dish) if group.min and not any(each.default for each in group.options)
    )
    return 0.05 * max(sum(needed) - len(wishes), 0) if wishes else 0
