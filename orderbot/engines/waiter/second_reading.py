"""Set a model's calls beside the reader's, for the few things that code reads better."""

from collections.abc import Sequence
from dataclasses import replace

from orderbot.engines.engine import Plan
from orderbot.tools import TOOLS
from orderbot.tools.calls import Call


def with_what_code_read(proposed: Sequence[Call], reading: Plan) -> list[Call]:
    """What only the customer's own words may ask for, and a clearly given detail that the model missed or mistook."""
    if _quantities(proposed) and min(_quantities(reading.calls), default=1) < 1:
        return list(reading.calls)  # "-2 teas" is asked about, and no model makes it 2
    own = [call for call in reading.calls if TOOLS[call.name].audience == "in_person"]
    details = [call for call in reading.calls if reading.is_sure and call.name == "place_order"]
    given = {key for call in proposed if call.name == "place_order" for key in call.arguments}
    stated = any("fulfilment" in call.arguments for call in reading.calls)
    calls = [call if stated else _delivering(call) for call in proposed]
    missed = [call for call in details if not call.arguments.keys() <= given]
    return sorted([*own, *calls, *missed], key=lambda call: call.name == "confirm_order")  # last, to meet every change


def _quantities(calls: Sequence[Call]) -> list[float]:
    adding = (call for call in calls if call.name in ("add_items", "place_order"))
    return [item.get("quantity", 1) for call in adding for item in call.arguments.get("items") or ()]


def _delivering(call: Call) -> Call:
    """Who gives an address wants delivery."""
    has_address = call.name == "place_order" and "address" in call.arguments
    return replace(call, arguments=call.arguments | {"fulfilment": "delivery"}) if has_address else call
