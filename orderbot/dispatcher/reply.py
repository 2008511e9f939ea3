"""Run a plan's calls on a visit, and put their outcomes together as one reply."""

from collections.abc import Sequence

from orderbot.dispatcher.answers import Answer, CartView, OrderView
from orderbot.dispatcher.offers import offers_for
from orderbot.engines.engine import Plan, Trouble
from orderbot.engines.trace import CallRecord, Trace
from orderbot.ordering.outcome import Problem, Said
from orderbot.ordering.state import State
from orderbot.tools import TOOLS
from orderbot.tools.allergies import WhichAllergy, known_allergies
from orderbot.tools.calls import Result, run_calls
from orderbot.tools.checkout import Placed
from orderbot.tools.customer import Forgotten
from orderbot.tools.review import ask_again, conclude, show_only
from orderbot.tools.signals import Concerns, Ending
from orderbot.tools.visit import Visit
from orderbot.wording import say


def reply_to(visit: Visit, plan: Plan) -> Answer:
    state = visit.state
    state.begin_turn()
    lines, details = [line.model_copy() for line in state.cart.lines], state.details.model_copy()
    results = run_calls(visit, plan.calls)
    allergies = list(known_allergies(visit)) if state.noted_allergy else []
    answer = answer_of(visit, plan.trace, results, [*visit.news, *allergies])
    if state.cart.lines != lines and not answer.order and not answer.has(Forgotten):
        state.earlier_lines = lines
    elif answer.order or state.noted_allergy or state.details != details:  # "undo" would mean that, not the food
        state.earlier_lines = None
    state.about_an_order = bool(answer.order or answer.orders)
    summary, ending = _ending(visit, plan, answer.outcomes)
    state.offers = offers_for(state, plan, answer.outcomes, ending)
    remarks = [] if plan.offers else plan.remarks  # a question stands last, in the ending
    rows = [*map(say, (*visit.news, *allergies, *remarks)), *(call.result for call in plan.trace.calls)]
    before, after = _talk_around(state, plan, answer)
    facts = list(dict.fromkeys(filter(None, [*rows, *map(say, ending)])))
    answer.gist = "\n".join(filter(None, [before, *facts, after])) or say(Trouble("off_topic"))
    answer.reply = "\n".join(filter(None, [before, say(summary), *facts, after])) or answer.gist
    answer.read_back = state.read_back.id if state.read_back else None
    return answer


def _talk_around(state: State, plan: Plan, answer: Answer) -> tuple[str, str]:
    """A model's words stand first, unless their question is the reply's. Beside what is final, code alone speaks."""
    trace = plan.trace
    if state.proposal or _confirms(plan):
        trace.talk = ""
    is_last = _model_asks(state, plan) and not state.asking
    state.model_asked = bool(trace.talk) and (plan.model_asks or not answer.has(Ending))
    return ("", trace.talk) if is_last else (trace.talk, "")


def _model_asks(state: State, plan: Plan) -> bool:
    """In the place of code's next question, though not of one about a dish, which has buttons."""
    return plan.model_asks and not state.questions and not _confirms(plan)


def _confirms(plan: Plan) -> bool:
    return any(call.name == "confirm_order" for call in plan.calls)


def _ending(visit: Visit, plan: Plan, outcomes: Sequence[Said]) -> tuple[Said | None, list[Said]]:
    """A reply asks one thing, so that a yes can mean only that."""
    if visit.state.proposal:
        return None, []
    endings = [outcome.with_cart for outcome in outcomes if isinstance(outcome, Ending)]
    with_cart = endings[-1] if endings else bool(visit.news)
    if plan.offers or (_model_asks(visit.state, plan) and visit.state.asking != "allergy"):
        visit.state.asking = "allergy" if visit.state.asking == "allergy" else None  # that one waits its turn
        summary, warnings = show_only(visit) if with_cart else (None, [])
        return summary, [*warnings, *(plan.remarks if plan.offers else ())]
    if visit.state.asking == "allergy":
        return None, [WhichAllergy()]
    if with_cart:
        return conclude(visit, outcomes, in_doubt=bool(plan.not_understood))
    is_a_question = plan.only_asks or (plan.calls and not (plan.not_understood or plan.trace.talk))
    return None, ask_again(visit) if is_a_question and all(TOOLS[call.name].read_only for call in plan.calls) else []


def answer_of(visit: Visit, trace: Trace, results: Sequence[Result], news: Sequence[Said] = ()) -> Answer:
    """With the results' own words as its reply."""
    outcomes = [*news, *(outcome for result in results for outcome in result.outcomes)]
    trace.calls = [CallRecord.of(result) for result in results]
    return Answer(
        reply="\n".join(call.result for call in trace.calls),
        cart=CartView.of(visit.bill),
        trace=trace,
        outcomes=outcomes,
        order=next((OrderView.of_order(each.order) for each in outcomes if isinstance(each, Placed)), None),
        orders=[OrderView.of_order(each.order) for each in outcomes if isinstance(each, Concerns)],
        read_back=visit.state.read_back.id if visit.state.read_back else None,
        problems=list(dict.fromkeys(say(each) for each in outcomes if isinstance(each, Problem))),
        refusal=next((result.refusal for result in reversed(results) if result.refusal), None),
    )
