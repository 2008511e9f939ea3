"""Answer questions about the menu."""

from collections.abc import Sequence, Set
from typing import Annotated

from pydantic import Field

from orderbot.ordering import allergens
from orderbot.ordering.cart import Choice
from orderbot.ordering.choosing import NotOnMenu
from orderbot.ordering.menu import Dish, Group, Menu, OptionId, is_size
from orderbot.ordering.rules import Rules
from orderbot.ordering.words import keys, listed
from orderbot.tools.registry import Text, tool
from orderbot.tools.visit import Visit

DIETS = {"vegan": (), "vegetarian": ("vegan",), "pescatarian": ("vegetarian", "vegan"), "halal": (), "kosher": ()}
Need = Annotated[str, Field(max_length=200, description="An allergen, ingredient or diet")]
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
    verdicts = [suitability(visit.menu, dish, _chosen(visit, dish), check_for) for dish in dishes[:_SHOWN]]
    is_recorded_kind = (
        keys(check_for) == ("allergen",) or allergens.majors(_without_free(check_for)) or _diet(visit.menu, check_for)
    )
    return "\n".join(verdicts if is_recorded_kind or dishes[1:] else [*verdicts, _describe(visit, dishes[0])])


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
    dishes.sort(key=lambda dish: dish.price)
    if not suitable_for:
        _discuss(visit, dishes)
        return _price_list(visit, dishes)
    is_diet = _diet(menu, suitable_for)
    label = suitable_for if is_diet else f"free of {_without_free(suitable_for)}"
    fitting = [
        d
        for d in dishes
        if (
            _fits(d, is_diet)
            if is_diet
            else allergens.check(menu, d, allergens.as_it_comes(menu, d), _without_free(suitable_for)).clear
        )
    ]
    if not fitting:
        return f"I have nothing there that is recorded as {label}. Please ask the staff."
    _discuss(visit, fitting)
    return f"Recorded as {label}, before any extras:\n{_price_list(visit, fitting)}"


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


def recorded_allergens(menu: Menu, dish: Dish, choices: Sequence[Choice]) -> str:
    own = "not recorded, so please ask the staff" if dish.allergens is None else listed(dish.allergens, most=40)
    options = (menu.options[choice.key] for choice in choices if choice.amount != "none")
    added = (f"{option.name} has {listed(option.allergens, most=40)}." for option in options if option.allergens)
    return " ".join([f"Allergens: {own or 'none'}.", *dict.fromkeys(added)])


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


def _without_free(need: str) -> str:
    return need.lower().removesuffix("free").removeprefix("no ").strip(" -") or need


def _diet(menu: Menu, need: str) -> str | None:
    wanted = keys(need)
    known = {*DIETS, *(diet for dish in menu.dishes.values() for diet in dish.diets)}
    return (
        None if allergens.majors(_without_free(need)) else next((d.lower() for d in known if keys(d) == wanted), None)
    )


def _fits(dish: Dish, diet: str) -> bool:
    return any(marked.lower() in (diet, *DIETS.get(diet, ())) for marked in dish.diets)


def suitability(menu: Menu, dish: Dish, choices: Sequence[Choice], need: str) -> str:
    """Whether a dish suits a diet, or holds an allergen or ingredient, as far as the owner's records say."""
    if keys(need) == ("allergen",):
        return f"{dish.name}. {recorded_allergens(menu, dish, choices)}"
    if diet := _diet(menu, need):
        if not _fits(dish, diet):
            return f"{dish.name} is not marked as {diet}. Please ask the staff."
        added = [choice.name for choice in choices if choice.amount != "none" and not is_size(choice.group)]
        return f"{dish.name} is {diet}{', without extras' if dish.option_groups else ''}." + (
            f" For {listed(added)}, please ask the staff." if added else ""
        )
    need = _without_free(need)
    contains, unknown = allergens.check(menu, dish, choices, need)
    if contains:
        return f"{dish.name} contains {listed(contains)}."
    if unknown:
        return f"{dish.name}: I have no record of whether there is {need} in {listed(unknown)}. Please ask the staff."
    extras = (Choice(group=group.name, name=option.name) for group in menu.groups_of(dish) for option in group.options)
    risky = [extra.name for extra in extras if allergens.check(menu, dish, [extra], need).contains]
    caution = f" Avoid adding {listed(risky, 'or')}." if risky else ""
    return (
        f"{dish.name} has no {need} by our records{', without extras' if risky else ''}. "
        f"{recorded_allergens(menu, dish, choices)}{caution}"
    )
