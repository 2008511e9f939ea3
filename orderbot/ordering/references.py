"""Parts and prices by size name other things on the menu. A name that leads nowhere is a ValueError."""

from collections.abc import Mapping, Sequence

from orderbot.ordering.dishes import Dish, Group, Option, OptionId, Part

_MOST_IN_A_DEAL = 40  # dishes
_MOST_DEAL_CHOICES = 500_000  # over all parts, as a few words can name every dish many times

Sections = Mapping[str, list[Dish]]


def check_prices(options: Mapping[OptionId, Option]) -> None:
    """A misspelt size would quietly fall back to the option's plain price."""
    names = {key.name.casefold() for key in options}
    for key, option in options.items():
        if unknown := [name for name in option.prices if name.casefold() not in names]:
            raise ValueError(f'{key.name} has a price for "{unknown[0]}", which is no option of the menu')


def read_parts(
    dishes: Sequence[Dish], sections: Sections, groups: Mapping[str, Group]
) -> dict[str, list[dict[str, int]]]:
    """For each deal and each of its parts, the dishes that can fill it, with their upcharges."""
    named: dict[str, list[Dish]] = {}
    for section in sections.values():
        named.setdefault(section[0].category.casefold(), []).extend(section)
    named |= {dish.name.casefold(): [dish] for dish in dishes}
    deals: dict[str, list[dict[str, int]]] = {}
    choices = 0
    for deal in (dish for dish in dishes if dish.parts):
        if sum(part.count for part in deal.parts) > _MOST_IN_A_DEAL:
            raise ValueError(f"{deal.name} has more than {_MOST_IN_A_DEAL} dishes in it")
        deals[deal.name] = [_read_part(f"{part.name} of {deal.name}", part, named, groups) for part in deal.parts]
        if (choices := choices + sum(map(len, deals[deal.name]))) > _MOST_DEAL_CHOICES:
            raise ValueError(f"the parts of all deals offer more than {_MOST_DEAL_CHOICES:,} choices")
    return deals


def _read_part(label: str, part: Part, named: Sections, groups: Mapping[str, Group]) -> dict[str, int]:
    dishes: dict[str, Dish] = {}
    for source in dict.fromkeys(part.sources):
        if source.casefold() not in named:
            raise ValueError(f'the part {label} is from "{source}", which is no dish or section of the menu')
        if not (plain := [dish for dish in named[source.casefold()] if not dish.parts]):
            raise ValueError(f'the part {label} is from "{source}", but a deal cannot hold another deal')
        dishes |= {dish.name.casefold(): dish for dish in plain}
    if strays := [name for name in (part.default, *part.upcharges) if name and name.casefold() not in dishes]:
        raise ValueError(f'the part {label} names "{strays[0]}", which is not among its dishes')
    used = {name for dish in dishes.values() for name in dish.option_groups} if part.fixed else set()
    offered = {option.name.casefold() for name in used for option in groups[name].options}
    if lacking := [name for name in part.fixed if name.casefold() not in offered]:
        raise ValueError(f'the part {label} comes with "{lacking[0]}", which none of its dishes has as an option')
    upcharges = {name.casefold(): price for name, price in part.upcharges.items()}
    return {dish.name: upcharges.get(key, 0) for key, dish in dishes.items()}
