"""Lay a file's menu over the restaurant's own. What the owner entered stays, if the file has no column for it."""

from collections.abc import Iterator
from typing import TypeVar

from pydantic import ValidationError

from orderbot.menu_files.incoming import SIZES_OF, Incoming
from orderbot.ordering.dishes import Dish, Group, Option, OptionId, is_size
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Refusal, explain

Entered = TypeVar("Entered", Dish, Group, Option)


def merged(old: Menu, incoming: Incoming) -> Menu:
    dishes, groups = [*_dishes(old, incoming), *unlisted_deals(old, incoming)], list(_groups(old, incoming))
    wanted = {name for dish in dishes for name in dish.option_groups} - {group.name for group in groups}
    try:
        return Menu(dishes, [*groups, *(group for name, group in old.groups.items() if name in wanted)])
    except ValueError as error:
        keeps_names = old.deals or any(option.prices for option in old.options.values())
        advice = " Deals and prices by size are kept from your menu: put that in the file, or change them first."
        raise Refusal(f"The file cannot be imported: {error}.{advice if keeps_names else ''}") from None


def unlisted_deals(old: Menu, incoming: Incoming) -> list[Dish]:
    """A spreadsheet has no way to hold a deal's parts, so it could never bring back a deal that it removed."""
    names = {dish.name.casefold() for dish in incoming.dishes}
    return [] if incoming.can_hold_deals else [deal for deal in old.deals if deal.name.casefold() not in names]


def _keeping(new: Entered, old: Entered | None, in_file: set[str]) -> Entered:
    if old is None:
        return new
    return new.model_copy(update={name: value for name, value in old if name not in in_file})


def _dishes(old: Menu, incoming: Incoming) -> Iterator[Dish]:
    in_file = {name for dish in incoming.dishes for name in dish.model_fields_set}
    for dish in incoming.dishes:
        earlier = old.folded_names.get(dish.name.casefold())
        dish = _keeping(dish, earlier, in_file | {"option_groups"})
        if earlier and not incoming.assigns_groups:
            kept = [name for name in earlier.option_groups if not _is_replaced(name, dish, incoming)]
            dish = dish.model_copy(update={"option_groups": tuple(dict.fromkeys([*dish.option_groups, *kept]))})
        yield dish


def _is_replaced(group: str, dish: Dish, incoming: Incoming) -> bool:
    """A dish with two groups of sizes would be charged for both."""
    return incoming.has_sizes and (group.startswith(SIZES_OF) or bool(dish.option_groups and is_size(group)))


def _groups(old: Menu, incoming: Incoming) -> Iterator[Group]:
    of_groups = {name for group in incoming.groups for name in group.model_fields_set} | {"min", "max"}
    of_options = {name for group in incoming.groups for option in group.options for name in option.model_fields_set}
    for group in incoming.groups:
        options = [
            _keeping(option, old.options.get(OptionId(group.name, option.name)), of_options | {"price"})
            for option in group.options
        ]
        try:
            yield Group(**{**dict(_keeping(group, old.groups.get(group.name), of_groups)), "options": options})
        except ValidationError as error:
            raise Refusal(f"The file cannot be imported: {explain(error)}.") from None
