"""Set dishes to what a call says, so that sending it again changes nothing."""

from collections import Counter
from collections.abc import Hashable, Sequence
from hashlib import sha256

from pydantic_core import to_json

from orderbot.ordering.editing.answers import pair_up
from orderbot.ordering.editing.editor import Editor
from orderbot.ordering.editing.selection import select
from orderbot.ordering.items import Item, PartItem, words_of
from orderbot.ordering.state import State
from orderbot.ordering.words import keys


def set_items(editor: Editor, items: Sequence[Item]) -> None:
    """An item answers a waiting question, or else stands for all that the cart holds of its dish."""
    state = editor.state
    if not items or state.last_set == _fingerprint(state, items):
        return
    had_questions, latest_first = bool(state.questions), _distinct(items)[::-1]  # an answer follows what it repeats
    answered = pair_up(editor.stock.menu, latest_first, state.questions)
    _restate(editor, [item for at, item in enumerate(latest_first) if at not in answered][::-1])
    for at, question in answered.items():
        editor.put(latest_first[at], answers=question)
    # A second time, an answer would be taken for the whole dish, and what raised a question for its answer.
    state.last_set = _fingerprint(state, items) if had_questions or state.questions else ""


def _fingerprint(state: State, items: Sequence[Item]) -> str:
    lines = [(line.id, line.quantity, line.dish, line.choices, line.note, line.parts) for line in state.cart.lines]
    return sha256(to_json([items, lines, [each.asked.candidates for each in state.questions]])).hexdigest()[:16]


def _distinct(items: Sequence[Item]) -> list[Item]:
    """A cola and two colas are three."""
    alike: dict[Hashable, list[Item]] = {}
    for item in items:
        alike.setdefault((_meaning(item), tuple((_meaning(p), p.quantity) for p in item.parts)), []).append(item)
    return [
        same[0].model_copy(update={"quantity": sum(item.quantity for item in same)}) if same[1:] else same[0]
        for same in alike.values()
    ]


def _meaning(item: Item | PartItem) -> Hashable:
    return keys(item.name), frozenset(Counter(keys(words_of(each)) for each in item.options).items())


def _restate(editor: Editor, items: Sequence[Item]) -> None:
    cart, selections = editor.state.cart, [select(editor.stock.menu, item) for item in items]
    unclaimed = list(cart.lines)
    for item, (_, dishes, is_sure, wishes, parts) in zip(items, selections, strict=True):
        own = [line for line in unclaimed if is_sure and line.dish == dishes[0].name]
        if own and not (wishes or parts) and sum(other.dishes == dishes for other in selections) == 1:
            if len(own) == 1 and "quantity" in item.model_fields_set:
                editor.put(item, base=own[0], instead_of=own[0])
            if len(own) == 1 or sum(line.quantity for line in own) == item.quantity:
                continue
        before = list(cart.lines)
        cart.lines = [line for line in cart.lines if line not in own]
        if editor.put(item):
            unclaimed = [line for line in unclaimed if line not in own]
        else:
            cart.lines = before
