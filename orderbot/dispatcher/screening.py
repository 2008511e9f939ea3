"""Turn what the safeguards read into calls. No engine has a say in these."""

from collections.abc import Iterator, Sequence

from orderbot.engines.engine import Plan
from orderbot.engines.trace import Trace
from orderbot.ordering.state import READ_BACK_LASTS, Action, Proposal
from orderbot.ordering.words import keys
from orderbot.safeguards import consent
from orderbot.safeguards.allergies import Noticed, notice
from orderbot.store.orders import bill_of
from orderbot.tools import TOOLS
from orderbot.tools.calls import Call
from orderbot.tools.cart import EVERYTHING
from orderbot.tools.visit import Consent, Visit

_CLEAR, _FORGET = Call("remove_item", {"item_name": EVERYTHING}), Call("forget_me")
_LONGEST_NOTE = 300
_FREE_TEXT = ("items", "parts", "options", "details", "note", "address", "name")


def settled(seen: Visit, message: str, shown: str) -> Plan | None:
    """The plan for a yes to what was `shown`, or for a plain command. None leaves the message to an engine."""
    proposal, read_back = seen.state.proposal, seen.state.read_back
    if proposal and proposal.id == shown and seen.now - proposal.at <= READ_BACK_LASTS:
        calls = _answering(seen, proposal, message) or _commanded(seen, message)
    elif (shown or read_back) and consent.is_yes(message, firm=bool(read_back and read_back.needs_firm_yes)):
        return Plan(Trace(engine="reader"), [Call("confirm_order")], consent=Consent(shown or None))
    else:
        calls = _commanded(seen, message)
    return Plan(Trace(engine="reader"), calls) if calls else None


def _answering(seen: Visit, proposal: Proposal, message: str) -> list[Call]:
    command = consent.plain_command(message)
    agrees = consent.is_plain_yes(message) or command == "go_on"
    if proposal.action != "cancel":
        return [_FORGET if proposal.action == "forget" else _CLEAR] if agrees else []
    if not (agrees or command in ("cancel", "cancel_order", "which")):
        named = _orders_with_dish(seen, message) if proposal.numbers[1:] else []
        return [_ask("cancel", named)] if named else []  # "the tea", but it may be "keep the tea"
    meant = _orders_meant(seen, message)
    return _cancel(meant or proposal.numbers, is_sure=bool(meant) or len(proposal.numbers) == 1)


def _commanded(seen: Visit, message: str) -> list[Call]:
    command, has_cart = consent.plain_command(message), bool(seen.state.cart.lines or seen.state.questions)
    if command == "forget":
        return [_FORGET]
    if command == "clear":
        return [_CLEAR, *[Call("get_order")] * bool(seen.open_orders)]  # which still stands
    if command not in ("cancel", "cancel_order") or (command == "cancel" and has_cart):
        return []
    meant, numbers = _orders_meant(seen, message), [order.number or 0 for order in seen.open_orders]
    if has_cart and not meant:
        return [_ask("clear") if numbers else _CLEAR]
    has_one_target = meant is None and len(numbers) == 1 and (command == "cancel_order" or seen.state.about_an_order)
    return _cancel(meant or numbers, is_sure=bool(meant) or has_one_target)


def _orders_meant(seen: Visit, message: str) -> list[int] | None:
    """ "The first" counts finished orders too, but "both" means those that are open."""
    meant = consent.orders_meant(message, [order.number or 0 for order in seen.own_orders])
    return [order.number or 0 for order in seen.open_orders] if meant and meant[1:] else meant


def _orders_with_dish(seen: Visit, message: str) -> list[int]:
    words = set(keys(message))
    dishes = {order.number or 0: " ".join(line.dish for line in bill_of(order).lines) for order in seen.open_orders}
    return [number for number, names in dishes.items() if words.intersection(keys(names)) - {"and", "with"}]


def _cancel(numbers: Sequence[int], is_sure: bool) -> list[Call]:
    if not numbers:
        return [Call("get_order")]
    return [Call("cancel_order", {"number": number}) for number in numbers] if is_sure else [_ask("cancel", numbers)]


def _ask(action: Action, numbers: Sequence[int] = ()) -> Call:
    return Call("ask_first", {"action": action, "numbers": list(numbers)})


def asking_first(seen: Visit, message: str, calls: Sequence[Call]) -> list[Call]:
    """An engine's calls, with a question in the place of one that cancels, forgets or only empties the cart."""
    others = [call for call in calls if call.name not in ("cancel_order", _FORGET.name)]
    if any(call.name == "cancel_order" for call in calls):
        numbers = [order.number or 0 for order in seen.open_orders]
        pointed = _orders_meant(seen, message)
        meant = _orders_with_dish(seen, message) if pointed is None else [n for n in pointed if n in numbers]
        return [*others, *_cancel(meant or numbers, is_sure=False)]
    if _FORGET in calls:
        return [*others, _ask("forget")]
    changes = [call for call in calls if not TOOLS[call.name].read_only]
    empties = [
        call.name == _CLEAR.name and call.arguments["item_name"].strip().lower() == EVERYTHING for call in changes
    ]
    if changes and all(empties) and seen.state.cart.lines:
        return [*(call for call in calls if call not in changes), _ask("clear")]
    return others


def allergy_calls(noticed: Noticed) -> list[Call]:
    calls = [
        *(Call("drop_allergy", {"allergen": name}) for name in noticed.taken_back),
        *(Call("note_allergy", {"allergen": name}) for name in noticed.allergies),
    ]
    if noticed.asks_which or noticed.is_for_another or (noticed.spans and not calls):
        calls.append(Call("get_allergies", {"ask_which": noticed.asks_which, "for_another": noticed.is_for_another}))
    return calls


def allergies_written_in(seen: Visit, calls: Sequence[Call]) -> list[Call]:
    """In the notes and details that a form or an outside agent sends. Those never take one back."""
    state = seen.state.model_copy(update={"asking": None, "noted_allergy": False, "allergies": []})
    texts = dict.fromkeys(text for call in calls for text in _texts(call.arguments))
    names = (name for text in texts for name in notice(seen.menu, state, text).allergies)
    return [Call("note_allergy", {"allergen": name}) for name in dict.fromkeys(names)]


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from _texts([part for key, part in value.items() if key in _FREE_TEXT])
    elif isinstance(value, list):
        yield from (text for part in value for text in _texts(part))
    elif isinstance(value, str):
        yield value[:_LONGEST_NOTE]
