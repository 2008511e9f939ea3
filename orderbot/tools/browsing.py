"""Answer questions about the menu."""

from collections.abc import Sequence, Set
from itertools import product
from statistics import fmean

from orderbot.ordering import allergens
from orderbot.ordering.cart import Choice
from orderbot.ordering.choosing import NotOnMenu
from orderbot.ordering.menu import Dish, Group, Menu, OptionId
from orderbot.ordering.rules import Rules
from orderbot.ordering.words import keys, listed
from orderbot.tools.registry import Text, tool
from orderbot.tools.suitability import Need, Needs, fitting, recorded_allergens, suitability
from orderbot.tools.visit import Visit

_SHOWN = 12


@tool("anyone", read_only=True)
def get_item_info(visit: Visit, item_name: Text, check_for: Need = "") -> str:
    """Get a dish's price, ingredients, allergens and options."""
    dishes = visit.menu.find_dishes(item_name)
    if not dishes:
        return _about_options(visit, item_name) or _not_on_menu(visit, item_name)
    _discuss(visit, dishes)
    if not check_for or keys(check_for) == keys(item_name):
        return _describe(visit, dishes[0]) if len(dishes) == 1 else _price_list(visit, dishes)
    needs = Needs.of(visit.menu, check_for, visit.state.allergies)  # "safe" is safe from all of them
    verdicts = [  # first, for "is the chop suey with cashews safe?"
        f"⚠ With {food}, it would not be safe for your allergy to {allergy}."
        for food, allergy in product(allergens.named_in(check_for), visit.state.allergies)
        if allergens.majors(food) & allergens.majors(allergy) and not allergens.is_same(food, allergy)
    ]
    verdicts += [suitability(visit.menu, dish, _chosen(visit, dish), needs) for dish in dishes[:_SHOWN]]
    return "\n".join([*verdicts, _describe(visit, dishes[0])] if needs.others and not dishes[1:] else verdicts)


@tool("anyone", read_only=True, can_be_step=True)
def search_menu(visit: Visit, query: Text = "", suitable_for: Need = "") -> str:
    """List dishes or options, cheapest first. No query lists the menu's sections."""
    menu = visit.menu
    if not query and not suitable_for:
        return _overview(menu)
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


def _suitable(visit: Visit, dishes: Sequence[Dish], needs: Needs) -> str:
    """By section, the dearest first, so that a list for dinner starts with the mains and not with water."""
    sections: dict[str, list[Dish]] = {}
    for dish in fitting(visit.menu, (dish for dish in dishes if dish.available), needs) if needs.label else ():
        sections.setdefault(dish.category, []).append(dish)
    unchecked = [f"I can't check our dishes for {listed(needs.others, 'or')}."] if needs.others else []
    if not sections:
        nothing = [f"I have nothing there that is recorded as {needs.label}."] if needs.label else []
        return " ".join([*nothing, *unchecked, "Please ask the staff."])
    rows = [f"Recorded as {needs.label}, before any extras:"]
    most = _SHOWN // 2 if len(sections) > 1 else 2 * _SHOWN
    ranked = sorted(sections, key=lambda name: -fmean(dish.price for dish in sections[name]))
    for name in ranked[:_SHOWN]:
        priced = [f"{dish.name} {price_of(visit.menu, visit.rules, dish)}" for dish in sections[name][:most]]
        more = [f"{len(sections[name]) - most} more"] if sections[name][most:] else []
        rows.append(f"{name}: {listed([*priced, *more], most=most + 1)}.")
    _discuss(visit, [dish for name in ranked for dish in sections[name]])
    others = [f"There are more under {listed(ranked[_SHOWN:])}."] if ranked[_SHOWN:] else []
    return "\n".join([*rows, *others, *unchecked])


def build_indexes(menu: Menu) -> None:
    """Each is built once for a menu, which takes a second with 10,000 dishes."""
    _ = menu.speller, menu.described, menu.diets, allergens.majors_by_dish(menu)


def _chosen(visit: Visit, dish: Dish) -> list[Choice]:
    """The options of the dish as it is in the cart, or else as it comes."""
    lines = [line for line in visit.state.cart.lines if line.dish == dish.name]
    return [choice for line in lines for choice in line.choices] if lines else allergens.as_it_comes(visit.menu, dish)


