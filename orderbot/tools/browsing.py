"""Answer questions about the menu."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean
from typing import Annotated, Literal

from orderbot.ordering import allergens
from orderbot.ordering.cart import Choice, Line
from orderbot.ordering.dishes import Dish
from orderbot.ordering.editing.lines import not_on_menu
from orderbot.ordering.editing.selection import read_wishes
from orderbot.ordering.items import described
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import More, Outcome, Said, Sentences
from orderbot.ordering.words import keys
from orderbot.tools.descriptions import About, OnSale, Priced, describe, group_offered, on_sale, price_of, warning_for
from orderbot.tools.registry import Outcomes, Text, tool
from orderbot.tools.signals import Missed
from orderbot.tools.suitability import Need, Needs, fitting, suitability
from orderbot.tools.visit import Visit

_SHOWN = 12


class EmptyMenu(Outcome):
    pass


class AllDishes(Outcome):
    dishes: Sequence[str]


class AllSections(Outcome):
    sections: Sequence[str]

    @property
    def answers(self) -> Sequence[Said]:
        return self.sections


class Listed(Outcome):
    variant: OnSale
    name: str
    price: Outcome
    warning: Outcome | None


class AndMore(Outcome):
    count: int


class UnsafeWith(Outcome):
    food: str
    allergy: str


class RecordedAs(Outcome):
    variant: Literal["some", "none"]
    needs: Sequence[Said]


class CannotCheck(Outcome):
    foods: Sequence[str]


class AskTheStaff(Outcome):
    pass


class SuitableIn(Outcome):
    section: str
    dishes: Sequence[Outcome]


class MoreUnder(Outcome):
    sections: Sequence[str]


@tool("anyone", read_only=True)
def get_item_info(
    visit: Visit,
    item_name: Annotated[Text, described("The dish", '"Beef Curry"')],
    check_for: Need = "",
    about: Annotated[About, described("What was asked", '"price"')] = "all",
) -> Outcomes:
    """Answer a question about one dish: its price, ingredients, allergens or options. Orders nothing."""
    dishes, options, is_sure = match_dish(visit.menu, item_name)
    if (not dishes or (options and not is_sure)) and (offered := _about_options(visit, item_name)):
        return offered
    if not dishes:
        return _not_on_menu(visit, item_name)
    _discuss(visit, dishes)
    visit.state.discussed_options = options
    description = describe(visit, dishes[0], about, _named(visit.menu, dishes[0], options))
    if not check_for or keys(check_for) == keys(item_name):
        return _price_list(visit, dishes) if dishes[1:] else description
    needs = Needs.of(visit.menu, check_for, visit.state.allergies)  # "safe" is safe from all of them
    verdicts: list[Outcome] = [  # first, for "is the chop suey with cashews safe?"
        UnsafeWith(food, allergy)
        for food, allergy in product(allergens.named_in(check_for), visit.state.allergies)
        if allergens.majors(food) & allergens.majors(allergy) and not allergens.is_same(food, allergy)
    ]
    verdicts += [suitability(visit.menu, _as_meant(visit, dish, options), needs) for dish in dishes[:_SHOWN]]
    return [*verdicts, *description] if (needs.others or about in ("price", "options")) and not dishes[1:] else verdicts


@tool("anyone", read_only=True)
def search_menu(
    visit: Visit,
    query: Annotated[Text, described("A section, a tag or part of a name", '"soup"')] = "",
    suitable_for: Need = "",
) -> Outcomes:
    """List dishes or options with their prices, cheapest first. No query lists the menu's sections."""
    menu = visit.menu
    if not query and not suitable_for:
        return [_overview(menu)]
    if not menu.find_dishes(query) and query and (options := _about_options(visit, query)):
        return options
    dishes = _search(menu, query) if query else list(menu.dishes.values())
    if not dishes:
        return _not_on_menu(visit, query)
    if suitable_for:
        return _suitable(visit, dishes, Needs.of(menu, suitable_for, visit.state.allergies))
    dishes.sort(key=lambda dish: dish.price)
    _discuss(visit, dishes)
    return _price_list(visit, dishes)


