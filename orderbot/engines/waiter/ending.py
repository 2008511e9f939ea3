"""Make a plan of a model's calls and checked words, with code's own words where those gave way."""

from collections.abc import Sequence

from orderbot.engines.engine import Plan, Request, Trouble
from orderbot.engines.trace import Trace
from orderbot.engines.waiter.mentions import dishes_named
from orderbot.engines.waiter.second_reading import with_what_code_read
from orderbot.engines.waiter.talk import Talk, is_a_question
from orderbot.ordering.outcome import Said
from orderbot.tools.calls import Call
from orderbot.tools.checkout import NotCaught


def plan_of(request: Request, trace: Trace, calls: Sequence[Call], talk: Talk, doubts: Sequence[NotCaught]) -> Plan:
    state, remarks = request.visit.state, list[Said]()
    only_asks = request.fallback.only_asks or is_a_question(request.message)
    if talk.faults and not calls:
        records = records_for(request, talk)
        calls = records or [Call("get_standing")] * ("state" in talk.faults)
        talk = talk if records and talk.asks else Talk()
        remarks += [] if records else [Trouble("no_answer")]
    elif not calls and talk.moves_on:
        calls = [Call("get_cart")]
    elif not (calls or talk.asks or talk.dishes or only_asks) and (state.cart.lines or state.visit_orders):
        calls = [Call("get_standing")]  # in case it has said "done" in a way that no list holds
    if named := dishes_named(request.visit.menu, talk.text):
        calls = [*calls, Call("point_out", {"dishes": named})]
    calls = with_what_code_read(calls, request.fallback)
    saved = {name for call in calls if call.name == "place_order" for name in call.arguments}
    remarks += [each for each in doubts if each.variant not in saved]
    trace.talk = talk.text
    return Plan(trace, calls, remarks, only_asks=only_asks, model_asks=talk.asks)


def records_for(request: Request, talk: Talk) -> list[Call]:
    """The prices and allergens of the dishes that it was speaking of."""
    visit = request.visit
    dishes = talk.dishes or dishes_named(visit.menu, request.message) or visit.state.discussed
    is_about_them = dishes and set(talk.faults) <= {"allergens", "price"}
    return [Call("point_out", {"dishes": dishes, "with_records": True})] if is_about_them else []
