"""What one of a line costs. Every price that a customer sees or pays is worked out here."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from orderbot.ordering.cart import Amount, Choice, Line
from orderbot.ordering.dishes import Dish, Group, Option, OptionId, Part
from orderbot.ordering.menu import Menu, per_menu

_PORTIONS: dict[Amount, int] = {"regular": 1, "light": 1, "extra": 2, "none": 0}


class Quote(NamedTuple):
    amount: int
    is_from: bool  # a choice that must be made can cost more


def unit_price(menu: Menu, line: Line) -> int:
    dish = menu.dishes[line.dish]
    parts = sum(part.quantity * surcharge(menu, dish, part) for part in line.parts)
    return dish.price + _options_price(menu, dish, line.taken) + parts


def surcharge(menu: Menu, deal: Dish, part: Line) -> int:
    """What one of a part adds to its deal's price."""
    options = _options_price(menu, menu.dishes[part.dish], part.taken, deal.parts[part.slot])
    return menu.upcharges(deal, part.slot)[part.dish] + options


def option_price(option: Option, beside: Sequence[str]) -> int:
    """Of one whole portion, on a dish that has these options too."""
    names = {name.casefold() for name in beside}
    return next((price for name, price in option.prices.items() if name.casefold() in names), option.price)


def _options_price(menu: Menu, dish: Dish, taken: Sequence[Choice], part: Part | None = None) -> int:
    """Each portion is charged by itself. What is free goes to the cheapest of those that cost anything."""
    fixed = menu.fixed_options(dish, part)
    portions: dict[str, list[int]] = {}
    for choice in taken:
        whole = option_price(menu.options[choice.key], [other.name for other in taken if other.key != choice.key])
        price = (whole + 1) // 2 if choice.side else whole
        count = choice.count * _PORTIONS[choice.amount] - (choice.key in fixed)
        portions.setdefault(choice.group, []).extend([price] * count if price else [])
    charged = [price for group, prices in portions.items() for price in sorted(prices)[menu.groups[group].free :]]
    return sum(sorted(charged)[part.free if part else 0 :])


@per_menu
def quote(menu: Menu, dish: Dish) -> Quote:
    """With its defaults, and from the cheapest way to make the choices that they leave open."""
    return quote_with(menu, dish, ())


def quote_with(menu: Menu, dish: Dish, chosen: Sequence[Choice]) -> Quote:
    quotes = [_options_quote(menu, dish, chosen=chosen)]
    for slot, part in enumerate(dish.parts):
        least, is_from = _part_quote(menu, dish, slot)
        quotes.append(Quote(least * part.count, is_from))
    return Quote(dish.price + sum(each.amount for each in quotes), any(each.is_from for each in quotes))


def _part_quote(menu: Menu, deal: Dish, slot: int) -> Quote:
    upcharges, default = menu.upcharges(deal, slot), menu.default_for(deal, slot)
    dishes = [menu.dishes[name] for name in upcharges]
    dishes = [default] if default and default.available else [dish for dish in dishes if dish.available] or dishes
    alike = {dish.option_groups: dish for dish in dishes}
    options = {groups: _options_quote(menu, dish, deal.parts[slot]) for groups, dish in alike.items()}
    amounts = {upcharges[dish.name] + options[dish.option_groups].amount for dish in dishes}
    return Quote(min(amounts), len(amounts) > 1 or any(each.is_from for each in options.values()))


def _options_quote(menu: Menu, dish: Dish, part: Part | None = None, chosen: Sequence[Choice] = ()) -> Quote:
    fixed, choices, is_from = [*menu.fixed_options(dish, part), *(each.key for each in chosen)], list[Choice](), False
    for group in sorted(menu.groups_of(dish), key=lambda group: group.is_priced_by_others):
        beside = [choice.name for choice in choices]  # so sizes come before what they price
        prices = {option.name: option_price(option, beside) for option in group.options if option.available}
        given = _given(group, fixed)
        others = sorted(prices.keys() - given, key=lambda name: (prices[name], name))
        needed = max(group.min - len(given), 0)
        cheapest = islice(cycle(sorted(prices, key=prices.__getitem__)) if group.repeats else others, needed)
        own = [each for each in chosen if each.group == group.name]
        rest = (name for name in (*given, *cheapest) if all(each.name != name for each in own))
        choices += [*own, *(Choice(group=group.name, name=name) for name in rest)]
        is_open = group.min > group.free and not any(key.group == group.name for key in fixed)
        is_from |= is_open and any(map(prices.get, others)) and (needed > 0 or not any(map(prices.get, given)))
    return Quote(_options_price(menu, dish, choices, part), is_from)


def _given(group: Group, fixed: Sequence[OptionId]) -> list[str]:
    defaults = [option.name for option in group.options if option.default and option.available]
    return list(dict.fromkeys([*(key.name for key in fixed if key.group == group.name), *defaults]))[: group.max]
