"""Run a plan on the conversation as it now is, and save the turn, in one transaction."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from time import monotonic

from pydantic_core import to_json
from sqlalchemy.exc import SQLAlchemyError

from orderbot import logs
from orderbot.dispatcher.answers import Answer, OrderView
from orderbot.dispatcher.callers import Caller
from orderbot.dispatcher.loading import load_visit
from orderbot.dispatcher.reply import answer_of, reply_to
from orderbot.engines.engine import Plan, Trouble
from orderbot.engines.trace import Trace
from orderbot.ordering.problems import NotOnMenu
from orderbot.ordering.refusal import Unavailable
from orderbot.ordering.state import State
from orderbot.store import conversations, limits, orders
from orderbot.store.database import Database, cause_of
from orderbot.store.tables import Conversation, Miss, Order, Turn
from orderbot.tools.customer import Forgotten
from orderbot.tools.signals import Missed, NeedsStaff
from orderbot.tools.visit import Consent, Visit
from orderbot.wording import current_language, message, say


@dataclass(frozen=True)
class Heard:
    caller: Caller
    message: str
    started: float
    message_id: str | None = None


def save_turn(database: Database, heard: Heard, plan: Plan, clock: Callable[[], datetime]) -> Answer:
    caller, answer = heard.caller, None
    try:
        with database.write() as session:
            row = conversations.lock(session, caller.conversation, clock())
            visit = replace(load_visit(session, caller, row, clock()), consent=plan.consent)
            if heard.message_id and (earlier := conversations.turn_for(session, row.id, heard.message_id)):
                return _as_before(visit, earlier, plan.trace)
            visit.state.language = current_language()
            answer = reply_to(visit, plan)
            plan.trace.seconds = monotonic() - heard.started
            _write_down(visit, row, heard, plan, answer)
            limits.spend(session, caller.message_limits, visit.now)
    except SQLAlchemyError:
        if not (answer and answer.order and plan.consent and _went_through(database, caller, plan.consent)):
            raise
    logs.event(
        "turn",
        conversation=caller.conversation[:20],
        engine=plan.trace.engine,
        calls=[call.name for call in plan.calls],
        model_calls=len(plan.trace.steps),
        tokens=plan.trace.tokens,
        ms=round(plan.trace.seconds * 1000),
        order=answer.order.number if answer.order else None,
    )
    return answer


def _as_before(visit: Visit, earlier: Turn, trace: Trace) -> Answer:
    answer = answer_of(visit, trace, [], visit.news)
    order = visit.session.get(Order, earlier.order_number) if earlier.order_number else None
    answer.reply = earlier.reply or say(Trouble("already_answered"))
    answer.order = OrderView.of_order(order) if order else None
    return answer


def _write_down(visit: Visit, row: Conversation, heard: Heard, plan: Plan, answer: Answer) -> None:
    session, said, trace = visit.session, heard.message, plan.trace
    row.state, row.updated_at, row.origin = _stored(visit.state), visit.now, visit.origin
    if answer.has(NeedsStaff):
        row.help_asked_at = row.help_asked_at or visit.now
        row.help_is_for_allergy = bool(visit.state.allergies)
    if answer.has(Forgotten):
        conversations.erase_history(session, row.id)
        row.origin, said, trace = "", message("page.forget"), Trace(engine=trace.engine)
    else:
        missed = [each.name for each in answer.outcomes if isinstance(each, Missed | NotOnMenu)]
        for understood, texts in ((True, missed), (False, plan.not_understood)):
            session.add_all(
                Miss(conversation_id=row.id, at=visit.now, text=text.lower()[:100], understood=understood)
                for text in texts[:5]
            )
    session.add(
        Turn(
            conversation_id=row.id,
            at=visit.now,
            message_id=heard.message_id,
            message=said,
            reply=answer.reply,
            order_number=answer.order.number if answer.order else None,
            trace=trace.model_dump_json(exclude_defaults=True),
        )
    )


def save_language(database: Database, caller: Caller, clock: Callable[[], datetime]) -> None:
    """Make the current language the conversation's. The last reply's buttons, which are in the old one, go."""
    with database.write() as session:
        row = conversations.lock(session, caller.conversation, now := clock())
        state = conversations.state_of(row, now).model_copy(update={"offers": []})
        row.state, row.updated_at = _stored(state), now
        limits.spend(session, caller.message_limits, now)


def _stored(state: State) -> str:
    """With its language, even if that is the default: English may be a choice. It outlasts "forget me"."""
    return to_json({**state.model_dump(mode="json", exclude_defaults=True), "language": current_language()}).decode()


def _went_through(database: Database, caller: Caller, consent: Consent) -> bool:
    """A commit can fail to answer and still have happened. The lock waits for one that is still on its way."""
    try:
        with database.read() as session:
            session.get(Conversation, caller.conversation, with_for_update=True)
            return orders.for_read_back(session, caller.conversation, consent.read_back or "") is not None
    except SQLAlchemyError as error:
        logs.event("database_failed", logging.ERROR, cause=cause_of(error), while_placing=True)
        raise Unavailable(say(Trouble("unknown"))) from error
