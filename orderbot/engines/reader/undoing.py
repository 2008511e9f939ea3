"""Bring back the cart as it was before its last change."""

from orderbot.engines.reader.bench import Bench, Remark
from orderbot.engines.reader.naming import Food, choose
from orderbot.ordering.cart import Line
from orderbot.ordering.items import NEW, item_of


def undo(bench: Bench) -> None:
    if (earlier := bench.before.earlier_lines) is None:
        bench.remarks.append(Remark("nothing_to_undo"))
        return
    for line in [line for line in bench.state.cart.lines if not any(map(line.same_as, earlier))]:
        bench.edit("remove_item", item_name=f"#{line.id}")
    for line in earlier:
        _restore(bench, line)


def put_back(bench: Bench, food: Food | None) -> bool:
    """What the last change took out, or only this dish of it. False if it took out none."""
    earlier, lines = bench.before.earlier_lines or [], bench.state.cart.lines
    meant = choose(bench.menu, food, {line.dish for line in earlier}).dishes if food else None
    gone = [
        line
        for line in earlier
        if meant is None or line.dish in {dish.name for dish in meant}
        if not any((each.id, each.dish) == (line.id, line.dish) and each.quantity >= line.quantity for each in lines)
    ]
    for line in gone:
        if any(each.id == line.id and each.dish != line.dish for each in lines):
            bench.edit("remove_item", item_name=f"#{line.id}")
        _restore(bench, line)
    return bool(gone)


def _restore(bench: Bench, line: Line) -> None:
    same = next(filter(line.same_as, bench.state.cart.lines), None)
    if same is None:
        bench.edit("add_items", items=[item_of(line).model_dump(exclude_defaults=True) | {"answers": NEW}])
    elif same.quantity != line.quantity:
        bench.edit("change_item", item_name=f"#{same.id}", quantity=line.quantity)
