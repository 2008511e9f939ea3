"""All that the menu says of one dish."""

from collections.abc import Iterator, Sequence, Set
from typing import Literal

from orderbot.ordering import allergens
from orderbot.ordering.cart import Line
from orderbot.ordering.dishes import Dish, Group, Option, OptionId
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Outcome, Price, Said, Sentences
from orderbot.ordering.pricing import quote
from orderbot.ordering.problems import NotAtThisTime
from orderbot.ordering.rules import Rules, Way
from orderbot.ordering.schedule import times_of
from orderbot.tools.records import recorded_allergens
from orderbot.tools.visit import Visit

OnSale = Literal["on_sale", "sold_out", "not_now"]


class From(Outcome):
    price: Price


class Costs(Outcome):
    variant: OnSale
    name: str
    price: Outcome
    description: str


class Fact(Outcome):
    variant: str
    value: object


class Warned(Outcome):
    warnings: Sequence[Outcome]


class Offered(Outcome):
    label: str
    options: Sequence[Said]
    terms: Sequence[Outcome]


class PartOffered(Outcome):
    label: str
    count: int
    dishes: Sequence[Said]
    terms: Sequence[Outcome]


class Extra(Outcome):
    name: str
    price: Price


class ForSize(Outcome):
    size: str
    price: Price


class ExtraBySize(Outcome):
    name: str
    prices: Sequence[ForSize]


class OutOfStock(Outcome):
    name: str


def price_of(menu: Menu, rules: Rules, dish: Dish) -> Outcome:
    amount, is_from = quote(menu, dish)
    return From(rules.price(amount)) if is_from else rules.price(amount)


def on_sale(visit: Visit, dish: Dish) -> OnSale:
    obstacle = visit.stock.why_not(dish)
    return "not_now" if isinstance(obstacle, NotAtThisTime) else "sold_out" if obstacle else "on_sale"


def warning_for(visit: Visit, dish: Dish) -> Warned | None:
    return warning_on(visit, allergens.as_it_comes(visit.menu, dish)) if visit.state.allergies else None


def warning_on(visit: Visit, line: Line) -> Warned | None:
    warnings = list(allergens.warnings(visit.menu, line, visit.state.allergies))
    return Warned(warnings) if warnings else None


def _facts(**values: object) -> list[Outcome]:
    return [Fact(name, value) for name, value in values.items() if value]


def facts_of(dish: Dish) -> Sentences:
    times, ways = times_of(dish.hours), [Way(way) for way in dish.fulfilment]
    return Sentences(_facts(pieces=dish.pieces, serves=dish.serves, tags=dish.tags, times=times, ways=ways))


def describe(visit: Visit, dish: Dish) -> Iterator[Outcome]:
    menu, rules = visit.menu, visit.rules
    yield Costs(on_sale(visit, dish), dish.name, price_of(menu, rules, dish), dish.description)
    yield Sentences([*_facts(code=dish.code), facts_of(dish)])
    yield from _facts(ingredients=dish.ingredients)
    yield from (_part_offered(visit, dish, slot) for slot in range(len(dish.parts)))
    yield recorded_allergens(menu, allergens.as_it_comes(menu, dish))
    yield from _facts(diets=dish.diets)
    yield from (group_offered(rules, group) for group in menu.groups_of(dish))
    yield from filter(None, [warning_for(visit, dish)])


def group_offered(rules: Rules, group: Group, only: Set[OptionId] | None = None) -> Offered:
    options = [each for each in group.options if only is None or OptionId(group.name, each.name) in only]
    return Offered(group.label, [_option_offered(rules, option) for option in options], terms_of(group))


def terms_of(group: Group) -> list[Outcome]:
    return _facts(free=group.free, halves=group.halves, repeats=group.repeats)


def _option_offered(rules: Rules, option: Option) -> Said:
    if not option.available:
        return OutOfStock(option.name)
    if option.prices:
        return ExtraBySize(option.name, [ForSize(size, rules.price(price)) for size, price in option.prices.items()])
    return with_extra(rules, option.name, option.price)


def with_extra(rules: Rules, name: str, price: int) -> Said:
    return Extra(name, rules.price(price)) if price else name


def _part_offered(visit: Visit, deal: Dish, slot: int) -> PartOffered:
    part, upcharges = deal.parts[slot], visit.menu.upcharges(deal, slot)
    dishes = [with_extra(visit.rules, dish.name, upcharges[dish.name]) for dish in visit.stock.choices(deal, slot)]
    terms = _facts(default=len(upcharges) > 1 and part.default, fixed=part.fixed, free=part.free)
    return PartOffered(part.name, part.count, dishes or list(upcharges), terms)
