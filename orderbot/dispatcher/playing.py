"""Run a plan on a visit, word the reply, and write the turn down."""

from orderbot.dispatcher.answers import Answer, CartView, OrderView, Trace
from orderbot.dispatcher.planning import Plan
from orderbot.dispatcher.running import run_calls
from orderbot.engines.reader import OFF_TOPIC
from orderbot.ordering.refusal import Refusal
from orderbot.store import conversations
from orderbot.store.tables import Conversation, Miss, Turn
from orderbot.tools.review import conclude
from orderbot.tools.visit import Visit


def play(visit: Visit, plan: Plan) -> Answer:
    changes_since_last_turn = list(visit.problems)
    state = visit.state
    state.read_back, state.discussed, state.discussed_before = None, [], state.discussed
    state.noted_allergy = False
    lines, details = [line.model_copy() for line in state.cart.lines], state.details.model_copy()
    state.asking = None if state.asking == "allergy" else state.asking
    plan.trace.calls, refusal = run_calls(visit, plan.calls)
    parts = [*changes_since_last_turn, *(record.result for record in plan.trace.calls), *plan.remarks]
    if plan.asks_about_allergy:  # that comes before any read-back
        visit.state.asking = "allergy"
    elif visit.review:
        parts.append(conclude(visit))
    if state.cart.lines != lines and not visit.placed:
        state.earlier_lines = lines
    elif visit.placed or state.noted_allergy or state.details != details:  # "undo" would mean that, not the food
        state.earlier_lines = None
    reply = "\n".join(dict.fromkeys(filter(None, parts)))
    return answer_of(visit, reply or OFF_TOPIC, plan.trace, refusal)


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
    row.origin = visit.origin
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
            trace=trace.model_dump_json(exclude_defaults=True),
        )
    )
