"""The dishes and their options, and looking them up by what someone calls them."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache, wraps
from typing import Annotated, Any, NamedTuple, Self, TypeVar, cast

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from orderbot.ordering.fields import Frozen, Fulfilment, Name, Week, one_line
from orderbot.ordering.matching import codes
from orderbot.ordering.matching.lookup import Entry, Fit, Lookup, best, dish_entries, senses
from orderbot.ordering.matching.runs import Hit, Names
from orderbot.ordering.matching.spelling import Speller, Spelling
from orderbot.ordering.matching.terms import Term, differ_by_a_unit, terms
from orderbot.ordering.matching.vocabulary import Vocabulary
from orderbot.ordering.money import Money
from orderbot.ordering.words import bare, keys

MOST_DISHES = 10_000
MOST_IN_A_DEAL = 40  # dishes
_MOST_DEAL_CHOICES = 500_000  # over all parts, as a few words can name every dish many times
_PIECES = re.compile(r"\((\d{1,3})\)|\b(\d{1,3})[ -]?(?:pcs?|pieces?)\b", re.IGNORECASE)

LookUp = TypeVar("LookUp", bound=Callable[..., object])
Count = Annotated[int, Field(ge=1, le=1000)]
Allowance = Annotated[int, Field(ge=0, le=1000)]


class Option(Frozen):
    name: Name
    price: Money = 0
    prices: dict[Name, Money] = Field(default_factory=dict)  # by another option of the dish, such as its size
    aliases: tuple[Name, ...] = ()
    allergens: tuple[Name, ...] | None = None  # None is unknown; () is none
    default: bool = False
    available: bool = True


class Group(Frozen):
    name: Name
    min: Allowance = 0
    max: Count | None = None
    halves: bool = False  # an option may go on one half
    free: Allowance = 0
    repeats: bool = False  # one option may be chosen more than once
    options: tuple[Option, ...] = ()

    @model_validator(mode="after")
    def _can_be_satisfied(self) -> Self:
        _require_distinct(self.options, f"{self.name} has the option")
        if not self.can_be_filled_from(len(self.options)):
            raise ValueError(f"{self.name} needs {self.min} choices but has only {len(self.options)} options")
        if self.max is not None and self.max < max(self.min, sum(option.default for option in self.options)):
            raise ValueError(f"the maximum of {self.name} is below its minimum or its number of defaults")
        return self

    def can_be_filled_from(self, options: int) -> bool:
        return options >= (min(self.min, 1) if self.repeats else self.min)

    @property
    def is_priced_by_others(self) -> bool:
        return any(option.prices for option in self.options)

    @property
    def label(self) -> str:
        """Without the dish that tells like-named groups apart: "Size (Iced Coffee)" is "Size"."""
        return self.name.partition(" (")[0]


class Part(Frozen):
    """One course of a set meal or a deal, such as any two mains."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    name: Name
    count: Count = 1
    sources: tuple[Name, ...] = Field(alias="from", min_length=1)  # dishes or categories
    default: Name | None = None
    upcharges: dict[Name, Money] = Field(default_factory=dict)
    fixed: tuple[Name, ...] = Field(default=(), alias="with")  # options that are set, and free
    free: Allowance = 0  # more priced options, on each of its dishes

    def __hash__(self) -> int:
        return hash((self.name, self.fixed))


class Dish(Frozen):
    name: Name
    price: Money
    code: Annotated[str, Field(max_length=20, coerce_numbers_to_str=True), BeforeValidator(one_line)] = ""
    category: Name = "Dishes"
    description: Annotated[str, Field(max_length=4096), BeforeValidator(one_line)] = ""
    aliases: tuple[Name, ...] = ()
    ingredients: tuple[Name, ...] = ()
    allergens: tuple[Name, ...] | None = None
    diets: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    pieces: Count | None = None
    serves: Count | None = None
    hours: Week = Field(default_factory=dict)  # none at all is whenever the restaurant is open
    fulfilment: tuple[Fulfilment, ...] = ()  # none is every way
    option_groups: tuple[Name, ...] = ()
    parts: tuple[Part, ...] = ()
    available: bool = True

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def seats(self) -> list[int]:
        """For each dish that the deal holds, the position of its part."""
        return [slot for slot, part in enumerate(self.parts) for _ in range(part.count)]

    @property
    def piece_count(self) -> int | None:
        """As entered, or as in the names "Won Tons (10)" and "Wings 6 pc"."""
        named = _PIECES.search(self.name)
        return self.pieces or (int(named[1] or named[2]) if named else None)


