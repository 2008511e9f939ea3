"""The menu as a model reads it. It is the same text for every customer, whatever their language and the hour."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from orderbot.ordering.dishes import Dish, Group, Option, Part
from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.money import to_major

_LONGEST_DESCRIPTION = 300


class Listing(NamedTuple):
    text: str
    is_whole: bool


@per_menu
def listing(menu: Menu, currency: str, most: int) -> Listing:
    """The fullest that fits in so many characters: all of it, its names and prices, or its sections."""
    writer = MenuWriter(menu, currency)
    whole = [f"Menu, in {currency}"]
    brief = [f"Menu, in {currency}, without details. get_item_info has them."]
    for section, dishes in menu.categories.items():
        whole += [f"## {section}", *map(writer.dish, dishes)]
        brief.append(f"{section}: {'; '.join(map(writer.heading, dishes))}")
    if groups := writer.groups_of(menu.dishes.values()):
        whole += ["## Option groups. * marks what it has unless they say otherwise", *groups]
    for rows in (whole, brief):
        if len(text := "\n".join(rows)) <= most:
            return Listing(text, rows is whole)
    sections = joined_within(menu.categories, most)
    return Listing(f"The menu, in {currency}, is too long to show. search_menu finds any dish in: {sections}", False)


def joined_within(parts: Iterable[str], most: int, between: str = "; ") -> str:
    text = between.join(parts)
    return text if len(text) <= most else f"{text[:most].rpartition(between)[0]}{between}…"


class MenuWriter(NamedTuple):
    menu: Menu
    currency: str

    def heading(self, dish: Dish) -> str:
        number = f"No. {dish.code} " if dish.code else ""
        return f"{number}{dish.name} = {self._money(dish.price)}{'' if dish.available else ' SOLD OUT'}"

    def dish(self, dish: Dish) -> str:
        facts = {
            "also called": dish.aliases,
            "pieces": dish.pieces,
            "serves": dish.serves,
            "tags": dish.tags,
            "made with": dish.ingredients,
            "allergens": ("none",) if dish.allergens == () and not dish.parts else dish.allergens,
            "diets": dish.diets,
            "only for": dish.fulfilment,
            "only on": _hours(dish.hours),
            "options": dish.option_groups,
            "parts": "; ".join(map(self._part, dish.parts)),
        }
        return " | ".join(filter(None, [self.heading(dish), dish.description[:_LONGEST_DESCRIPTION], *_stated(facts)]))

    def groups_of(self, dishes: Iterable[Dish]) -> list[str]:
        names = dict.fromkeys(name for dish in dishes for name in dish.option_groups)
        return [self._group(self.menu.groups[name]) for name in names]

    def _group(self, group: Group) -> str:
        terms = {
            f"choose {group.min}": group.min and group.min == group.max,
            f"at least {group.min}": group.min and group.min != group.max,
            "optional": not group.min,
            f"up to {group.max}": group.max and group.min != group.max,
            f"{group.free} free": group.free,
            "can go on a half": group.halves,
            "can repeat": group.repeats,
        }
        held = ", ".join(term for term, holds in terms.items() if holds)
        return f"{group.name} ({held}): {', '.join(map(self._option, group.options))}"

    def _option(self, option: Option) -> str:
        prices = "/".join(f"{self._money(price)} on {size}" for size, price in option.prices.items())
        price = prices or (option.price and self._money(option.price))
        words = [option.name + "*" * option.default, price and f"+{price}", not option.available and "SOLD OUT"]
        return " ".join(str(word) for word in words if word)

    def _part(self, part: Part) -> str:
        extras = [f"{name} +{self._money(price)}" for name, price in part.upcharges.items()]
        terms = _stated({"default": part.default, "with": part.fixed, "free options": part.free, "extra": extras})
        return f"{part.count} x {part.name} from {' / '.join(part.sources)}" + "".join(f" ({term})" for term in terms)

    def _money(self, amount: int) -> str:
        return str(to_major(amount, self.currency))


def _stated(facts: Mapping[str, object]) -> list[str]:
    return [
        f"{name}: {', '.join(value) if isinstance(value, list | tuple) else value}"
        for name, value in facts.items()
        if value
    ]


def _hours(week: Mapping[str, Sequence[str]]) -> list[str]:
    days: dict[str, list[str]] = {}
    for day, shifts in week.items():
        days.setdefault(" ".join(shifts), []).append(day)
    return [f"{'/'.join(names)} {shifts}" for shifts, names in days.items() if shifts]
