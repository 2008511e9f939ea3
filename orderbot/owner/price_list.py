"""What customers would pay for a dish, as tables for the owner to check. Every figure comes from `pricing`."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from orderbot.ordering import pricing
from orderbot.ordering.cart import Choice, Line
from orderbot.ordering.dishes import Dish, Group, is_size
from orderbot.ordering.menu import Menu
from orderbot.ordering.rules import Rules
from orderbot.ordering.words import listed

Table = list[list[str]]  # its first row is the header
_MOST_ROWS, _MOST_SIZES = 100, 12


def option_table(menu: Menu, dish: Dish, groups: Sequence[Group], rules: Rules) -> Table:
    """The whole price of the dish in each size, as it comes and with the options of these groups."""
    sizes = _sizes_of(menu, dish)
    columns = [_choices(sizes, [option.name]) for option in sizes.options[:_MOST_SIZES]] if sizes else [[]]
    examples = (example for group in groups if group is not sizes for example in _examples(group))

    def price(picked: Sequence[Choice]) -> str:
        return rules.show(pricing.unit_price(menu, _line(menu, dish, picked)))

    rows = [
        [label, *(price([*size, *picked]) for size in columns)]
        for label, picked in [("As it comes", []), *islice(examples, _MOST_ROWS)]
    ]
    return [["", *(size[0].name if size else "Price" for size in columns)], *rows] if sizes or rows[1:] else []


def part_table(menu: Menu, deal: Dish, rules: Rules) -> Table:
    """What each dish that can fill a part adds to the deal's price."""
    rows = []
    for slot, part in enumerate(deal.parts):
        adding: dict[int, list[str]] = {}
        for dish in map(menu.dishes.__getitem__, menu.upcharges(deal, slot)):
            fixed = [Choice(group=key.group, name=key.name) for key in menu.fixed_options(dish, part)]
            line = _line(menu, dish, fixed).model_copy(update={"slot": slot})
            adding.setdefault(pricing.surcharge(menu, deal, line), []).append(dish.name)
        for amount, names in sorted(adding.items()):
            price = f"+{rules.show(amount)}" if amount else "included"
            rows.append([f"{part.count} × {part.name}", listed(names, "or", most=4), price])
    return [["Part", "Dish", "Each"], *rows[:_MOST_ROWS]] if rows else []


def _sizes_of(menu: Menu, dish: Dish) -> Group | None:
    """The group that other options are priced by, or else a size, or else another choice of exactly one."""
    groups = [group for group in menu.groups_of(dish) if group.options]
    named = {name.casefold() for group in groups for option in group.options for name in option.prices}
    pricing_others = [group for group in groups if any(option.name.casefold() in named for option in group.options)]
    required = [g for g in groups if g.min == g.max == 1 and any(option.price for option in g.options)]
    return next(iter([*pricing_others, *(group for group in groups if is_size(group.name)), *required]), None)


def _choices(group: Group, names: Sequence[str]) -> list[Choice]:
    return [Choice(group=group.name, name=name) for name in names]


def _examples(group: Group) -> Iterator[tuple[str, list[Choice]]]:
    """Each option that costs anything, whole and on a half, and then one more than the group gives free."""
    names = [option.name for option in group.options if option.price or option.prices]
    for name in names:
        yield f"With {name}", _choices(group, [name])
        if group.halves:
            yield f"With {name} on half", [Choice(group=group.name, name=name, side="left")]
    several = list(islice(cycle(names) if group.repeats else names, group.free + 1))[: group.max]
    if len(several) > group.free > 0:
        yield f"With {listed(several, most=4)}", _choices(group, several)


def _line(menu: Menu, dish: Dish, picked: Sequence[Choice]) -> Line:
    """With the dish's defaults too, and the cheapest of what must still be chosen."""
    choices = list(picked)
    for group in menu.groups_of(dish):
        own, beside = [each.name for each in picked if each.group == group.name], [each.name for each in choices]
        others = [option for option in group.options if option.available and option.name not in own]
        others.sort(key=lambda option: (not option.default, pricing.option_price(option, beside)))
        wanted = max(group.min - len(own), sum(option.default for option in others))
        room = wanted if group.max is None else max(group.max - len(own), 0)
        names = [option.name for option in others]
        choices += _choices(group, list(islice(cycle(names) if group.repeats else names, min(wanted, room))))
    return Line(dish=dish.name, quantity=1, choices=tuple(choices))
