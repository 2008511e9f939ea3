"""Change what is pointed at: "make it large", "no onion in the curry", "swap the rice for chips"."""

from dataclasses import replace

from orderbot.engines.reader.adding import add
from orderbot.engines.reader.answering import answer_by_place, question_for, take_part
from orderbot.engines.reader.bench import Bench, MisfitError, Target
from orderbot.engines.reader.commands import Add, Change, Line
from orderbot.engines.reader.editing import edit, take, variety
from orderbot.engines.reader.food import Food, Named
from orderbot.engines.reader.pointing import find
from orderbot.ordering.editing.deals import best_bargain

_A_LEAP = 5


def change(bench: Bench, command: Change) -> None:
    line, to = _in_full(bench, command)
    if to and to.is_named and _becomes_a_dish(bench, command, to):
        return
    for target in find(bench, line, to, is_firm=command.is_swap):
        if to and line == Line() and bench.targets[0].is_new and bench.targets[0].handle != target.handle:
            bench.cost += 0.5  # a wish is more likely about the dish just before it
        if to and line == Line() and bench.message.freed and any(wish.is_bare for wish in to.wishes):
            bench.cost += 1.0  # what follows a dish that is taken out is more likely a dish
        if target.question and not to and (line.place or line.pointer not in (None, "it")):
            answer_by_place(bench, target.question, line)
        elif not target.is_ordered:
            take(bench, target, to, command.count or line.count)
        elif command.by == "offer":
            offered = bench.menu.in_order(next((each.dishes for each in bench.targets if not each.is_ordered), ()))
            if len(offered) != 1:
                raise MisfitError
            edit(bench, target, None, None, named=Named(offered, 0, True))
        elif to or command.count is not None:
            edit(bench, target, to, _recounted(bench, target, command), line.count, may_swap=command.is_swap)
        else:
            raise MisfitError


def _in_full(bench: Bench, command: Change) -> tuple[Line, Food | None]:
    """When one option is swapped for another, a size gives way by itself, but a topping must be taken off."""
    to, old = command.to, command.old
    if to and command.amount:
        to = replace(to, wishes=[wish._replace(amount=wish.amount or command.amount) for wish in to.wishes])
    if not (to and old):
        return command.line, to
    refusals = [wish._replace(amount="none") for wish in old.wishes if wish.option and not wish.option.is_exclusive]
    return Line(old, "it"), replace(to, wishes=[*refusals, *to.wishes])


def _becomes_a_dish(bench: Bench, command: Change, to: Food) -> bool:
    """Where the new dish tells better than "it" does what is to change."""
    line, freed = command.line, bench.message.freed
    if command.is_swap and not line.food and (freed or not bench.targets):
        add(bench, Add(to, command.count, portions=None if command.count else freed or None))
        return True
    if take_part(bench, to, command.count, is_with=True, only_waiting=not command.old):
        return True
    if line.food or line.place or command.old:
        return False
    deals = [dish for dish in to.alone.dishes if dish.parts] if to.alone and command.is_swap else []
    if bargain := best_bargain(bench.visit.stock_as_chosen, bench.state.cart.lines, deals):
        bench.edit("swap_to_deal", deal=bargain.deal.dish)
        return True
    targets = bench.targets if line.pointer in (None, "it") and not question_for(bench, to, None) else ()
    if varieties := [(each, named) for each in targets if each.line and (named := variety(bench, each, to))]:
        target, named = min(varieties, key=lambda pair: bool(pair[1].dishes[0].parts))
        edit(bench, target, to, command.count, line.count, named=named)
    return bool(varieties)


def _recounted(bench: Bench, target: Target, command: Change) -> float | None:
    had, count = target.quantity, command.count
    if count is None:
        return None
    if command.by:
        return {"less": max(had - count, 0), "times": had * count}[command.by]
    if command.line == Line() and not (command.to or target.is_new):
        if not (command.is_swap or bench.message.moods & {"correcting", "only", "instead", "no", "meant"}):
            raise MisfitError  # "14" may be the answer to anything
        bench.cost += 0.4 * (bench.before.earlier_lines is None)  # the last turn was not about food
    bench.cost += 0.7 * (count > had + _A_LEAP)  # "make it 12" may be inches
    bench.cost += 0.4 * (count > had + 2 and bool(bench.menu.dishes[target.dishes[0]].portion))  # or pieces
    return count