def _search(menu: Menu, query: str) -> list[Dish]:
    words = menu.spell(query)
    hit, section = menu.dish_names.spanning(words), menu.category_names.spanning(words)
    names = {*hit.whole, *hit.part} if hit else set()
    if section and (section.whole or not names):
        names |= {dish.name for name in menu.category_names.best(section) for dish in menu.categories[name]}
    if not names and (described := menu.described.spanning(words)):
        names = {*described.whole, *described.part}
    return menu.in_order(names)


def _not_on_menu(visit: Visit, name: str) -> str:
    visit.misses.append(name)
    return f"{NotOnMenu(visit.menu, name)} {_overview(visit.menu)}"


def _discuss(visit: Visit, dishes: Sequence[Dish]) -> None:
    visit.state.discussed += [dish.name for dish in dishes[:_SHOWN]]


def _overview(menu: Menu) -> str:
    if not menu.dishes:
        return "The menu is empty at the moment."
    if len(menu.categories) == 1:
        return f"We have {listed(menu.dishes, most=20)}."
    return f"Our menu has {listed(menu.categories, most=20)}. Which would you like to hear about?"


def price_of(menu: Menu, rules: Rules, dish: Dish) -> str:
    """With its defaults, and from the cheapest way to make the choices that they leave open."""
    price, varies = dish.price, False
    for group in menu.groups_of(dish):
        stocked = [option for option in group.options if option.available]
        defaults = [option.price for option in stocked if option.default]
        others = sorted(option.price for option in stocked if not option.default)
        open_choices = max(group.min - len(defaults), 0)
        price += sum(defaults) + sum(others[:open_choices])
        varies |= group.min > 0 and any(others) and (open_choices > 0 or not any(defaults))
    return f"from {rules.show(price)}" if varies else rules.show(price)


def _price_list(visit: Visit, dishes: Sequence[Dish]) -> str:
    rows = []
    for dish in dishes[:_SHOWN]:
        warning = allergens.warning(visit.menu, dish, allergens.as_it_comes(visit.menu, dish), visit.state.allergies)
        row = f"{dish.name}: {price_of(visit.menu, visit.rules, dish)}{'' if dish.available else ' (sold out)'}"
        rows.append(f"{row} ⚠ {warning}" if warning else row)
    if more := len(dishes[_SHOWN:]):
        rows.append(f"…and {more} more. Give me a word or two to narrow it down.")
    return "\n".join(rows)


def _describe(visit: Visit, dish: Dish) -> str:
    sold_out = "" if dish.available else ", but it is sold out"
    rows = [f"{dish.name} is {price_of(visit.menu, visit.rules, dish)}{sold_out}. {dish.description}".strip()]
    if dish.ingredients:
        rows.append(f"Made with {listed(dish.ingredients, most=40)}.")
    choices = allergens.as_it_comes(visit.menu, dish)
    rows.append(recorded_allergens(visit.menu, dish, choices))
    if dish.diets:
        rows.append(f"Suitable for: {listed(dish.diets)}.")
    rows += [_group_row(visit.rules, group) for group in visit.menu.groups_of(dish)]
    if warning := allergens.warning(visit.menu, dish, choices, visit.state.allergies):
        rows.append(f"⚠ {warning}")
    return "\n".join(rows)


def _group_row(rules: Rules, group: Group, only: Set[OptionId] | None = None) -> str:
    offered = [
        option.name
        + (" (sold out)" if not option.available else f" (+{rules.show(option.price)})" if option.price else "")
        for option in group.options
        if only is None or OptionId(group.name, option.name) in only
    ]
    return f"{group.label}: {listed(offered, most=25)}."


def _about_options(visit: Visit, query: str) -> str:
    """A group by its name, or the options that the query names. A word that several share lists their whole group."""
    menu, words = visit.menu, visit.menu.spell(query)
    group, hit = menu.group_names.spanning(words), menu.option_names.spanning(words)
    options = {*hit.whole, *hit.part} if hit else set()
    names = {key.group for key in options} | set(menu.group_names.best(group) if group else ())
    groups = [each for name, each in menu.groups.items() if name in names]
    rows = (
        _group_row(visit.rules, each, None if group or len(each.options) <= _SHOWN else options) for each in groups[:4]
    )
    return "\n".join(dict.fromkeys(rows))
