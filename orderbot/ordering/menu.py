"""The dishes and their options, and looking them up by what someone calls them."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, NamedTuple, Self
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from orderbot.ordering.money import Money
from orderbot.ordering.names import Hit, Names
from orderbot.ordering.spelling import Speller, Spelling
from orderbot.ordering.words import bare, keys, storable

MOST_DISHES = 10_000


def _one_line(text: object) -> object:
    return " ".join(normalize("NFC", storable(text)).split()) if isinstance(text, str) else text


Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=200),
    BeforeValidator(_one_line),
]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Option(Frozen):
    name: Name
    price: Money = 0
    aliases: tuple[Name, ...] = ()
    allergens: tuple[Name, ...] | None = None  # None is unknown; () is none
    default: bool = False
    available: bool = True


class Group(Frozen):
    name: Name
    min: int = Field(default=0, ge=0, le=1000)
    max: int | None = Field(default=None, ge=1, le=1000)
    options: tuple[Option, ...] = ()

    @model_validator(mode="after")
    def _can_be_satisfied(self) -> Self:
        _require_distinct(self.options, f"{self.name} has the option")
        if self.min > len(self.options):
            raise ValueError(f"{self.name} needs {self.min} choices but has only {len(self.options)} options")
        if self.max is not None and self.max < max(self.min, sum(option.default for option in self.options)):
            raise ValueError(f"the maximum of {self.name} is below its minimum or its number of defaults")
        return self

    @property
    def label(self) -> str:
        """Without the dish that tells like-named groups apart: "Size (Iced Coffee)" is "Size"."""
        return self.name.partition(" (")[0]


class Dish(Frozen):
    name: Name
    price: Money
    category: Name = "Dishes"
    description: Annotated[str, Field(max_length=4096), BeforeValidator(_one_line)] = ""
    aliases: tuple[Name, ...] = ()
    ingredients: tuple[Name, ...] = ()
    allergens: tuple[Name, ...] | None = None
    diets: tuple[Name, ...] = ()
    option_groups: tuple[Name, ...] = ()
    available: bool = True


class OptionId(NamedTuple):
    group: str
    name: str


def is_size(group: str) -> bool:
    return "size" in keys(group)


def _require_distinct(things: Iterable[Option | Group | Dish], subject: str) -> None:
    for name, count in Counter(thing.name.casefold() for thing in things).items():
        if count > 1:
            raise ValueError(f'{subject} "{name}" more than once')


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
    def diets(self) -> set[str]:
        return {diet.lower() for dish in self.dishes.values() for diet in dish.diets}

    def spell(self, text: str) -> list[Spelling]:
        return [self.speller.spell(word) for word in bare(text)]

    def in_order(self, names: Iterable[str]) -> list[Dish]:
        return [self.dishes[name] for name in sorted(names, key=self._position.__getitem__)]

    def groups_of(self, dish: Dish) -> list[Group]:
        return [self.groups[name] for name in dict.fromkeys(dish.option_groups)]

    def find_dishes(self, text: str) -> list[Dish]:
        """The dishes that the text may name: one if it is clear."""
        if text in self.dishes:
            return [self.dishes[text]]
        words = self.spell(text)
        dish, category = self.dish_names.spanning(words), self.category_names.spanning(words)
        names = self.dish_names.best(dish) if dish else []
        if category and not (dish and dish.whole):
            names += [each.name for name in category.whole for each in self.categories[name]]
        return self.in_order(set(names))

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
        return exact or self.options_for(dish, self.option_names.spanning(self.spell(text)))

    def option_label(self, dish: Dish, key: OptionId) -> str:
        """The option's name, with its group where the dish has that name twice."""
        twice = sum(OptionId(group.name, key.name) in self.options for group in self.groups_of(dish)) > 1
        return f"{key.name} ({self.groups[key.group].label})" if twice else key.name
