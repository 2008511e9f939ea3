"""Turn a food that was read into the item of a call."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from orderbot.engines.reader.bench import Bench, MisfitError
from orderbot.engines.reader.food import Food, Meaning, Mention, Named, Wish
from orderbot.engines.reader.options import (
    Meant,
    cost_as_a_namesake,
    dishes_of_kind,
    groups_in,
    is_shared_out,
    is_size,
    meanings,
)
from orderbot.ordering.dishes import Dish, OptionId
from orderbot.ordering.items import NEW
from orderbot.ordering.matching.foods import DRINKS, LARGER, SIZES, SMALLER
from orderbot.ordering.matching.option_words import LEADS
from orderbot.ordering.matching.terms import ounces, terms
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.questions import MOST_CANDIDATES
from orderbot.ordering.words import keys

_FEWEST_PIECES = 4  # "2 wings" are two portions, and "6 wings" are not six
_A_POUND = 16

Item = dict[str, Any]


class NotInThatSize(Outcome):
    dish: str
    size: str


class Portions(Outcome):
    count: int
    dish: str


class HowManyPortions(Outcome):
    dish: str
    pieces: int


def item_for(bench: Bench, named: Named, food: Food, count: float | None, portions: float | None = None) -> Item:
    dishes = named.dishes
    if weighed := _by_weight(dishes, food):
        dish, times = weighed
        food = replace(food, wishes=[wish for wish in food.wishes if not wish.size])
        return item_for(bench, Named([dish], 0, True), food, None, times * (portions or count or 1))
    if count and not portions and (option := _counted_option(bench, dishes, count, food)):
        return item_for(bench, named, replace(food, wishes=[*food.wishes, option]), None)
    if count and not (portions or food.is_numbered):
        is_of_pieces = count > _FEWEST_PIECES + 1 or (count >= _FEWEST_PIECES and all(dish.portion for dish in dishes))
        dishes = [dish for dish in dishes if is_of_pieces and _divides(dish, count)] or dishes
        portions = _portions(dishes, count, food)
    wishes = [*food.wishes, *(_chosen_by_name(bench, dishes[0], food) if named.is_sure else ())]
    item: Item = {"name": dishes[0].name, "answers": NEW} | wished(bench, dishes, wishes)
    bench.cost += bool(portions and portions % 1)  # "half" is more likely a size
    if not (named.is_sure or len(dishes) == 1 < len(named.dishes)):
        item |= {"name": food.words[:200] or dishes[0].name, "among": [dish.name for dish in dishes[:MOST_CANDIDATES]]}
        bench.doubt(0.7)
    return item | {"quantity": 1 if portions is None and count is None else count if portions is None else portions}


def _by_weight(dishes: Sequence[Dish], food: Food) -> tuple[Dish, float] | None:
    """ "2 lbs of wings" are two of the Wings (1 lb)."""
    asked = [weight for wish in food.wishes if (weight := ounces(wish.size))]
    sold = [(dish, asked[0] / each) for dish in dishes if asked and (each := ounces(dish.name))]
    whole = [(dish, times) for dish, times in sold if times.is_integer() and DRINKS.isdisjoint(keys(dish.category))]
    fewest = [each for each in whole if each[1] == min(times for _, times in whole)]
    return fewest[0] if len(fewest) == 1 and asked[0] >= _A_POUND else None


def _counted_option(bench: Bench, dishes: Sequence[Dish], count: float, food: Food) -> Wish | None:
    """ "12 wings" are one order, where "12 pc" is a choice."""
    for key in (key for dish in dishes for key in bench.menu.options_of(dish) if count >= _FEWEST_PIECES - 1):
        is_chosen = any(wish.option and wish.option.on(frozenset([key.group]))[1] for wish in food.wishes)
        if [term.key for term in terms(key.name)[:1]] == [f"{count:g}"] and not is_chosen:
            return _wish_for(key)
    return None


def _chosen_by_name(bench: Bench, dish: Dish, food: Food) -> Iterator[Wish]:
    """ "A tuna roll" has made the choice that a Salmon or Tuna Roll asks for."""
    for group in (group for group in bench.menu.groups_of(dish) if group.min):
        listed = [option.name for option in group.options if {*keys(option.name)} <= {*keys(dish.name)}]
        said = [name for name in listed if {*keys(name)} <= food.keys]
        yield from [_wish_for(OptionId(group.name, said[0]))] if len(said) == 1 < len(listed) else ()


def _wish_for(key: OptionId) -> Wish:
    return Wish(Mention(key.name, [Meaning(0, key.name, frozenset([key.group]))]))


def _divides(dish: Dish, count: float) -> bool:
    return bool(dish.portion and count % dish.portion == 0)


def _portions(dishes: Sequence[Dish], count: float, food: Food) -> float:
    """A dozen wings, six to a portion, are two. Eight are a question."""
    leads = {key for dish in dishes for key in keys(dish.name)[:1]}
    if leads == {f"{count:g}"} - food.keys:
        return 1  # "2 eggs" for Two Eggs with Toast
    few = [int(key) for key in leads - food.keys if key.isdecimal() and 1 < int(key) <= _FEWEST_PIECES]
    if few and count > 1 and not dishes[1:]:  # "4 tacos" may be two of Two Tacos, or four, or another dish
        raise MisfitError(HowManyPortions(dishes[0].name, few[0]))
    sizes = {dish.portion for dish in dishes}
    if len(sizes) > 1 or not (size := sizes.pop()) or count < size or (size < 1 <= count):
        return count
    if count % size:
        raise MisfitError(HowManyPortions(dishes[0].name, int(size)))
    return count / size


def wished(bench: Bench, dishes: Sequence[Dish], wishes: Sequence[Wish]) -> Item:
    """An item's options and parts. "Fanta" on a deal is the Can among its dishes, with that flavour."""
    offered = bench.menu.offered_in(dishes[0])
    kinds = {
        wish: dishes_of_kind(bench.menu, wish.option) & offered.keys()
        for wish in wishes
        if wish.option and wish.is_bare
    }
    parts = [
        {"name": min(names), "options": picks(bench, [offered[min(names)]], [wish._replace(times=None)])}
        | ({"quantity": int(wish.times)} if wish.times else {})
        for wish, names in kinds.items()
        if len(names) == 1
    ]
    options = picks(bench, dishes, [wish for wish in wishes if len(kinds.get(wish, ())) != 1])
    return {"options": options} | ({"parts": parts} if parts else {})


