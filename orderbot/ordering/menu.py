"""A whole menu, and looking things up in it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeVar, cast

from orderbot.ordering.dishes import Dish, Group, OptionId, Part, require_distinct
from orderbot.ordering.matching import codes
from orderbot.ordering.matching.lookup import Entry, Fit, Lookup, best, dish_entries, senses
from orderbot.ordering.matching.runs import Names
from orderbot.ordering.matching.spelling import Speller, Spelling
from orderbot.ordering.matching.terms import Term, differ_by_a_unit, terms
from orderbot.ordering.matching.vocabulary import Vocabulary
from orderbot.ordering.references import check_prices, read_parts
from orderbot.ordering.words import bare, keys

MOST_DISHES = 10_000

LookUp = TypeVar("LookUp", bound=Callable[..., object])


@lru_cache(maxsize=1)
def _dish_lookup(dishes: tuple[tuple[str, tuple[str, ...], str, int | None], ...]) -> Lookup:
    """It takes long to build, and most edits, such as a dish selling out, change no name."""
    return Lookup(entry for dish in dishes for entry in dish_entries(*dish))


class Menu:
    def __init__(self, dishes: Iterable[Dish] = (), groups: Iterable[Group] = ()) -> None:
        dishes, groups = list(dishes), list(groups)
        if len(dishes) > MOST_DISHES:
            raise ValueError(f"a menu holds at most {MOST_DISHES:,} dishes")
        require_distinct(dishes, "the menu has the dish")
        require_distinct(groups, "the menu has the option group")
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
        check_prices(self.options)
        self._upcharges = read_parts(dishes, self.categories, self.groups)

    @property
    def deals(self) -> list[Dish]:
        return [self.dishes[name] for name in self._upcharges]

    def upcharges(self, deal: Dish, slot: int) -> dict[str, int]:
        """By name, every dish that can fill the part at that position."""
        return self._upcharges[deal.name][slot]

    def offered_in(self, deal: Dish) -> dict[str, Dish]:
        """By name, every dish that can fill any of its parts."""
        return {name: self.dishes[name] for part in self._upcharges.get(deal.name, ()) for name in part}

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
        pairs = self.option_words.union(self.dish_lookup.holders)
        return Vocabulary(words, pairs, lambda said: any(lookup.in_one_name(said) for lookup in lookups))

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
