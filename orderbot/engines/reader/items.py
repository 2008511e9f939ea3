"""Turn a food that was read into the item of a call."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from orderbot.engines.reader.bench import Bench, MisfitError
from orderbot.engines.reader.commands import Wish
from orderbot.engines.reader.naming import Food, Mention, Named, dishes_of_kind, groups_in, meanings
from orderbot.ordering.dishes import Dish, OptionId
from orderbot.ordering.items import NEW
from orderbot.ordering.matching.option_words import LEADS
from orderbot.ordering.matching.terms import terms
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.questions import MOST_CANDIDATES
from orderbot.ordering.words import keys

_FEWEST_PIECES = 4  # "2 wings" are two portions, and "6 wings" are not six

Item = dict[str, Any]


class NotInThatSize(Outcome):
    dish: str
    size: str


class HowManyPortions(Outcome):
    dish: str
    pieces: int


def item_for(bench: Bench, named: Named, food: Food, count: float | None, portions: float | None = None) -> Item:
    dishes = named.dishes
    if count and not portions and (option := _counted_option(bench, dishes, count, food)):
        return item_for(bench, named, replace(food, wishes=[*food.wishes, option]), None)
    if count and not portions:
        dishes = [dish for dish in dishes if count >= _FEWEST_PIECES and _divides(dish, count)] or dishes
        portions = _portions(dishes, count)
    item: Item = {"name": dishes[0].name, "answers": NEW} | wished(bench, dishes, food.wishes)
    if not (named.is_sure or len(dishes) == 1 < len(named.dishes)):
        item |= {"name": food.words[:200] or dishes[0].name, "among": [dish.name for dish in dishes[:MOST_CANDIDATES]]}
        bench.doubt(0.7)
    return item | {"quantity": 1 if portions is None and count is None else count if portions is None else portions}


def _counted_option(bench: Bench, dishes: Sequence[Dish], count: float, food: Food) -> Wish | None:
    """ "12 wings" are one order, where "12 pc" is a choice."""
    for key in (key for dish in dishes for key in bench.menu.options_of(dish) if count >= _FEWEST_PIECES - 1):
        is_chosen = any(wish.option and wish.option.on(frozenset([key.group]))[1] for wish in food.wishes)
        if [term.key for term in terms(key.name)[:1]] == [f"{count:g}"] and not is_chosen:
            return Wish(Mention(key.name, [(0, key.name, frozenset([key.group]))]))
    return None


def _divides(dish: Dish, count: float) -> bool:
    return bool(dish.portion and count % dish.portion == 0)


def _portions(dishes: Sequence[Dish], count: float) -> float:
    """A dozen wings, six to a portion, are two. Eight are a question."""
    if all(keys(dish.name)[:1] == (f"{count:g}",) for dish in dishes):
        return 1  # "2 eggs" for Two Eggs with Toast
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
        {"name": min(names), "options": picks(bench, [offered[min(names)]], [wish])}
        for wish, names in kinds.items()
        if len(names) == 1
    ]
    options = picks(bench, dishes, [wish for wish in wishes if len(kinds.get(wish, ())) != 1])
    return {"options": options} | ({"parts": parts} if parts else {})


def picks(bench: Bench, dishes: Sequence[Dish], wishes: Sequence[Wish]) -> list[str | Item]:
    groups = frozenset().union(*(groups_in(bench.menu, dish) for dish in dishes))
    picked: list[str | Item] = []
    meant = list(meanings(bench.menu, groups, wishes))
    clear = {options[0] for wish, _, options, _ in meant if len(options) == 1 and wish.is_bare}
    for wish, cost, options, _ in meant:
        bench.cost += cost - wish.option.meanings[0][0] if wish.option and options and cost > 1 else 0
        if options[1:] and wish.is_bare and clear.intersection(options):
            continue  # "a bean burrito with black beans"
        if options and all(LEADS.intersection(keys(key.name)) for key in options) and wish.amount:
            is_refused = wish.amount == "none" and not LEADS & wish.option.keys  # "no cheese" is not about Extra Cheese
            options, wish = (
                ([], wish) if is_refused else (options, wish._replace(amount=None) if wish.amount == "extra" else wish)
            )
        if (wish.option or wish.stuff) and not options and not (wish.amount or wish.request):
            raise MisfitError
        ousted = wish.replaces.on(groups)[1] if wish.replaces else []
        picked += [{**key._asdict(), "amount": "none"} for key in ousted if _stays_beside(bench, key, options)]
        if wish.size:
            bench.doubt(1.0, NotInThatSize(dishes[0].name, wish.size))
        words = wish.option.words if wish.option else wish.stuff
        if options or (words and not wish.request):
            pick = {"name": options[0].name if len({key.name for key in options}) == 1 else words}
            pick |= {} if options or wish.amount == "none" else {"is_note": True}
            pick |= {"group": options[0].group} if len(options) == 1 == len(dishes) else {}
            picked.append(pick | _manner(wish, any(bench.menu.groups[key.group].repeats for key in options)))
        picked += [{"name": wish.request[:200], "is_note": True}] if wish.request else []
    return picked


def _stays_beside(bench: Bench, old: OptionId, new: Sequence[OptionId]) -> bool:
    """A size gives way to another by itself, but a topping must be taken off."""
    return bench.menu.options[old].default and not (
        bench.menu.groups[old.group].max == 1 and new and new[0].group == old.group
    )


def _manner(wish: Wish, repeats: bool) -> Item:
    """Two of what cannot be counted is extra."""
    count = min(int(wish.times), 100) if wish.times and wish.times >= 1 else None
    amount = "extra" if count and count > 1 and not repeats else wish.amount
    manner = {"amount": amount != "regular" and amount, "side": wish.half, "count": count if repeats else None}
    return {name: value for name, value in manner.items() if value}
