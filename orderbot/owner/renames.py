"""Parts and prices by size refer to things by name, so they follow what is renamed, and lose what is removed."""

from collections.abc import Iterable, Mapping, Sequence

from orderbot.ordering.dishes import Dish, Group, Part
from orderbot.ordering.menu import Menu


def after_dish_edits(before: Menu, edited: Mapping[str | None, Dish]) -> list[Dish]:
    """`edited` is every dish that remains, under the name that it had. A part left with nothing is a ValueError."""
    names = {name.casefold(): [edited[name].name] if name in edited else [] for name in before.dishes}
    sources = _sections(before, edited) | names

    def followed(deal: Dish, part: Part) -> Part:
        if not (remaining := _followed(part.sources, sources)):
            raise ValueError(f"the part {part.name} of {deal.name} would have no dish left. Change that deal first")
        default = next(iter(_followed(filter(None, [part.default]), names)), None)
        upcharges = _followed_prices(part.upcharges, names)
        return part.model_copy(update={"sources": remaining, "default": default, "upcharges": upcharges})

    return [_with_parts(dish, [followed(dish, part) for part in dish.parts]) for dish in edited.values()]


def _sections(before: Menu, edited: Mapping[str | None, Dish]) -> dict[str, list[str]]:
    """What now stands for each section: itself, its new name, or else its dishes, so that no deal offers more."""
    now: dict[str, list[str]] = {}
    for dish in edited.values():
        now.setdefault(dish.category, []).append(dish.name)
    hidden = {dish.name.casefold() for dish in edited.values()}  # a part takes such a name to mean the dish
    renamed = {tuple(names): section for section, names in now.items()}
    found = {}
    for section, dishes in before.categories.items():
        remaining = [edited[dish.name] for dish in dishes if dish.name in edited]
        name = section if section in now else renamed.get(tuple(dish.name for dish in remaining))
        one_by_one = [dish.name for dish in remaining if not dish.parts]
        found[section.casefold()] = [name] if name and name.casefold() not in hidden else one_by_one
    return found


def after_group_edit(
    before: Menu, old: Group, new: Group | None, renamed: Mapping[str, str]
) -> tuple[list[Dish], list[Group]]:
    """The dishes and the groups, with `new` in the place of `old`. `renamed` has the options that changed names."""
    kept = {option.name for option in new.options} if new else set()
    gone: dict[str, list[str]] = {option.name.casefold(): [] for option in old.options if option.name not in kept}
    gone |= {name.casefold(): [new_name] for name, new_name in renamed.items()}

    def names_among(groups: Iterable[str]) -> dict[str, list[str]]:
        """Another of these groups may have an option of the same name, as two kinds of size both have Large."""
        among = set(groups)
        shared = {o.name.casefold(): [o.name] for name in among - {old.name} for o in before.groups[name].options}
        return {name: shared.get(name, []) + to for name, to in gone.items() if old.name in among or name not in shared}

    def followed_dish(dish: Dish) -> Dish:
        parts = []
        for slot, part in enumerate(dish.parts):
            groups = _groups_of(before.dishes[name] for name in before.upcharges(dish, slot))
            parts.append(part.model_copy(update={"fixed": _followed(part.fixed, names_among(groups))}))
        own = _followed(dish.option_groups, {old.name.casefold(): [new.name] if new else []})
        return _with_parts(dish, parts).model_copy(update={"option_groups": own})

    def followed_group(group: Group, known_as: str) -> Group:
        if not any(option.prices for option in group.options):
            return group
        beside = _groups_of(dish for dish in before.dishes.values() if known_as in dish.option_groups)
        names = names_among(beside or before.groups)
        options = (each.model_copy(update={"prices": _followed_prices(each.prices, names)}) for each in group.options)
        return group.model_copy(update={"options": tuple(options)})

    groups = {**before.groups, old.name: new}
    dishes = [followed_dish(dish) for dish in before.dishes.values()]
    return dishes, [followed_group(group, name) for name, group in groups.items() if group]


def _groups_of(dishes: Iterable[Dish]) -> set[str]:
    return {name for dish in dishes for name in dish.option_groups}


def _with_parts(dish: Dish, parts: Sequence[Part]) -> Dish:
    return dish.model_copy(update={"parts": tuple(parts)}) if parts else dish


def _followed(names: Iterable[str], becomes: Mapping[str, list[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(new for name in names for new in becomes.get(name.casefold(), [name])))


def _followed_prices(prices: Mapping[str, int], becomes: Mapping[str, list[str]]) -> dict[str, int]:
    return {new: price for name, price in prices.items() for new in _followed([name], becomes)}
