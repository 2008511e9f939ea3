"""Stage 10: what a message says as a whole: a yes, a no, a command, or nothing that we can act on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from orderbot.engines.reader.clauses import Clause
from orderbot.engines.reader.tokens import Token, before, roles
from orderbot.ordering.state import State
from orderbot.ordering.words import listed
from orderbot.tools.calls import Call

_ONLY_THE_MENU = "I can only help with our menu and your order."
OFF_TOPIC = f"{_ONLY_THE_MENU} What would you like to eat or drink?"
_ONLY_MENTIONED = 'I haven\'t added anything. Tell me what you would like from our menu, or say "talk to a person".'
_ALREADY_PLACED = (
    "Your order stands as it was placed. I can't change it, but until the kitchen accepts it you can say "
    '"cancel my order" and order again. Or say "talk to a person".'
)
_WHAT_WOULD_YOU_LIKE = "What would you like? You can also ask about the menu."
CLEAR = Call("remove_item", {"item_name": "all"})
_COMMANDS = {
    "clear": CLEAR,
    "usual": Call("repeat_order", {"which": "usual"}),
    "last": Call("repeat_order", {"which": "last"}),
    "remember": Call("remember_me"),
    "forget": Call("forget_me"),
    "staff": Call("call_staff"),
}
_HOLDS_BACK = roles(
    "no not wait but if because change remove cancel clear without instead actually add also more less another few "
    "request unit measure extra light multiple diet menu off undo back"
)


@dataclass
class Reading:
    calls: list[Call] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the reader's own words, for what no call answers
    not_understood: list[str] = field(default_factory=list)
    only_asks: bool = False  # it is a question, whether or not there is an answer
    sure: bool = True  # every word is accounted for


def commands(state: State, clause: Clause, has_items: bool) -> list[Call]:
    """The dispatcher asks before it runs one that cannot be undone."""
    calls = []
    for at, token in enumerate(clause.tokens):
        has_items |= token.dishes is not None and before(clause.tokens, at, "the filler").role != "cancel"
        is_denied = before(clause.tokens, at, "filler verb want for talk unknown").role == "not"
        may_be_asked = token.role == "staff" or (token.role == "cancel" and state.orders_placed and not has_items)
        if is_denied or (clause.kind != "order" and not may_be_asked):
            continue
        if token.role == "clear" and token.said.startswith("cancel") and not has_items:
            token.role = "cancel"
        if token.role in _COMMANDS:
            calls.append(_COMMANDS[token.role])
        elif token.role == "cancel":
            calls += _cancel(clause.tokens[at:], has_items)
    return calls


def _cancel(tokens: Sequence[Token], has_items: bool) -> list[Call]:
    """Cancelling the whole order, and not one dish of it."""
    tokens = [tokens[0], *takewhile(lambda token: token.role not in ("comma", "and"), tokens[1:])]
    said = {token.role for token in tokens}
    numbers = [token for token in tokens if token.role == "number" and 1 <= token.value < 1e9]
    by_number = numbers and any(token.said.endswith(("order", "number")) for token in tokens)
    is_open = has_items and not by_number
    names_an_order = not has_items and any(token.said.endswith("order") for token in tokens)  # "the duck order"
    if (said & roles("menu unknown pickup delivery") and not names_an_order) or (
        is_open and said & roles("it number ordinal other") and "all" not in said
    ):
        return []
    for token in tokens:
        token.role = "filler" if token.role in ("number", "menu") else token.role
    tokens[0].role = "clear" if is_open else "cancel"
    return [CLEAR if is_open else Call("cancel_order", {"number": int(numbers[0].value)} if by_number else {})]


def read_yes(state: State) -> Reading:
    """For a message that is wholly a yes, when nothing waits for one."""
    if state.cart.lines:
        return Reading([Call("get_cart")])
    if len(state.discussed) == 1:
        dish = state.discussed[0]
        return Reading([Call("get_item_info", {"item_name": dish})], [f"How many {dish} would you like?"])
    return Reading([Call("get_order")]) if state.visit_orders else Reading(remarks=[_WHAT_WOULD_YOU_LIKE])


def respond(
    reading: Reading,
    state: State,
    clauses: Sequence[Clause],
    ordering: Sequence[Token],
    said_yes: bool,
    is_answered: bool,
) -> None:
    """Say what was not understood, and answer a message that asks for nothing."""
    said = {token.role for token in ordering} | {token.role for clause in clauses for token in clause.tokens}
    is_idle = not (reading.calls or reading.remarks or is_answered)
    has_only_placed = state.visit_orders and not state.cart.lines and not state.questions
    swaps = any(t.role in ("change", "instead") or "instead_of" in t.marks for t in ordering if t.said != "make")
    swaps |= any(one.said == "make" and other.role in ("it", "the") for one, other in pairwise(ordering))
    if has_only_placed and swaps:
        reading.calls = [call for call in reading.calls if call.name != "add_items"]
    if has_only_placed and not reading.calls and (swaps or said & roles("cancel change remove without")):
        reading.remarks = [_ALREADY_PLACED]
    elif has_only_placed and [call.name for call in reading.calls] == ["place_order"]:
        reading.remarks.append(_ALREADY_PLACED)  # a new address is for the next order
    elif (
        reading.not_understood
        and is_idle
        and not (state.questions or (state.cart.lines and (said_yes or state.asking)))
    ):
        off_topic = _ONLY_THE_MENU if state.cart.lines else OFF_TOPIC
        reading.remarks.append(_ONLY_MENTIONED if any(clause.names_a_dish for clause in clauses) else off_topic)
    elif reading.not_understood:
        quoted = listed((f'"{text[:80]}"' for text in reading.not_understood), most=4)
        reading.remarks.append(f"I didn't follow {quoted}, so I've done nothing with it.")
        reading.calls += [Call("get_cart")] if is_idle else []
    elif is_idle:
        _answer_idle(reading, state, said, bool(said & _HOLDS_BACK) or any(c.kind == "question" for c in clauses))


def _answer_idle(reading: Reading, state: State, said: set[str], holds_back: bool) -> None:
    has_cart = bool(state.cart.lines)
    if state.questions and "no" in said:
        reading.calls.append(Call("remove_item", {"item_name": state.questions[0].item.name}))
    elif state.questions and "yes" in said and not holds_back and len(state.questions[0].candidates) == 1:
        agreed_to = state.questions[0].answer(state.questions[0].candidates[0])
        reading.calls.append(Call("add_items", {"items": [agreed_to.model_dump(exclude_defaults=True)]}))
    elif state.questions or (has_cart and said & roles("done dish option")):
        reading.calls.append(Call("get_cart"))
    elif "yes" in said and not holds_back:
        agreed = read_yes(state)
        reading.calls, reading.remarks = agreed.calls, agreed.remarks
    elif holds_back and not said & roles("no not wait bye"):
        reading.remarks.append(f"Sorry, I didn't follow that. What would you like{' to change' if has_cart else ''}?")
        reading.sure = False
    elif holds_back:
        waiting = 'Nothing is placed. Tell me what to change, or say "checkout" when you\'re ready.'
        reading.remarks.append(f"No problem. {waiting if has_cart else 'Just tell me if you would like anything.'}")
    elif said & roles("thanks bye"):
        unplaced = " Your order isn't placed yet: say \"checkout\" when you're ready."
        reading.remarks.append(f"You're welcome!{unplaced if has_cart else ''}")
    elif said & roles("hello want verb yes done"):
        reading.remarks.append(f"{'Hello! ' if 'hello' in said else ''}{_WHAT_WOULD_YOU_LIKE}")
    else:
        reading.remarks.append(OFF_TOPIC)
        reading.sure = False
