"""All that the menu says of one dish."""

from collections.abc import Iterator, Sequence, Set
from typing import Literal

from orderbot.ordering import allergens
from orderbot.ordering.cart import Choice, Line
from orderbot.ordering.dishes import Dish, Group, Option, OptionId, is_size
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Outcome, Price, Said, Sentences
from orderbot.ordering.pricing import quote, quote_with
from orderbot.ordering.problems import NotAtThisTime, OptionSoldOut
from orderbot.ordering.rules import Rules, Way
from orderbot.ordering.schedule import times_of
from orderbot.tools.records import recorded_allergens
from orderbot.tools.visit import Visit
from orderbot.wording import options_text

OnSale = Literal["on_sale", "sold_out", "not_now"]
About = Literal["all", "price", "contents", "options"]


class From(Outcome):
    price: Price


class Costs(Outcome):
    variant: OnSale
    name: Said
    price: Outcome
    description: str


class Priced(Outcome):
    name: str
    price: Outcome


class WithOptions(Outcome):
    dish: str
    options: str


class NoOptions(Outcome):
    dish: str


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


def price_of(menu: Menu, rules: Rules, dish: Dish, chosen: Sequence[Choice] = ()) -> Outcome:
    amount, is_from = quote_with(menu, dish, chosen) if chosen else quote(menu, dish)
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


def describe(visit: Visit, dish: Dish, about: About = "all", named: Sequence[Choice] = ()) -> Iterator[Outcome]:
    """The `named` options count in a brief price, and in the warning."""
    menu, rules, plain = visit.menu, visit.rules, allergens.as_it_comes(visit.menu, dish)
    parts = (_part_offered(visit, dish, slot) for slot in range(len(dish.parts)))
    groups = (group_offered(rules, group) for group in menu.groups_of(dish))
    if about == "price":
        yield _brief_price(visit, dish, named)
    elif about == "options":
        yield from [*parts, *groups] or [NoOptions(dish.name)]
    else:
        yield Costs(on_sale(visit, dish), dish.name, price_of(menu, rules, dish), dish.description)
        yield Sentences([*_facts(code=dish.code), facts_of(dish)])
        yield from (*_facts(ingredients=dish.ingredients), *parts, recorded_allergens(menu, plain))
        yield from _facts(diets=dish.diets)
        yield from groups if about == "all" else ()
    yield from filter(None, [warning_on(visit, plain.model_copy(update={"choices": (*plain.choices, *named)}))])


def _brief_price(visit: Visit, dish: Dish, named: Sequence[Choice]) -> Outcome:
    """With the whole price for each size, or other choice that must be made, unless it is made already."""
    menu, rules = visit.menu, visit.rules
    line = Line(dish=dish.name, quantity=1, choices=tuple(named))
    name = WithOptions(dish.name, options_text(line)) if named else dish.name
    said: list[Outcome] = [Costs(on_sale(visit, dish), name, price_of(menu, rules, dish, named), "")]
    said += [OptionSoldOut(each.name) for each in line.taken if not menu.options[each.key].available]
    for group in menu.groups_of(dish):
        if group.max == 1 and (group.min or is_size(group.name)) and all(each.group != group.name for each in named):
            choices = (Choice(group=group.name, name=option.name) for option in group.options if option.available)
            prices = [Priced(each.name, price_of(menu, rules, dish, [*named, each])) for each in choices]
            said += [Offered(group.label, prices, ())] if len({each.price for each in prices}) > 1 else []
    return Sentences(said)


def group_offered(rules: Rules, group: Group, only: Set[OptionId] | None = None) -> Offered:
    options = [each for each in group.options if only is None or OptionId(group.name, each.name) in only]
    return Offered(group.label, [option_offered(rules, option) for option in options], terms_of(group))


def terms_of(group: Group) -> list[Outcome]:
    return _facts(free=group.free, halves=group.halves, repeats=group.repeats)


def option_offered(rules: Rules, option: Option) -> Said:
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
