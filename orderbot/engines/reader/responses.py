"""Stage 10: what a message says as a whole: a yes, a no, a command, or nothing that we can act on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from orderbot.engines.reader.clauses import Clause
from orderbot.engines.reader.tokens import Token, before, roles
from orderbot.ordering.state import State
from orderbot.ordering.words import listed
from orderbot.tools.registry import Call

OFF_TOPIC = "I can only help with our menu and your order. What would you like to eat or drink?"
_ONLY_MENTIONED = 'I haven\'t added anything. Tell me what you would like from our menu, or say "talk to a person".'
_ALREADY_PLACED = (
    "Your order stands as it was placed. I can't change it, but until the kitchen accepts it you can say "
    '"cancel my order" and order again. Or say "talk to a person".'
)
WHICH_ALLERGY = "What are you allergic to?"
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
    "request unit measure extra light multiple allergy allergic_to diet menu off undo back"
)


@dataclass
class Reading:
    calls: list[Call] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the reader's own words, for what no call answers
    not_understood: list[str] = field(default_factory=list)
    asks_about_allergy: bool = False
    sure: bool = True  # every word is accounted for
    assent: bool = False  # the message is a yes, and nothing else


def commands(state: State, clause: Clause, is_hedged: bool, has_items: bool) -> list[Call]:
    """What cannot be undone is done only on plain words: none that deny it, and no "if" or "later"."""
    calls = []
    for at, token in enumerate(clause.tokens):
        has_items |= token.dishes is not None and before(clause.tokens, at, "the filler").role != "cancel"
        is_denied = before(clause.tokens, at, "filler verb want for talk unknown").role == "not"
        if is_denied or (clause.kind != "order" and token.role != "staff"):
            continue
        if token.role == "clear" and token.said.startswith("cancel") and not has_items:
            token.role = "cancel"
        if token.role in _COMMANDS:
            calls.append(_COMMANDS[token.role])
        elif token.role == "cancel":
            calls += [call for call in _cancel(clause.tokens[at:], has_items) if call == CLEAR or not is_hedged]
    return calls + [Call("get_order")] * (CLEAR in calls and state.visit_orders > 0)  # which still stands


def _cancel(tokens: Sequence[Token], has_items: bool) -> list[Call]:
    """Cancelling the whole order, and not one dish of it."""
    tokens = [tokens[0], *takewhile(lambda token: token.role not in ("comma", "and"), tokens[1:])]
    said = {token.role for token in tokens}
    numbers = [token for token in tokens if token.role == "number" and 1 <= token.value < 1e9]
    by_number = numbers and any(token.said.endswith(("order", "number")) for token in tokens)
    is_open = has_items and not by_number
    if said & roles("menu unknown pickup delivery") or (
        is_open and said & roles("it number ordinal other") and "all" not in said
    ):
        return []
    for number in numbers:
        number.role = "filler"
    tokens[0].role = "clear" if is_open else "cancel"
    return [CLEAR if is_open else Call("cancel_order", {"number": int(numbers[0].value)} if by_number else {})]


def respond(
    reading: Reading, state: State, clauses: Sequence[Clause], ordering: Sequence[Token], said_yes: bool
) -> None:
    """Say what was not understood, and answer a message that asks for nothing."""
    said = {token.role for token in ordering} | {token.role for clause in clauses for token in clause.tokens}
    holds_back = bool(said & _HOLDS_BACK) or any(clause.kind == "question" for clause in clauses)
    holds_back |= ("bye" in said and "thanks" not in said) or (bool(clauses) and "?" in clauses[-1].tokens[-1].text)
    last = [token for clause in clauses for token in clause.tokens if token.words][-1:]
    holds_back |= any(token.is_a("unfinished") for token in last)
    is_idle = not reading.calls and not reading.remarks
    reading.assent = said_yes and is_idle and not holds_back and not reading.not_understood
    has_only_placed = state.visit_orders and not state.cart.lines and not state.questions
    swaps = any(t.role in ("change", "instead") or "instead_of" in t.marks for t in ordering if t.said != "make")
    swaps |= any(one.said == "make" and other.role in ("it", "the") for one, other in pairwise(ordering))
    if has_only_placed and swaps:
        reading.calls = [call for call in reading.calls if call.name != "add_items"]
    if has_only_placed and not reading.calls and (swaps or said & roles("cancel change remove without")):
        reading.remarks = [_ALREADY_PLACED]
    elif has_only_placed and [call.name for call in reading.calls] == ["place_order"]:
        reading.remarks.append(_ALREADY_PLACED)  # a new address is for the next order
    elif said & roles("allergy allergic_to"):
        reading.remarks.append(WHICH_ALLERGY)
        reading.sure, reading.asks_about_allergy = False, True
    elif (
        reading.not_understood
        and is_idle
        and not (state.questions or (state.cart.lines and (said_yes or state.asking)))
    ):
        reading.remarks.append(_ONLY_MENTIONED if any(clause.names_a_dish for clause in clauses) else OFF_TOPIC)
    elif reading.not_understood:
        quoted = listed((f'"{text[:80]}"' for text in reading.not_understood), most=4)
        reading.remarks.append(f"I didn't follow {quoted}, so I've done nothing with it.")
        reading.calls += [Call("get_cart")] if is_idle else []
    elif is_idle:
        _answer_idle(reading, state, said, holds_back)


def _answer_idle(reading: Reading, state: State, said: set[str], holds_back: bool) -> None:
    has_cart = bool(state.cart.lines)
    if reading.assent and (
        state.read_back or (state.visit_orders and not has_cart and not state.questions and "thanks" not in said)
    ):
        reading.calls.append(Call("confirm_order"))
    elif state.questions and "no" in said:
        reading.calls.append(Call("remove_item", {"item_name": state.questions[0].item.name}))
    elif state.questions or (has_cart and (reading.assent or said & roles("done dish option"))):
        reading.calls.append(Call("get_cart"))
    elif reading.assent and len(state.discussed) == 1:
        reading.remarks.append(f"How many {state.discussed[0]} would you like?")
        reading.calls.append(Call("get_item_info", {"item_name": state.discussed[0]}))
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
        reading.remarks.append(
            f"{'Hello! ' if 'hello' in said else ''}What would you like? You can also ask about the menu."
        )
    else:
        reading.remarks.append(OFF_TOPIC)
        reading.sure = False
