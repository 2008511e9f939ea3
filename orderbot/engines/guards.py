"""What holds whatever a model says or calls."""

import re
from collections.abc import Sequence

from orderbot.engines.engine import Plan
from orderbot.ordering import allergens
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import Word, bare, keys, storable
from orderbot.tools import TOOLS
from orderbot.tools.calls import Call

_CONFIRM = Call("confirm_order")
_LONGEST_PROSE = 600
_CLAIMS = (
    "placed placing ordered confirmed submitted added adding removed updated changed cancell?ed booked noted received",
    r"processed sent kitchen prepar\w+ cooking ready arriv\w+ delivered coming done on_(its|the)_way all_set in_your",
    "(your|the)_(order|food|meal|cart)(.s|_is|_has|_was|_will) (got|have|put|taken)_(your|the|that)_order",
    r"(?<!feel_)free complimentary on_the_house discount\w* refund\w* costs? priced? total half dozen",
    r"dollars? euros? pounds? bucks cents? allerg\w+ safe contains? vegan vegetarian halal kosher",
)
_CLAIM = re.compile(
    rf"\b({'|'.join(' '.join(_CLAIMS).split()).replace('_', ' ')})\b|[$€£¥₹{{}}<>]|https?:|www\.", re.IGNORECASE
)


def vet_calls(proposed: Sequence[Call], reading: Plan) -> list[Call]:
    """With what only the customer's own words may ask for, and a clearly given address that the model missed."""
    own = [call for call in reading.calls if TOOLS[call.name].audience == "in_person"]
    given = {key for call in proposed if call.name == "place_order" for key, value in call.arguments.items() if value}
    missed = [
        c for c in reading.calls if reading.is_sure and c.name == "place_order" and not c.arguments.keys() <= given
    ]
    return sorted([*own, *proposed, *missed], key=lambda call: call == _CONFIRM)  # last, to meet every change


def grounded(call: Call, said: str, reading: Plan) -> Call:
    """Without the details that the customer never gave: a model that fills in a name or an address has made it up."""
    if call.name != "place_order":
        return call
    heard, digits = set(keys(said)), re.sub(r"\D", "", said)
    arguments = dict(call.arguments)
    for detail in ("address", "table", "name", "note"):
        words = keys(arguments.get(detail) or "")
        numbers_heard = all(word in heard for word in words if word.isdigit())
        if not numbers_heard or sum(word in heard for word in words) * 2 < len(words):
            del arguments[detail]
    if re.sub(r"\D", "", arguments.get("phone") or "")[-7:] not in digits:
        del arguments["phone"]
    if arguments.get("address") and arguments.get("fulfilment") not in (None, "delivery"):
        stated = any(own.name == call.name and "fulfilment" in own.arguments for own in reading.calls)
        arguments["fulfilment"] = arguments["fulfilment"] if stated else "delivery"
    return Call(call.name, arguments)


def safe_prose(menu: Menu, text: str) -> str | None:
    """A model's words, unless they hold a number or an allergen outside a dish's name, or claim something was done."""
    text = storable(text).strip()
    if not text or len(text) > _LONGEST_PROSE or _CLAIM.search(text):
        return None
    rest = _outside_dish_names(menu, text)
    if any(word.key[-1:].isnumeric() for word in rest) or allergens.majors(" ".join(word.text for word in rest)):
        return None
    return text


def _outside_dish_names(menu: Menu, text: str) -> list[Word]:
    words, spelled = bare(text), menu.spell(text)
    rest, at = [], 0
    while at < len(words):
        end = max((hit.end for hit in menu.dish_names.hits(spelled, at) if hit.whole), default=None)
        rest += [] if end else [words[at]]
        at = end or at + 1
    return rest
