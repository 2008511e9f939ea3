"""Some of a line, or more like it: "one hot and one mild", "and a small with olives", "same again"."""

from collections.abc import Sequence
from dataclasses import replace

from orderbot.engines.reader.bench import SECOND_THOUGHTS, Bench, MisfitError, Target
from orderbot.engines.reader.commands import Add, Line, Repeat, Share
from orderbot.engines.reader.editing import edit, take, variety
from orderbot.engines.reader.food import Food, Named
from orderbot.engines.reader.items import item_for, picks
from orderbot.engines.reader.naming import choose
from orderbot.engines.reader.pointing import find, is_settled, takes


def share(bench: Bench, command: Share) -> None:
    to, rest = command.to, bench.message.divided
    able = [each for each in bench.targets if not each.deal and _can_be(bench, each, to)]
    if rest and rest.quantity > 0 and (target := next((each for each in able if each.handle == rest.handle), None)):
        count = rest.quantity if command.is_the_rest else command.count or 1
        return _divide(bench, target, to, count, rest.quantity)
    if command.is_the_rest and not (len(able) == 1 and able[0].is_new):
        return edit(bench, find(bench, Line(pointer="other"), to)[0], to, None)
    count = command.count or 1
    if like := _yet_to_come(bench, to, able):
        return bench.edit("add_items", items=[item_for(bench, like, to, count)])
    if not able or (to.terms and able[0].quantity <= count):
        raise MisfitError
    target = able[0] if able[0].is_new else next((each for each in able if each.quantity > count), able[0])
    if not target.is_ordered:
        return take(bench, target, to, count)
    if command.all_but:
        return _divide(bench, target, to, max(target.quantity - command.all_but, 1), target.quantity)
    if not to.terms and _is_another(bench, target, command):
        return _add_like(bench, target, to, count)
    return _divide(bench, target, to, count, target.quantity)


def _divide(bench: Bench, target: Target, to: Food, count: float, left: float) -> None:
    if count <= left:
        bench.message.divided = replace(target, quantity=left - count)
        edit(bench, target, to, None, count)
    else:
        _add_like(bench, target, to, count)


def _add_like(bench: Bench, target: Target, to: Food, count: float) -> None:
    is_a_variety = any(wish.option and wish.option.is_exclusive for wish in to.wishes)
    dishes = bench.menu.in_order(target.dishes)
    if (count > target.quantity and not is_a_variety) or (dishes[0].parts and to.alone and to.alone.dishes):
        raise MisfitError  # "a tea and two sugars", or "a meal and two Fantas"
    bench.edit("add_items", items=[item_for(bench, Named(dishes, 0, not dishes[1:]), to, None, count)])


def _can_be(bench: Bench, target: Target, to: Food) -> bool:
    if not to.terms:
        return takes(bench, target, to.wishes)
    return bool(choose(bench.menu, to, target.dishes).dishes or (target.line and variety(bench, target, to)))


def _yet_to_come(bench: Bench, to: Food, able: Sequence[Target]) -> Named | None:
    """ "One small and one large coke"."""
    later = [each.food for each in bench.message.commands if isinstance(each, Add) and each.food.start > to.start]
    if not (later and later[0].wishes) or (able and (able[0].question or able[0].is_new)):
        return None
    named = choose(bench.menu, replace(later[0], wishes=to.wishes))
    return named if named.dishes else None


def _is_another(bench: Bench, target: Target, command: Share) -> bool:
    """Whether the words ask for one more, and not for a change to those that there are."""
    message, settled = bench.message, is_settled(bench, target, command.to)
    if command.is_the_rest:
        return True
    if message.lead & SECOND_THOUGHTS or "instead" in message.moods or not (target.line or settled):
        return False
    if target.is_new:
        return settled or message.divided is not None or (target.quantity == command.count and bool(message.lead))
    if "adding" in message.moods:
        return settled or bool(command.count)
    return settled and "wanting" in message.lead and target.quantity == (command.count or 1)


def repeat(bench: Bench, command: Repeat) -> None:
    to, count, rest = command.to, command.count, bench.message.divided
    if to and rest and rest.quantity >= count:
        return share(bench, Share(to, count))  # "2 teas, one hot and another iced"
    for target in find(bench, command.line, to, is_firm=False):
        if not target.is_ordered:
            take(bench, target, to, count)
        elif to and not (to.terms or command.is_exact) and any(wish.is_bare for wish in to.wishes):
            _add_like(bench, replace(target, quantity=count), to, count)
        else:
            _copy(bench, target, to, count)
    return None


def _copy(bench: Bench, target: Target, to: Food | None, count: float) -> None:
    if to:
        picks(bench, bench.menu.in_order(target.dishes), to.wishes)  # which fails before anything has changed
    edit(bench, target, None, target.quantity + count)
    if to and (more := next((each for each in bench.targets if each.handle == target.handle), None)):
        edit(bench, more, to, None, count, may_swap=True)