def _suitable(visit: Visit, dishes: Sequence[Dish], needs: Needs) -> Outcomes:
    """By section, the dearest first, so that a list for dinner starts with the mains, not water or deals."""
    sections: dict[str, list[Dish]] = {}
    for dish in fitting(visit.menu, (dish for dish in dishes if dish.available), needs) if needs.checkable else ():
        sections.setdefault(dish.category, []).append(dish)
    unchecked = [CannotCheck(needs.others)] if needs.others else []
    if not sections:
        yield Sentences([RecordedAs("none", needs.checkable) if needs.checkable else None, *unchecked, AskTheStaff()])
        return
    yield RecordedAs("some", needs.checkable)
    ranked = sorted(sections, key=lambda name: -fmean(0 if dish.parts else dish.price for dish in sections[name]))
    most = _SHOWN // 2 if ranked[1:] else 2 * _SHOWN
    for name in ranked[:_SHOWN]:
        priced = [Priced(dish.name, price_of(visit.menu, visit.rules, dish)) for dish in sections[name][:most]]
        yield SuitableIn(name, [*priced, *([More(more)] if (more := len(sections[name][most:])) else [])])
    _discuss(visit, [dish for name in ranked for dish in sections[name]])
    yield from [MoreUnder(ranked[_SHOWN:])] if ranked[_SHOWN:] else ()
    yield from unchecked


def build_indexes(menu: Menu) -> None:
    """Each is built once for a menu, which takes a second with 10,000 dishes."""
    _ = menu.vocabulary, menu.dishes_by_code, menu.folded_names
    _ = menu.speller, menu.described, menu.diets, menu.tagged, allergens.majors_by_dish(menu)


def _as_meant(visit: Visit, dish: Dish, options: Sequence[str]) -> Line:
    """With all that it has in the cart, or else as it comes. Options that were named with it count too."""
    in_cart = [each for line in visit.state.cart.lines for each in line.walk() if each.dish == dish.name]
    lines = in_cart or [allergens.as_it_comes(visit.menu, dish)]
    wishes = (wish for wish in read_wishes(visit.menu, [dish], [*options]) if wish.amount != "none")
    named = (Choice(group=key.group, name=key.name) for wish in wishes for key in wish.options)
    choices = (*(choice for line in lines for choice in line.choices), *named)
    return Line(dish=dish.name, quantity=1, choices=choices, parts=tuple(part for line in lines for part in line.parts))


def _named(menu: Menu, dish: Dish, options: Sequence[str]) -> list[Choice]:
    """Those that can mean only one of its options."""
    wishes = (wish for wish in read_wishes(menu, [dish], [*options]) if len(wish.options) == 1)
    return [
        Choice(group=key.group, name=key.name, amount=wish.amount, side=wish.side, count=wish.count or 1)
        for wish in wishes
        for key in wish.options
    ]


def _search(menu: Menu, query: str) -> list[Dish]:
    words = menu.spell(query)
    hit, section = menu.dish_names.spanning(words), menu.category_names.spanning(words)
    names = {*hit.whole, *hit.part} if hit else set()
    if section and (section.whole or not names):
        names |= {dish.name for name in menu.category_names.best(section) for dish in menu.categories[name]}
    names |= menu.tagged.get(keys(query), set())
    if not names and (made_with := menu.described.spanning(words)):
        names = {*made_with.whole, *made_with.part}
    return menu.in_order(names) or match_dish(menu, query).dishes


def _not_on_menu(visit: Visit, name: str) -> list[Outcome]:
    return [Missed(name), Sentences([not_on_menu(visit.menu, name), _overview(visit.menu)])]


def _discuss(visit: Visit, dishes: Sequence[Dish]) -> None:
    visit.state.discussed += [dish.name for dish in dishes[:_SHOWN]]


def _overview(menu: Menu) -> Outcome:
    if not menu.dishes:
        return EmptyMenu()
    return AllDishes(list(menu.dishes)) if len(menu.categories) == 1 else AllSections(list(menu.categories))


def _price_list(visit: Visit, dishes: Sequence[Dish]) -> Outcomes:
    for dish in dishes[:_SHOWN]:
        yield Listed(on_sale(visit, dish), dish.name, price_of(visit.menu, visit.rules, dish), warning_for(visit, dish))
    if more := len(dishes[_SHOWN:]):
        yield AndMore(more)


def _about_options(visit: Visit, query: str) -> list[Outcome]:
    """A group by its name, or the options that the query names. A word that several share lists their whole group."""
    menu, words = visit.menu, visit.menu.spell(query)
    group, hit = menu.group_names.spanning(words), menu.option_names.spanning(words)
    options = {*hit.whole, *hit.part} if hit else set()
    names = {key.group for key in options} | set(menu.group_names.best(group) if group else ())
    groups = [each for name, each in menu.groups.items() if name in names][:4]
    rows = [
        group_offered(visit.rules, each, None if group or len(each.options) <= _SHOWN else options) for each in groups
    ]
    return [row for at, row in enumerate(rows) if row not in rows[:at]]
