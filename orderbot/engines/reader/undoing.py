"""Bring back the cart as it was before its last change."""

from collections.abc import Sequence
from dataclasses import replace

from orderbot.engines.reader.draft import draft_like
from orderbot.engines.reader.tokens import Token
from orderbot.engines.reader.workbench import Workbench
from orderbot.ordering.dishes import Dish


def undo(bench: Workbench) -> None:
    earlier = bench.state.earlier_lines
    if earlier is None:
        bench.remark("There is nothing to undo.")
        return
    for draft in bench.drafts:
        draft.removed = True
    for line in earlier:
        if same := next((each for each in bench.drafts if each.line and each.line.same_as(line)), None):
            same.removed, same.quantity = False, line.quantity
        else:
            bench.drafts.append(draft_like(bench.menu, line))


def put_back(bench: Workbench, dishes: Sequence[Dish] | None = None) -> bool:
    """Restore what the last change took out, or only these dishes of it. False if it took out none."""
    restored = False
    for line in bench.state.earlier_lines or ():
        if dishes is not None and line.dish not in {dish.name for dish in dishes}:
            continue
        draft = next((each for each in bench.live if each.line and each.line.id == line.id), None)
        if draft is None or draft.name != line.dish:
            if draft:
                draft.removed = True
            bench.drafts.append(draft_like(bench.menu, line))
        elif draft.quantity < line.quantity:
            draft.quantity = line.quantity
        else:
            continue
        restored = True
    return restored


def allow_again(bench: Workbench, wishes: Sequence[Token]) -> bool:
    """ "Y is fine after all" takes back "no Y", and orders no more of it. False if there was no such "no"."""
    for draft in reversed(bench.live):
        found = [bench.menu.options_for(dish, wish.options) for wish in wishes for dish in draft.dishes[:1]]
        refusals = {f"no {keys[0].name}" for keys in found if len(keys) == 1}
        is_plain = all(wish.amount == "regular" for wish in wishes)
        if draft.line and is_plain and len(refusals) == len(wishes) and refusals <= set(draft.had):
            bench.drafts.append(replace(draft, line=None, had=[text for text in draft.had if text not in refusals]))
            draft.removed = True
            return True
    return False