def picks(bench: Bench, dishes: Sequence[Dish], wishes: Sequence[Wish]) -> list[Item]:
    """In "a bean burrito with black beans" the second wish settles the first."""
    groups = frozenset().union(*(groups_in(bench.menu, dish) for dish in dishes))
    wishes = [_smaller_or_larger(bench, dishes[0], wish) if wish.size and not dishes[1:] else wish for wish in wishes]
    meant = list(meanings(bench.menu, groups, wishes))
    clear = {each.options[0] for each in meant if len(each.options) == 1 and each.wish.is_bare}
    unsettled = (each for each in meant if not (each.options[1:] and each.wish.is_bare and clear & {*each.options}))
    bench.cost += sum(cost_as_a_namesake(each, dishes[0]) for each in meant)
    if dishes[0].parts:  # "with catfish" is more likely one of its dishes than a note
        bench.cost += 1.5 * any(
            w.is_cooking or (w.option and w.request) or (w.stuff and w.amount == "regular") for w in wishes
        )
    for wish in (wish for wish in wishes if wish.size):
        bench.doubt(1.4, NotInThatSize(dishes[0].name, wish.size))
    return [pick for each in unsettled for pick in _picks_of(bench, each, groups, is_one_dish=not dishes[1:])]


def _smaller_or_larger(bench: Bench, dish: Dish, wish: Wish) -> Wish:
    """Of a Pint and a Quart, "large" is the dearer."""
    said = {term.key for term in terms(wish.size)}
    for group in (group for group in bench.menu.groups_of(dish) if is_size(group.name) and len(group.options) == 2):
        small, large = sorted(group.options, key=lambda option: option.price)
        for words, option in ((SMALLER, small), (LARGER, large)):
            if said <= words and small.price < large.price and SIZES.intersection(keys(option.name)) <= words:
                return _wish_for(OptionId(group.name, option.name))
    return wish


def _picks_of(bench: Bench, meant: Meant, groups: frozenset[str], *, is_one_dish: bool) -> Iterator[Item]:
    menu, (wish, cost, options, _) = bench.menu, meant
    words = wish.option.words if wish.option else wish.stuff
    if wish.option and options and all(LEADS.intersection(keys(key.name)) for key in options):
        if wish.amount == "none" and not LEADS & wish.option.keys:
            options = []  # "no cheese" is not about the Extra Cheese, and "extra cheese" is not twice that
        wish = wish._replace(amount=None) if wish.amount == "extra" else wish
    if wish.times and options and keys(options[0].name)[:1] == (f"{wish.times:g}",):  # "two extra shots" of Two Shots
        wish = wish._replace(amount=None, times=None)
    if wish.times and wish.amount == "extra":  # "an extra shot" is one, unless one comes with it
        wish = wish._replace(amount="regular", times=wish.times + any(menu.options[key].default for key in options))
    if options and is_shared_out(first := menu.groups[options[0].group]):  # "double mac" is two of the sides
        wish = wish._replace(half=None)
        wish = wish._replace(amount=None, times=2) if wish.amount == "extra" and first.repeats else wish
    bench.cost += cost - wish.option.meanings[0].cost if wish.option and options and cost > 1 else 0
    for old in wish.replaces.on(groups)[1] if wish.replaces else ():
        gives_way = menu.groups[old.group].max == 1 and any(key.group == old.group for key in options)
        yield from [{**old._asdict(), "amount": "none"}] if menu.options[old].default and not gives_way else ()
    if options:
        name = options[0].name if len({key.name for key in options}) == 1 else words
        group = {"group": options[0].group} if is_one_dish and not options[1:] else {}
        yield {"name": name, **group, **_manner(wish, any(menu.groups[key.group].repeats for key in options))}
    elif words and not (wish.amount or wish.request):
        raise MisfitError
    elif words and not wish.request:
        yield {"name": words, "is_note": wish.amount != "none", **_manner(wish, repeats=False)}
    yield from [{"name": wish.request[:200], "is_note": True}] if wish.request else ()


def as_said(wishes: Sequence[Wish]) -> list[Item]:
    """For a dish that is not known yet."""
    named = ((wish, wish.request or (wish.option.words if wish.option else wish.stuff)) for wish in wishes)
    return [{"name": name[:200], **_manner(wish, repeats=False)} for wish, name in named if name]


def _manner(wish: Wish, repeats: bool) -> Item:
    """Two of what cannot be counted is extra."""
    count = int(wish.times or 0)
    amount = "extra" if count > 1 and not repeats else wish.amount
    manner = {"amount": amount != "regular" and amount, "side": wish.half, "count": repeats and count}
    return {name: value for name, value in manner.items() if value}
