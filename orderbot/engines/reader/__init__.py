"""The reader: a parser that knows English and ordering, and learns the food from the menu. It is no language model.

Each stage has a module that says its number in its first line. This one runs them in order.
"""

from collections.abc import Sequence

from orderbot.engines.reader.amounts import set_amounts
from orderbot.engines.reader.clauses import Clause, cut_clauses
from orderbot.engines.reader.contact import take_contact, without
from orderbot.engines.reader.draft import calls_for
from orderbot.engines.reader.edits import apply_phrases
from orderbot.engines.reader.mentions import resolve
from orderbot.engines.reader.personal import take_fulfilment, take_identity
from orderbot.engines.reader.phrases import cut_phrases
from orderbot.engines.reader.questions import answer
from orderbot.engines.reader.responses import CLEAR, Reading, commands, read_yes, respond
from orderbot.engines.reader.tokens import Token, tokenise
from orderbot.engines.reader.unknown_words import find_strange_dishes, merge_strange_names
from orderbot.engines.reader.workbench import Workbench
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.ordering.words import split
from orderbot.tools.calls import Call

__all__ = ["Reading", "read", "read_yes"]


def read(menu: Menu, state: State, message: str, taken: Sequence[tuple[int, int]] = ()) -> Reading:
    """`taken` holds the stretches of the message that have been read already, such as an allergy."""
    details, words = take_contact(menu, message, without(split(message), taken), state)
    tokens = tokenise(menu, message, words)
    reading = Reading()
    take_identity(message, tokens, state, details)
    clauses = cut_clauses(tokens)
    reading.only_asks = bool(clauses) and clauses[-1].kind == "question"
    said_yes = any(clause.kind == "order" and clause.has("yes done") for clause in clauses)

    lookups: list[Call] = []
    ordering: list[Token] = []
    hits = (token.dishes for clause in clauses if clause.kind != "order" for token in clause.tokens if token.dishes)
    in_cart = {line.dish for line in state.cart.lines}
    named = ([*(hit.whole or hit.part & in_cart)] or menu.dish_names.best(hit) for hit in hits)
    discussed = [names[0] for names in named if len(names) == 1]
    in_mind = (
        state.model_copy(update={"discussed": discussed[:1]}) if discussed and clauses[0].kind == "talk" else state
    )
    for clause in clauses:
        has_items = bool(state.cart.lines or state.questions) or any(token.dishes for token in ordering)
        reading.calls += commands(state, clause, has_items)
        if clause.kind == "order":
            take_fulfilment(clause.tokens, details)
            ordering += [*clause.tokens, *([] if clause.tokens[-1].role == "stop" else [Token("stop", 0, 0, "")])]
        elif clause.kind == "question" and (calls := answer(menu, in_mind, message, clause)):
            lookups += [call for call in calls if call not in lookups]
            reading.sure &= not clause.has("unknown menu")
        elif clause.has("unknown menu talk someday ask opener if"):
            reading.not_understood.append(clause.text(message))
            reading.only_asks &= clause.kind == "question"

    if CLEAR in reading.calls:
        state = State(details=state.details)
        ordering = ordering[max((at for at, token in enumerate(ordering) if token.role == "clear"), default=0) :]
    sums_up = any(token.is_a("summing_up") for token in ordering[:3])
    bench = Workbench(menu, state, discussed or state.discussed, restating=said_yes or sums_up or bool(details))
    bench.has_address = "address" in details
    ordering = _read_order(menu, state, message, ordering, bench)
    reading.calls += calls_for(bench.drafts, state.deals_offered)
    if details and not (said_yes and details.items() <= state.details.model_dump().items()):
        reading.calls.append(Call("place_order", {key: text[:200] for key, text in details.items()}))
    reading.calls += lookups
    reading.remarks += bench.remarks
    reading.only_asks &= not (bench.strays or bench.remarks)
    reading.not_understood += _stray_texts(message, clauses, bench.strays)
    reading.sure &= not (bench.doubtful or bench.remarks or reading.not_understood)
    respond(reading, state, clauses, ordering, said_yes, is_answered=bool(taken))
    return reading


def _read_order(menu: Menu, state: State, message: str, tokens: list[Token], bench: Workbench) -> list[Token]:
    offered = state.questions[0].candidates if state.questions else [dish.name for dish in bench.discussed]
    at_hand = [dish for draft in reversed(bench.drafts) for dish in draft.dishes[:2]] + bench.discussed
    tokens = merge_strange_names(menu, message, resolve(menu, tokens, at_hand, offered))
    set_amounts(menu, tokens)
    tokens = find_strange_dishes(message, tokens)
    apply_phrases(bench, cut_phrases(menu, message, tokens))
    return tokens


def _stray_texts(message: str, clauses: Sequence[Clause], strays: Sequence[Token]) -> list[str]:
    """Quote a stray word's whole clause, unless some of that clause was understood."""
    texts = []
    for stray in strays:
        clause = next(clause for clause in reversed(clauses) if clause.tokens[0].start <= stray.start)
        texts.append(stray.text if clause.has("dish option yes") else clause.text(message))
    return list(dict.fromkeys(texts))
