"""The reader: a parser that knows English and ordering, and learns the food from the menu. It is no language model.

Its stages are contact, tokens, personal and clauses; then questions for a question, and mentions, phrases and edits
for an order. This module runs them, and deals with what a message says as a whole: yes, no and commands.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from orderbot.engines.reader.clauses import Clause, cut_clauses
from orderbot.engines.reader.contact import take_contact
from orderbot.engines.reader.draft import calls_for
from orderbot.engines.reader.edits import Editor
from orderbot.engines.reader.mentions import resolve
from orderbot.engines.reader.personal import take_allergies, take_fulfilment, take_identity
from orderbot.engines.reader.phrases import cut_phrases
from orderbot.engines.reader.questions import answer
from orderbot.engines.reader.tokens import Token, role_at, tokenise
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.ordering.words import listed, split
from orderbot.tools.registry import Call

OFF_TOPIC = "I can only help with our menu and your order. What would you like to eat or drink?"
_COMMANDS = {
    "clear": Call("remove_item", {"item_name": "all"}),
    "usual": Call("repeat_order", {"which": "usual"}),
    "last": Call("repeat_order", {"which": "last"}),
    "remember": Call("remember_me"),
    "forget": Call("forget_me"),
    "staff": Call("call_staff"),
}
_HOLDS_BACK = (
    "no",
    "not",
    "wait",
    "but",
    "if",
    "because",
    "change",
    "remove",
    "cancel",
    "without",
    "instead",
    "actually",
    "add",
    "more",
    "less",
    "number",
    "measure",
    "extra",
    "light",
    "allergy",
    "allergic_to",
)


@dataclass
class Reading:
    calls: list[Call] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the reader's own words, for what no call answers
    not_understood: list[str] = field(default_factory=list)
    sure: bool = True  # every word is accounted for
    # "plain": a yes and nothing else. "possible": a yes, with unknown words but no change, refusal or hesitation.
    assent: Literal["plain", "possible"] | None = None


def read(menu: Menu, state: State, message: str) -> Reading:
    details, words = take_contact(menu, message, split(message), state.asking)
    tokens = tokenise(menu, message, words)
    reading = Reading(calls=take_allergies(tokens))
    allergies = [call.arguments["allergen"] for call in reading.calls if call.name == "note_allergy"]
    take_identity(message, tokens, state, details)
    _settle_agreement(tokens)
    clauses = cut_clauses(tokens)
    said_yes = any(
        token.role in ("yes", "done") for clause in clauses if clause.kind == "order" for token in clause.tokens
    )

    lookups: list[Call] = []
    ordering: list[Token] = []
    for clause in clauses:
        reading.calls += _commands(state, clause)
        if clause.kind == "order":
            take_fulfilment(clause.tokens, details)
            ordering += [*clause.tokens, *([] if clause.tokens[-1].role == "stop" else [Token("stop", 0, 0, "")])]
        elif calls := answer(menu, state, message, clause, allergies) if clause.kind == "question" else []:
            lookups += [call for call in calls if call not in lookups]
            reading.sure &= not clause.has("unknown")
        elif clause.has("unknown", "menu", "talk", "ask", "opener", "if"):
            reading.not_understood.append(clause.text(message))

    if _COMMANDS["clear"] in reading.calls:
        state = State(details=state.details)
    discussed = [
        dish.name
        for call in lookups
        if call.name == "get_item_info"
        for dish in menu.find_dishes(call.arguments["item_name"])
    ]
    editor = Editor(menu, state, discussed or state.discussed)
    editor.restating = said_yes or bool(details)
    expected = state.questions[0].candidates if state.questions else [dish.name for dish in editor.discussed]
    at_hand = [dish for draft in reversed(editor.drafts) for dish in draft.dishes[:1]] + editor.discussed
    ordering = resolve(menu, message, ordering, at_hand, expected)
    editor.apply(cut_phrases(menu, message, ordering))
    reading.calls += calls_for(editor.drafts)
    reading.remarks += editor.remarks
    reading.not_understood += _stray_texts(message, clauses, editor.strays)
    if details and not (said_yes and details.items() <= state.details.model_dump().items()):
        reading.calls.append(Call("place_order", {key: text[:200] for key, text in details.items()}))
    reading.calls += lookups
    reading.sure &= not (editor.doubtful or editor.remarks or reading.not_understood)
    _respond(reading, state, clauses, ordering, said_yes)
    return reading


def _settle_agreement(tokens: Sequence[Token]) -> None:
    """ "It is" is a yes where the sentence ends there."""
    for at, token in enumerate(tokens):
        if token.role == "agree":
            ends = role_at(tokens, at + 1) in ("stop", "comma", "thanks") or tokens[at + 1].said == "now"
            token.role = "yes" if ends and role_at(tokens, at - 1) != "ask" else "filler"


def _commands(state: State, clause: Clause) -> list[Call]:
    calls, tokens = [], clause.tokens
    for at, token in enumerate(tokens):
        denied = any(before.role == "not" for before in tokens[max(at - 3, 0) : at])
        if denied or (clause.kind != "order" and token.role != "staff"):
            continue
        if token.role in _COMMANDS:
            calls.append(_COMMANDS[token.role])
        elif token.role == "cancel" and not any(after.role == "menu" for after in tokens[at:]):
            numbers = [after for after in tokens[at:] if after.role == "number" and 1 <= after.value < 1e9]
            by_number = numbers and any(after.said.endswith(("order", "number")) for after in tokens[at:])
            is_open = state.cart.lines or state.questions
            if (clause.has("it", "number", "ordinal") and is_open and not by_number) or clause.has(
                "unknown", "pickup", "delivery"
            ):
                continue
            calls.append(
                _COMMANDS["clear"]
                if is_open and not by_number
                else Call("cancel_order", {"number": int(numbers[0].value)} if by_number else {})
            )
            for used in (token, *numbers):
                used.role = "filler"
    return calls


def _stray_texts(message: str, clauses: Sequence[Clause], strays: Sequence[Token]) -> list[str]:
    """Quote a stray word's whole clause, unless some of that clause was understood."""
    texts = []
    for stray in strays:
        clause = next(clause for clause in reversed(clauses) if clause.tokens[0].start <= stray.start)
        texts.append(stray.text if clause.has("dish", "option") else clause.text(message))
    return list(dict.fromkeys(texts))


