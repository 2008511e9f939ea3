"""The reader: a parser that knows English from `english/`, and learns the food from the menu. It is no language model.

1. `spans`: every way to read each stretch of words, each with a cost.
2. `chart` lays the grammar over them, with `dishes` and `naming` for the food.
3. `parser`: the cheapest ways to cover the whole message with clauses.
4. `trust` turns clauses that are part of a question or a story back into talk, and `topics` says what talk is about.
5. `resolution` plays each reading on a copy of the cart, the `bench`.
6. `decision` acts on a clear winner, and asks about a close race.

A message in another language comes to it through `foreign`.
"""

from collections.abc import Iterator
from dataclasses import replace

from orderbot import logs
from orderbot.engines.engine import Plan, Request, Trouble
from orderbot.engines.reader.bench import Bench, Remark
from orderbot.engines.reader.chart import Chart
from orderbot.engines.reader.decision import WhichReading, best_readings, offers_for
from orderbot.engines.reader.foreign import ForeignMessage
from orderbot.engines.reader.responses import answer_idle, plan_for
from orderbot.engines.reader.spans import Spans, TooTangledError, without
from orderbot.engines.trace import Trace
from orderbot.ordering.state import Offer, State
from orderbot.tools.calls import Call
from orderbot.wording.glossary import GLOSSED


class Reader:
    def propose(self, request: Request) -> Plan:
        try:
            return read(request)
        except TooTangledError:
            return Plan(Trace(engine="reader"), [], [Remark("too_tangled")], [request.message], is_sure=False)
        except Exception as error:
            logs.crash("reader_failed", error)
            return Plan(Trace(engine="reader"), remarks=[Trouble("not_followed")], is_sure=False)


def read(request: Request) -> Plan:
    visit, typed = request.visit, request.message.strip().casefold()
    if offer := next((each for each in visit.state.offers if each.calls and each.label.casefold() == typed), None):
        return Plan(Trace(engine="reader"), [Call(*call) for call in offer.calls])
    if visit.state.language not in GLOSSED:
        return _read_english(request, is_answered=bool(request.taken))
    foreign = ForeignMessage(visit, without(request.message, request.taken))
    english = replace(request, message=foreign.english, taken=())
    return foreign.complete(_read_english(english, is_answered=bool(request.taken) or foreign.has_more))


def _read_english(request: Request, *, is_answered: bool) -> Plan:
    state = request.visit.state
    state = state.model_copy(update={"allergies": [*request.allergies, *state.allergies]})
    visit, trace = replace(request.visit, state=state), Trace(engine="reader")
    chart = Chart(Spans(visit.menu, request.message, request.taken), set(_situation(state)))
    if offer := _offer_taken(chart, state.offers, is_a_yes=request.is_a_yes):
        return Plan(trace, [Call(*call) for call in offer.calls])
    if request.is_a_yes:  # before a dish with "OK" in its name can claim the word
        answer_idle(bench := Bench(visit), {"yes"})
        return Plan(trace, bench.calls, bench.remarks)
    best, *rivals = best_readings(visit, chart)
    if rivals and (offers := offers_for([best, *rivals]))[1:]:
        return Plan(trace, remarks=[WhichReading([offer.label for offer in offers])], is_sure=False, offers=offers)
    return plan_for(best, chart, is_answered=is_answered)


def _situation(state: State) -> Iterator[str]:
    """What a rule's `when` may name."""
    yield f"asked for {state.asking}"
    yield from ["address known"] if state.details.address else []
    yield from ["address missing"] if state.details.fulfilment == "delivery" and not state.details.address else []
    yield from ["question waiting"] if state.questions else []
    yield (
        "cart filled"
        if state.cart.lines or state.questions
        else "order placed"
        if state.visit_orders
        else "nothing yet"
    )


def _offer_taken(chart: Chart, offers: list[Offer], *, is_a_yes: bool) -> Offer | None:
    """By its place, as in "the second", or by a yes to the only one."""
    offers, spans = [offer for offer in offers if offer.calls], chart.spans
    places = [int(span.value) for span in chart.match("which_offer", 0) if spans.mark(span.end)] if offers else []
    by_place = [offers[place - (place > 0)] for place in places if abs(place) <= len(offers)]
    return next(iter(by_place or (offers if is_a_yes and not offers[1:] else [])), None)
