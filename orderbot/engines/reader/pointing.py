"""Find what "it", "the other one" or "the large cola" points at."""

from collections.abc import Sequence
from dataclasses import replace

from orderbot.engines.reader.bench import Bench, MisfitError, Target
from orderbot.engines.reader.commands import Line
from orderbot.engines.reader.food import Food, Wish
from orderbot.engines.reader.naming import choose
from orderbot.engines.reader.options import groups_in
from orderbot.ordering.editing.changes import NotInCart
from orderbot.ordering.words import keys


def find(bench: Bench, line: Line, to: Food | None = None, *, is_firm: bool = True) -> list[Target]:
    """One, unless the words say all. `to` is what is wished of it, which it should be able to take."""
    targets = [*bench.targets]
    if line.food:
        targets = described(bench, line.food, targets)
    if line.food and not (line.food.fits or line.pointer) and line.food.alone:  # "the coke" is the Can that has it
        targets = [each for each in targets if any(dish.name in each.dishes for dish in line.food.alone.dishes)]
    if line.place or line.pointer in ("cheapest", "dearest"):
        return [_in_place(bench, line, targets)]
    if to:
        targets = _likeliest_first(bench, line, to, targets)
    if not targets:
        raise MisfitError(*[NotInCart(line.food.words)] if line.food and line.food.terms and is_firm else [])
    whole = [each for each in targets if not each.deal] or targets
    if line.pointer == "all":
        return _all(bench, whole, is_named=bool(line.food))
    if line.pointer == "other":
        others = [each for each in whole if each.is_ordered][1:]
        return [bench.pick(others)] if others else whole[:1]
    if line.count and not (to or line.food) and (same := [each for each in whole if each.quantity == line.count]):
        return same[:1]  # "not three, four"
    if line.count:
        whole = [each for each in whole if each.quantity > line.count or not each.is_ordered] or whole
    return [bench.pick(whole[::-1]) if line.food and not whole[0].is_new else whole[0]]


def _likeliest_first(bench: Bench, line: Line, to: Food, targets: list[Target]) -> list[Target]:
    """Where the words hardly say which, what is wished of it does."""
    if not (to.terms or line.food or (line.pointer == "it" and line.count)):
        able = [each for each in targets if takes(bench, each, to.wishes)]
        bench.cost += 0.6 * (not able)  # the kitchen gets a note
        targets = able or targets
        if not any(each.is_new for each in targets):
            targets.sort(key=lambda each: not _is_undone(bench, each, to))
    if line == Line() and any(each.is_ordered for each in targets):
        targets.sort(key=lambda each: not each.is_ordered and bool(each.dishes[1:] or not to.terms))
    if to.terms and line == Line(pointer="it"):  # "make that the veggie lasagne" is about the lasagne
        targets.sort(key=lambda each: not (each.is_ordered and to.terms[-1].key in keys(each.dishes[0])))
    return targets


def _is_undone(bench: Bench, target: Target, to: Food) -> bool:
    """ "Not hot" and "mild instead" are about the one that was asked for hot."""
    own = {each.key for each in target.line.taken if not bench.menu.options[each.key].default} if target.line else set()
    refused = (wish.option for wish in to.wishes if wish.option and wish.amount == "none")
    is_refused = any(own.intersection(option.on(option.groups)[1]) for option in refused)
    return is_refused or ("instead" in bench.message.moods and is_settled(bench, target, to))


def described(bench: Bench, food: Food, targets: Sequence[Target]) -> list[Target]:
    targets = [each for each in targets if each.is_ordered and all(holds(bench, each, wish) for wish in food.wishes)]
    if not food.is_named:
        return targets
    named = choose(bench.menu, replace(food, wishes=()), {name for each in targets for name in each.dishes})
    return [each for each in targets if any(dish.name in each.dishes for dish in named.dishes)]


def holds(bench: Bench, target: Target, wish: Wish) -> bool:
    line = target.so_far
    if wish == Wish() and line:  # "the plain one"
        return all(bench.menu.options[each.key].default or bench.menu.groups[each.group].min for each in line.taken)
    if not (wish.option and line):
        return not (wish.option or wish.stuff or wish.request) or bool(line and wish.stuff and wish.stuff in line.note)
    _, options = wish.option.on(groups_in(bench.menu, bench.menu.dishes[line.dish]))
    choices = (choice for each in line.walk() for choice in each.choices if choice.key in options)
    return any(choice.amount == wish.amount or (choice.amount != "none" and wish.is_bare) for choice in choices)


def takes(bench: Bench, target: Target, wishes: Sequence[Wish]) -> bool:
    groups = frozenset().union(*(groups_in(bench.menu, bench.menu.dishes[name]) for name in target.dishes))
    return all(wish.option.on(groups)[1] for wish in wishes if wish.option)


def is_settled(bench: Bench, target: Target, to: Food) -> bool:
    """Whether the wishes go against a choice that was made, such as its size."""
    menu, line = bench.menu, target.so_far
    if not line:
        return False
    made = [each.key for each in line.taken if menu.groups[each.group].max == 1 and not menu.options[each.key].default]
    groups, full = groups_in(menu, menu.dishes[line.dish]), {key.group for key in made}
    wished = (wish.option.on(groups)[1] for wish in to.wishes if wish.option and wish.amount != "none")
    return any(options and all(key.group in full and key not in made for key in options) for options in wished)


def _all(bench: Bench, targets: Sequence[Target], *, is_named: bool) -> list[Target]:
    """ "Both" are a line of two that was just ordered, or else this message's lines, or else all."""
    first = targets[0]
    if not first.is_ordered:
        names = dict.fromkeys([*bench.state.discussed_before * (len(first.dishes) == 1), *first.dishes])
        return [Target([name]) for name in names]
    new = [each for each in targets if each.is_new]
    if (first.question and not new[1:]) or (new and first.quantity > 1 and not is_named):
        return [first]
    return new if new[1:] and not is_named else [each for each in targets if each.is_ordered]


def _in_place(bench: Bench, line: Line, targets: Sequence[Target]) -> Target:
    """Among dishes that were listed, or else in the cart."""
    if targets and not targets[0].is_ordered:
        return Target([one_of(bench, line, targets[0].dishes)])
    if targets and targets[0].question and not targets[0].is_new:
        return targets[0]
    lines = sorted((each for each in targets if each.is_a_line), key=lambda each: int(each.handle[1:]))
    lines += [each for each in targets[::-1] if each.question]
    if not line.place or abs(line.place) > len(lines):
        raise MisfitError
    return lines[line.place - (line.place > 0)]


def one_of(bench: Bench, line: Line, names: Sequence[str]) -> str:
    """ "The second" or "the cheaper one" of some dishes or options."""
    if line.place and abs(line.place) <= len(names):
        return names[line.place - (line.place > 0)]
    prices = {key.name: option.price for key, option in bench.menu.options.items()}
    prices |= {name: bench.menu.dishes[name].price for name in names if name in bench.menu.dishes}
    if line.pointer not in ("cheapest", "dearest") or not prices.keys() >= set(names):
        raise MisfitError
    return (min if line.pointer == "cheapest" else max)(names, key=prices.__getitem__)