def _respond(
    reading: Reading, state: State, clauses: Sequence[Clause], ordering: Sequence[Token], said_yes: bool
) -> None:
    """Say what was not understood, and answer a message that asks for nothing."""
    roles = {token.role for token in ordering}
    every_role = roles | {token.role for clause in clauses for token in clause.tokens}
    asked = any(clause.kind == "question" for clause in clauses)
    holds_back = bool(every_role.intersection(_HOLDS_BACK))
    is_idle = not reading.calls and not reading.remarks
    if said_yes and is_idle and not holds_back and not asked and "menu" not in every_role:
        reading.assent = "possible" if reading.not_understood else "plain"
    if reading.not_understood:
        quoted = listed((f'"{text[:80]}"' for text in reading.not_understood), most=4)
        is_off_topic = is_idle and not (said_yes and state.cart.lines)
        reading.remarks.append(
            OFF_TOPIC if is_off_topic else f"I didn't follow {quoted}, so I've done nothing with it."
        )
        reading.calls += [Call("get_cart")] if is_idle and not is_off_topic else []
    elif "allergy" in every_role or "allergic_to" in every_role:
        reading.remarks.append('What are you allergic to? Tell me like this: "I\'m allergic to sesame".')
        reading.sure = False
    elif not is_idle:
        return
    elif reading.assent and (state.cart.lines or state.questions or "thanks" not in roles):
        reading.calls.append(Call("confirm_order"))
    elif state.questions and "no" in roles:
        reading.calls.append(Call("remove_item", {"item_name": state.questions[0].item.name}))
    elif ("done" in roles and state.cart.lines) or (roles & {"dish", "option"}) or state.questions:
        reading.calls.append(Call("get_cart"))
    elif holds_back:
        waiting = 'Nothing is placed. Tell me what to change, or say "checkout" when you\'re ready.'
        reading.remarks.append(
            f"No problem. {waiting if state.cart.lines else 'Just tell me if you would like anything.'}"
        )
    elif "thanks" in roles:
        unplaced = " Your order isn't placed yet: say \"checkout\" when you're ready."
        reading.remarks.append(f"You're welcome!{unplaced if state.cart.lines else ''}")
    elif roles & {"hello", "want", "verb"}:
        reading.remarks.append(
            f"{'Hello! ' if 'hello' in roles else ''}What would you like? You can also ask me about the menu."
        )
    else:
        reading.remarks.append(OFF_TOPIC)
        reading.sure = False
