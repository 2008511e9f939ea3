"""What a model is sent: the part that servers can cache first, and every part within the budget."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from orderbot.engines.engine import Request
from orderbot.engines.model_client import Prompt
from orderbot.engines.waiter.listing import MenuWriter, joined_within, listing
from orderbot.ordering.cart import Line
from orderbot.ordering.items import options_of, words_of
from orderbot.ordering.questions import Question
from orderbot.ordering.rules import Rules
from orderbot.tools.registry import for_models
from orderbot.tools.visit import Visit

INSTRUCTIONS = Path(__file__).with_name("instructions.txt").read_text(encoding="utf-8")
MOST_TURNS = 200
_RECENT_TURNS = 2  # whose replies are sent whole
_OLD_REPLY = 300
_TOUCHED = 25


def prompt_for(request: Request, budget: int) -> Prompt:
    """The menu may take half of the budget. The rest is for the cart, the dishes in hand and the earlier turns."""
    visit = request.visit
    menu = listing(visit.menu, visit.rules.currency, budget // 2)
    touched = [] if menu.is_whole else [_touched(visit, request.message, budget // 6)]
    notes = "".join(f"[{note}]\n" for note in (*touched, *_situation(visit, request.allergies, budget // 6)) if note)
    return Prompt(
        instructions=f"{INSTRUCTIONS.format(name=visit.rules.name)}\n{_restaurant(visit.rules)}\n\n{menu.text}",
        message=notes + request.message,
        earlier=_earlier(request.history, budget - len(menu.text) - len(notes)),
        tools=[tool.model_schema for tool in for_models().values()],
    )


def _restaurant(rules: Rules) -> str:
    return f"We do {', '.join(rules.fulfilment)}. An order is made as soon as it is placed, never for a set time."


def _earlier(turns: Sequence[tuple[str, str]], most: int) -> str:
    """As notes. Sent as the model's own turns, code's replies teach a small model to write them and call nothing."""
    kept: list[str] = []
    for age, (said, reply) in enumerate(reversed(turns)):
        reply = shortened(reply, most // 3 if age < _RECENT_TURNS else _OLD_REPLY)  # most of an old one is the cart
        turn = f"[Earlier, the customer wrote: {said}]\n[They were shown: {' / '.join(reply.splitlines())}]\n"
        if (most := most - len(turn)) < 0:
            break
        kept.append(turn)
    return "".join(reversed(kept))


def _touched(visit: Visit, message: str, most: int) -> str:
    """Of a menu that is not sent whole, the dishes that the talk is about."""
    menu, state, writer = visit.menu, visit.state, MenuWriter(visit.menu, visit.rules.currency)
    numbered = (dish.name for word in message.split() for dish in menu.dishes_by_code.get(word.strip("#,."), ()))
    in_hand = [*state.discussed, *(line.dish for line in state.cart.lines), *(q.item.name for q in state.questions)]
    names = dict.fromkeys([*numbered, *menu.dish_names.related(menu.spell(message), _TOUCHED), *in_hand])
    dishes = [menu.dishes[name] for name in names if name in menu.dishes]
    rows = dict.fromkeys(row for dish in dishes for row in (writer.dish(dish), *writer.groups_of([dish])))
    return f"From the menu:\n{joined_within(rows, most, chr(10))}" if rows else ""


def _situation(visit: Visit, new_allergies: Sequence[str], most: int) -> Iterator[str]:
    state, rules = visit.state, visit.rules
    if rules.hours or any(dish.hours for dish in visit.menu.dishes.values()):
        yield f"Now: {visit.now.astimezone(rules.zone):%a %H:%M}{', closed' if rules.why_closed(visit.now) else ''}"
    for order in visit.own_orders[-3:]:
        yield f"Order {order.number} was placed, and its status is {order.status}"
    lines = (f"#{line.id} {_written(line)}" for line in state.cart.lines)
    yield f"Cart: {joined_within(lines, most) or 'empty'}"
    yield "; ".join(f"{name}: {text}" for name, text in state.details if text)
    yield from (_waiting(question) for question in state.questions[:5])
    if allergies := [*state.allergies, *new_allergies]:
        yield f"Allergies, noted already: {', '.join(allergies)}"
    if state.asking:
        yield f"The till asked for their {state.asking}"
    if state.read_back:
        yield "Read back: the till asked whether to place the order"


def _written(line: Line) -> str:
    options = [words_of(each) for each in options_of(line)]
    inside = [*options, *map(_written, line.parts)]
    return f"{line.quantity} x {line.dish}" + (f" ({', '.join(inside)})" if inside else "")


def _waiting(question: Question) -> str:
    item, choices = question.item, joined_within(question.candidates, 400, " / ")
    held = _written(question.so_far) if question.so_far else f'{item.quantity:g} x "{item.name}"'
    return f"Not in the cart yet: {held}. It waits for {choices}. Answer with add_items, or drop it with remove_item"


def shortened(text: str, most: int) -> str:
    """Keep both ends: a reply ends with its question."""
    return text if len(text) <= most else f"{text[: most // 2]} … {text[-most // 2 :]}"
