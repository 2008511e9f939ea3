"""Run a plan on a visit, word the reply, and write the turn down."""

from orderbot.dispatcher.answers import Answer, CartView, OrderView, Trace
from orderbot.dispatcher.planning import Plan
from orderbot.dispatcher.running import run_calls
from orderbot.engines.reader import OFF_TOPIC
from orderbot.ordering.refusal import Refusal
from orderbot.store import conversations
from orderbot.store.tables import Conversation, Miss, Turn
from orderbot.tools import TOOLS
from orderbot.tools.allergies import WHICH_ALLERGY, known_allergies
from orderbot.tools.review import ask_again, conclude
from orderbot.tools.visit import Visit


def play(visit: Visit, plan: Plan) -> Answer:
    changes_since_last_turn = list(visit.problems)
    state = visit.state
    state.read_back, state.proposal, state.discussed, state.discussed_before = None, None, [], state.discussed
    state.noted_allergy = False
    lines, details = [line.model_copy() for line in state.cart.lines], state.details.model_copy()
    state.asking = None if state.asking == "allergy" else state.asking
    plan.trace.calls, refusal = run_calls(visit, plan.calls)
    if state.cart.lines != lines and not visit.placed:
        state.earlier_lines = lines
    elif visit.placed or state.noted_allergy or state.details != details:  # "undo" would mean that, not the food
        state.earlier_lines = None
    state.about_an_order = bool(visit.placed or visit.orders)
    allergies = known_allergies(visit) if visit.state.noted_allergy else []
    news = [*changes_since_last_turn, *allergies, *plan.remarks, *(record.result for record in plan.trace.calls)]
    summary, ending = _ending(visit, plan)
    gist = "\n".join(dict.fromkeys(filter(None, [*news, *ending]))) or OFF_TOPIC
    answer = answer_of(visit, f"{summary}\n{gist}".strip(), plan.trace, refusal)
    answer.gist = gist
    return answer


def _ending(visit: Visit, plan: Plan) -> tuple[str, list[str]]:
    """A reply asks one thing, so that a yes can mean only that."""
    if visit.state.proposal:
        return "", []
    if visit.state.asking == "allergy":
        return "", [WHICH_ALLERGY]
    if visit.review:
        return conclude(visit, in_doubt=bool(plan.not_understood))
    is_a_question = plan.only_asks or (plan.calls and not plan.not_understood)
    return "", ask_again(visit) if is_a_question and all(TOOLS[call.name].read_only for call in plan.calls) else []


def answer_of(visit: Visit, reply: str, trace: Trace, refusal: Refusal | None = None) -> Answer:
    return Answer(
        reply=reply,
        cart=CartView.of(visit.bill),
        trace=trace,
        order=OrderView.of_order(visit.placed) if visit.placed else None,
        orders=[OrderView.of_order(order) for order in visit.orders],
        read_back=visit.state.read_back.id if visit.state.read_back else None,
        problems=visit.problems,
        refusal=refusal,
    )


def record_turn(
    visit: Visit, row: Conversation, message: str, message_id: str | None, answer: Answer, plan: Plan
) -> None:
    session, trace = visit.session, plan.trace
    row.state, row.updated_at = visit.state.model_dump_json(exclude_defaults=True), visit.now
    row.origin = "" if visit.forgotten else visit.origin
    if visit.wants_help:
        row.help_asked_at = row.help_asked_at or visit.now
        row.help_is_for_allergy = bool(visit.state.allergies)
    if visit.forgotten:
        conversations.erase_history(session, row.id)
        message, trace = "Forget me", Trace(engine=trace.engine)
    else:
        for understood, texts in ((True, visit.misses), (False, plan.not_understood)):
            session.add_all(
                Miss(conversation_id=row.id, at=visit.now, text=text.lower()[:100], understood=understood)
                for text in texts[:5]
            )
    session.add(
        Turn(
            conversation_id=row.id,
            at=visit.now,
            message_id=message_id,
            message=message,
            reply=answer.reply,
            order_number=answer.order.number if answer.order else None,
            trace=trace.without_history().model_dump_json(exclude_defaults=True),
        )
    )
