"""Take dishes out, keep them, and bring them back."""

from dataclasses import replace

from orderbot.engines.reader.bench import Bench, MisfitError, Remark, Target
from orderbot.engines.reader.commands import Add, Keep, Remove, Undo
from orderbot.engines.reader.editing import edit
from orderbot.engines.reader.food import Food
from orderbot.engines.reader.naming import PARTLY, choose
from orderbot.engines.reader.options import about
from orderbot.engines.reader.pointing import described, find
from orderbot.ordering.cart import Line
from orderbot.ordering.items import NEW, item_of


def remove(bench: Bench, command: Remove) -> None:
    line = command.line
    if line.food and not (command.is_outright or described(bench, line.food, bench.targets)):
        bench.cost += 0.5  # more likely a wish
    for target in find(bench, line):
        if line.food and line.food.fits and not command.is_outright:
            bench.cost += _doubt_of_no(bench, line.food, target)
        is_the_last_thing = not (line.food or line.place) and line.pointer in (None, "it")
        left = target.quantity - line.count if line.count else _as_before(bench, target) if is_the_last_thing else 0
        if not target.is_ordered:
            bench.remarks.append(Remark("no_problem"))
        elif left > 0:
            edit(bench, target, None, left)
        else:
            bench.edit("remove_item", item_name=target.handle)
        bench.message.freed = target.quantity - max(left, 0)


def _doubt_of_no(bench: Bench, food: Food, target: Target) -> float:
    """ "No pork" after the noodles that have some is about them, and not about the Roast Pork."""
    if choose(bench.menu, replace(food, wishes=()), target.dishes).cost < PARTLY:
        return 0
    latest = bench.targets[0]
    is_within = latest.handle != target.handle and food.keys <= about(bench.menu, bench.menu.dishes[latest.dishes[0]])
    return -0.2 if not is_within and any(fit.has_head for fit in food.fits if fit.entry.thing in target.dishes) else 1.5


def _as_before(bench: Bench, target: Target) -> float:
    """After "another tea", "cancel that" leaves the first."""
    earlier = (line.quantity for line in bench.before.earlier_lines or () if f"#{line.id}" == target.handle)
    return next((quantity for quantity in earlier if quantity < target.quantity), 0)


def goes_on_removing(bench: Bench, command: Add) -> bool:
    """ "Drop the tea and the rice"."""
    message = bench.message
    if not isinstance(message.last, Remove) or command.at_least or message.lead - {"and"} or "instead" in message.moods:
        return False
    return bool(message.lead or (command.food.fits and described(bench, command.food, bench.targets)))


def keep(bench: Bench, command: Keep) -> None:
    line, message = command.line, bench.message
    if not command.is_alone and _put_back(bench, line.food):
        return
    if not (line.food or command.is_alone):
        raise MisfitError
    kept = find(bench, replace(line, pointer="all") if line.food else line)
    if command.is_alone and not all(target.is_new for target in kept):  # "a burger, just the burger" is no meal
        message.kept = [*(message.kept or ()), *kept]
    bench.edit("get_cart")


def remove_the_rest(bench: Bench) -> None:
    """After "just the tea and the rice"."""
    kept = {target.handle for target in bench.message.kept or ()}
    for target in bench.targets if kept else ():
        if target.is_ordered and not (target.deal or target.is_new or target.handle in kept):
            bench.edit("remove_item", item_name=target.handle)


def undo(bench: Bench, _: Undo) -> None:
    if (earlier := bench.before.earlier_lines) is None:
        bench.remarks.append(Remark("nothing_to_undo"))
        return
    for line in [line for line in bench.state.cart.lines if not any(map(line.same_as, earlier))]:
        bench.edit("remove_item", item_name=f"#{line.id}")
    for line in earlier:
        _restore(bench, line)


def _put_back(bench: Bench, food: Food | None) -> bool:
    """What this message or the last change took out, or only this dish of it. False if that was nothing."""
    earlier = bench.before.cart.lines if bench.message.freed else bench.before.earlier_lines or []
    meant = choose(bench.menu, food, {line.dish for line in earlier}).dishes if food else None
    now = {line.id: line for line in bench.state.cart.lines}
    gone = [
        line
        for line in earlier
        if meant is None or any(dish.name == line.dish for dish in meant)
        if line.id not in now or now[line.id].dish != line.dish or now[line.id].quantity < line.quantity
    ]
    for line in gone:
        if line.id in now and now[line.id].dish != line.dish:
            bench.edit("remove_item", item_name=f"#{line.id}")
        _restore(bench, line)
    return bool(gone)


def _restore(bench: Bench, line: Line) -> None:
    same = next(filter(line.same_as, bench.state.cart.lines), None)
    if same is None:
        bench.edit("add_items", items=[item_of(line).model_dump(exclude_defaults=True) | {"answers": NEW}])
    elif same.quantity != line.quantity:
        bench.edit("change_item", item_name=f"#{same.id}", quantity=line.quantity)