class OptionId(NamedTuple):
    group: str
    name: str


def is_size(group: str) -> bool:
    return "size" in keys(group)


def _require_distinct(things: Iterable[Option | Group | Dish], subject: str) -> None:
    for name, count in Counter(thing.name.casefold() for thing in things).items():
        if count > 1:
            raise ValueError(f'{subject} "{name}" more than once')


@lru_cache(maxsize=1)
def _dish_lookup(dishes: tuple[tuple[str, tuple[str, ...], str, int | None], ...]) -> Lookup:
    """It takes long to build, and most edits, such as a dish selling out, change no name."""
    return Lookup(entry for dish in dishes for entry in dish_entries(*dish))


class Menu:
    def __init__(self, dishes: Iterable[Dish] = (), groups: Iterable[Group] = ()) -> None:
        dishes, groups = list(dishes), list(groups)
        if len(dishes) > MOST_DISHES:
            raise ValueError(f"a menu holds at most {MOST_DISHES:,} dishes")
        _require_distinct(dishes, "the menu has the dish")
        _require_distinct(groups, "the menu has the option group")
        self.dishes = {dish.name: dish for dish in dishes}
        self.groups = {group.name: group for group in groups}
        self.options = {OptionId(group.name, option.name): option for group in groups for option in group.options}
        self._options_in = {g.name: [OptionId(g.name, option.name) for option in g.options] for g in groups}
        self.categories: dict[str, list[Dish]] = {}
        self._position = {name: position for position, name in enumerate(self.dishes)}
        for dish in dishes:
            self.categories.setdefault(dish.category, []).append(dish)
            if missing := [name for name in dish.option_groups if name not in self.groups]:
                raise ValueError(f'{dish.name} uses the option group "{missing[0]}", which the menu does not have')
        self.memo: dict[Hashable, Any] = {}
        self._check_prices()
        self._upcharges = self._read_parts()

    def _check_prices(self) -> None:
        """A misspelt size would quietly fall back to the option's plain price."""
        names = {key.name.casefold() for key in self.options}
        for key, option in self.options.items():
            if unknown := [name for name in option.prices if name.casefold() not in names]:
                raise ValueError(f'{key.name} has a price for "{unknown[0]}", which is no option of the menu')

    def _read_parts(self) -> dict[str, list[dict[str, int]]]:
        """For each deal and each of its parts, the dishes that can fill it, with their upcharges."""
        named: dict[str, list[Dish]] = {}
        for category, dishes in self.categories.items():
            named.setdefault(category.casefold(), []).extend(dishes)
        named |= {name.casefold(): [dish] for name, dish in self.dishes.items()}
        deals: dict[str, list[dict[str, int]]] = {}
        choices = 0
        for deal in (dish for dish in self.dishes.values() if dish.parts):
            if sum(part.count for part in deal.parts) > MOST_IN_A_DEAL:
                raise ValueError(f"{deal.name} has more than {MOST_IN_A_DEAL} dishes in it")
            deals[deal.name] = [self._read_part(f"{part.name} of {deal.name}", part, named) for part in deal.parts]
            if (choices := choices + sum(map(len, deals[deal.name]))) > _MOST_DEAL_CHOICES:
                raise ValueError(f"the parts of all deals offer more than {_MOST_DEAL_CHOICES:,} choices")
        return deals

    def _read_part(self, label: str, part: Part, named: dict[str, list[Dish]]) -> dict[str, int]:
        dishes: dict[str, Dish] = {}
        for source in dict.fromkeys(part.sources):
            if source.casefold() not in named:
                raise ValueError(f'the part {label} is from "{source}", which is no dish or section of the menu')
            if not (plain := [dish for dish in named[source.casefold()] if not dish.parts]):
                raise ValueError(f'the part {label} is from "{source}", but a deal cannot hold another deal')
            dishes |= {dish.name.casefold(): dish for dish in plain}
        if strays := [name for name in (part.default, *part.upcharges) if name and name.casefold() not in dishes]:
            raise ValueError(f'the part {label} names "{strays[0]}", which is not among its dishes')
        groups = {name for dish in dishes.values() for name in dish.option_groups} if part.fixed else set()
        offered = {option.name.casefold() for name in groups for option in self.groups[name].options}
        if lacking := [name for name in part.fixed if name.casefold() not in offered]:
            raise ValueError(f'the part {label} comes with "{lacking[0]}", which none of its dishes has as an option')
        upcharges = {name.casefold(): price for name, price in part.upcharges.items()}
        return {dish.name: upcharges.get(key, 0) for key, dish in dishes.items()}

    @property
    def deals(self) -> list[Dish]:
        return [self.dishes[name] for name in self._upcharges]

    def upcharges(self, deal: Dish, slot: int) -> dict[str, int]:
        """By name, every dish that can fill the part at that position."""
        return self._upcharges[deal.name][slot]

    def default_for(self, deal: Dish, slot: int) -> Dish | None:
        """The part's only dish, or the one that it has unless it is swapped."""
        names, default = self.upcharges(deal, slot), (deal.parts[slot].default or "").casefold()
        return next((self.dishes[name] for name in names if len(names) == 1 or name.casefold() == default), None)

    def fixed_options(self, dish: Dish, part: Part | None) -> list[OptionId]:
        """What the part sets on this dish. A drink that has no sizes comes as it is."""
        names = {name.casefold() for name in part.fixed} if part else set()
        found = {key.name.casefold(): key for key in reversed(self.options_of(dish))} if names else {}
        return [key for name, key in reversed(found.items()) if name in names]

    @cached_property
    def dish_names(self) -> Names[str]:
        return Names((dish.name, (dish.name, *dish.aliases)) for dish in self.dishes.values())

    @cached_property
    def option_names(self) -> Names[OptionId]:
        return Names((key, (option.name, *option.aliases)) for key, option in self.options.items())

    @cached_property
    def category_names(self) -> Names[str]:
        return Names((name, (name,)) for name in self.categories)

    @cached_property
    def group_names(self) -> Names[str]:
        return Names((group.name, (group.label,)) for group in self.groups.values())

    @cached_property
    def described(self) -> Names[str]:
        """Dishes by the words of their ingredients and diets."""
        return Names((dish.name, (dish.name, *dish.ingredients, *dish.diets)) for dish in self.dishes.values())

    @cached_property
    def speller(self) -> Speller:
        indexes = (self.dish_names, self.option_names, self.category_names, self.group_names)
        return Speller(word for index in indexes for word in index.words)

    @cached_property
    def folded_names(self) -> dict[str, Dish]:
        return {name.casefold(): dish for name, dish in self.dishes.items()}

    @cached_property
    def dishes_by_code(self) -> dict[str, list[Dish]]:
        found: dict[str, list[Dish]] = {}
        for dish in self.dishes.values():
            if code := codes.key(dish.code or codes.split_name(dish.name)[0]):
                found.setdefault(code, []).append(dish)
        return found

    @cached_property
    def dish_lookup(self) -> Lookup:
        return _dish_lookup(tuple((d.name, d.aliases, d.category, d.pieces) for d in self.dishes.values()))

    @cached_property
    def option_lookups(self) -> dict[str, Lookup]:
        """By group. "Ranch dressing" and "large size" say the group's name too."""
        return {
            group.name: Lookup(
                Entry.of(option.name, name, label)
                for option in group.options
                for name in (option.name, *option.aliases)
            )
            for group in self.groups.values()
            for label in [terms(group.label)[-1:]]
        }

    @cached_property
    def option_words(self) -> set[str]:
        return {key for lookup in self.option_lookups.values() for key in lookup.holders}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        lookups = (self.dish_lookup, *self.option_lookups.values())
        words = (word for lookup in lookups for word in lookup.words)
        return Vocabulary(words, self.option_words.union(self.dish_lookup.holders))

    @cached_property
    def diets(self) -> set[str]:
        return {diet.lower() for dish in self.dishes.values() for diet in dish.diets}

    def spell(self, text: str) -> list[Spelling]:
        return [self.speller.spell(word) for word in bare(text)]

    @cached_property
    def tagged(self) -> dict[tuple[str, ...], set[str]]:
        """The names of dishes, by the words of a tag."""
        names: dict[tuple[str, ...], set[str]] = {}
        for dish in self.dishes.values():
            for tag in dish.tags:
                names.setdefault(keys(tag), set()).add(dish.name)
        return names

    def in_order(self, names: Iterable[str]) -> list[Dish]:
        return [self.dishes[name] for name in sorted(names, key=self._position.__getitem__)]

    def groups_of(self, dish: Dish) -> list[Group]:
        return [self.groups[name] for name in dict.fromkeys(dish.option_groups)]

    def find_dishes(self, text: str) -> list[Dish]:
        """The dishes that the text may name: one if it is clear."""
        if dish := self.folded_names.get(text.casefold()):
            return [dish]
        if numbered := self.dishes_by_code.get(codes.key(text)):
            return list(numbered)
        words = terms(text)
        fits = best(self.dish_lookup.fits(senses(self.vocabulary, words)), words)
        return self.in_order({fit.entry.thing for fit in fits})

    def similar_dishes(self, text: str, most: int) -> list[Dish]:
        return [self.dishes[name] for name in self.dish_names.related(self.spell(text), most)]

    def options_of(self, dish: Dish) -> list[OptionId]:
        return [key for name in dict.fromkeys(dish.option_groups) for key in self._options_in[name]]

    def options_for(self, dish: Dish, hit: Hit[OptionId] | None) -> list[OptionId]:
        """The dish's own options among a hit, in menu order."""
        if hit is None:
            return []
        own = self.options_of(dish)
        whole, part = ([key for key in own if key in found] for found in (hit.whole, hit.part))
        return whole or self.option_names.plainest(part)

    def find_options(self, dish: Dish, text: str) -> list[OptionId]:
        """The options that the text may name. "Ranch (Dip)" says which group is meant."""
        groups = self.groups_of(dish)
        for group in groups:
            if (
                key := OptionId(group.name, text.removesuffix(f" ({group.label})"))
            ).name != text and key in self.options:
                return [key]
        exact = [key for group in groups if (key := OptionId(group.name, text)) in self.options]
        if exact:
            return exact
        own, found = self.options_of(dish), self.fit_options(dish.option_groups, terms(text))
        if not found and text[:1].isdigit():
            return [key for key in own if differ_by_a_unit(text, key.name)]
        return [key for key in own if key in found]

    def fit_options(self, groups: Iterable[str], words: Sequence[Term]) -> dict[OptionId, Fit]:
        """The options of these groups that account for all of the words."""
        meant = senses(self.vocabulary, words)
        fits = [(name, fit) for name in groups for fit in self.option_lookups[name].fits(meant)]
        found = best((fit for _, fit in fits if fit.is_named), words)
        return {OptionId(group, fit.entry.thing): fit for group, fit in fits if fit in found}

    def option_label(self, dish: Dish, key: OptionId) -> str:
        """The option's name, with its group where the dish has that name twice."""
        twice = sum(OptionId(group.name, key.name) in self.options for group in self.groups_of(dish)) > 1
        return f"{key.name} ({self.groups[key.group].label})" if twice else key.name


def per_menu(function: LookUp) -> LookUp:
    """Remember the results of a function of a menu for as long as that menu is in use, and no longer."""

    @wraps(function)
    def remembered(menu: Menu, *arguments: Hashable) -> object:
        if (key := (function, *arguments)) not in menu.memo:
            menu.memo[key] = function(menu, *arguments)
        return menu.memo[key]

    return cast(LookUp, remembered)
