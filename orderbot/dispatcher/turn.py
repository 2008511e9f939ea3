"""Load the conversation, get a plan, and run and save it in one transaction."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from time import monotonic

from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from orderbot import logs
from orderbot.dispatcher.answers import Answer, CallRecord, Trace
from orderbot.dispatcher.callers import Caller
from orderbot.dispatcher.planning import Plan, Planner
from orderbot.dispatcher.playing import answer_of, play, record_turn
from orderbot.dispatcher.routing import Router
from orderbot.dispatcher.running import run_calls
from orderbot.dispatcher.screening import allergies_written_in
from orderbot.dispatcher.turn_queue import Queues
from orderbot.ordering.refusal import Refusal, Unavailable
from orderbot.ordering.words import storable
from orderbot.settings import Mode, Settings
from orderbot.store import conversations, limits, orders, shop
from orderbot.store.database import Database, cause_of
from orderbot.store.tables import Conversation, Order
from orderbot.tools import TOOLS
from orderbot.tools.browsing import build_indexes
from orderbot.tools.cart import refresh
from orderbot.tools.registry import Call
from orderbot.tools.visit import Consent, Visit

MOST_CHARACTERS = 2000
_LATEST_ORDERS = 20
_NOBODY = Caller("")
_ALREADY_ANSWERED = "I have already answered that message."
_TOO_LONG = f"Sorry, that is too long for me to read. Could you say it in under {MOST_CHARACTERS:,} characters?"
_TOO_FAST = "That is a lot of messages at once, so I haven't read this one. Please wait a minute and send it again."
_NOT_SAVED = "Sorry, I can't reach our order book. That message changed nothing and placed no order. Please try again."
_UNKNOWN = (
    "Sorry, I lost touch with our order book, and can't tell whether your order was placed. "
    "Please confirm again in a moment: it will never be placed twice."
)


class Dispatcher:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        token_ledger: Database | None = None,
    ) -> None:
        """A throwaway restaurant counts its tokens in the real one's `token_ledger`."""
        self.database, self.settings, self.clock = database, settings, clock
        self.planner = Planner(settings)
        self._router = Router(self.planner, settings, database, token_ledger or database)
        self._queues = Queues()

    def chat(
        self,
        caller: Caller,
        message: str,
        mode: Mode | None = None,
        message_id: str | None = None,
        shown: str | None = None,
    ) -> Answer:
        """Answer a message. One sent again under the same `message_id` gets its first reply and changes nothing.

        A yes is to what was on show when it was sent. A page says what that was, as another tab may have moved on.
        """
        started = monotonic()
        too_long, message = len(message) > MOST_CHARACTERS, storable(message[:MOST_CHARACTERS])
        with _told_truthfully(), self._queues.join(caller.conversation) as ahead:
            seen = self._admit(caller)
            shown = seen.state.awaited if shown is None else shown
            if ahead:
                ahead.wait()
                seen = self._admit(caller)
            if too_long:
                message, plan = f"{message[:100]}…", Plan(Trace(engine="reader"), remarks=[_TOO_LONG])
                return self._finish(caller, message, plan, started)
            rehearse = partial(self._rehearse, caller)
            plan = self._router.plan(seen, message, shown, mode or self.settings.mode, started, rehearse)
            return self._finish(caller, message, plan, started, message_id)

    def act(self, caller: Caller, *calls: Call, said: str = "", consent: Consent | None = None) -> Answer:
        """Run calls for a button or an outside agent."""
        started = monotonic()
        with _told_truthfully(), self._queues.join(caller.conversation) as ahead:
            if ahead:
                ahead.wait()
            noted = allergies_written_in(self._admit(caller), calls)
            plan = Plan(Trace(engine="button" if caller.in_browser else "api"), [*noted, *calls], consent=consent)
            return self._finish(caller, said or calls[0].name, plan, started)

    def act_alone(self, call: Call, caller: Caller = _NOBODY) -> Answer:
        """Run a call that belongs to no conversation."""
        with _told_truthfully():
            if caller.message_limits:
                self._admit(caller)
                with self.database.write() as session:
                    limits.spend(session, caller.message_limits, self.clock())
            with self.database.read() if TOOLS[call.name].read_only else self.database.write() as session:
                visit = self._visit(session, caller, None)
                records, refusal = run_calls(visit, [call])
                return answer_of(visit, records[0].result, Trace(engine="api", calls=records), refusal)

    @contextmanager
    def view(self, caller: Caller) -> Iterator[Visit]:
        """The conversation as it stands. Nothing done to it is saved."""
        with self.database.read() as session:
            yield self._visit(session, caller, session.get(Conversation, caller.conversation))

    def _visit(self, session: Session, caller: Caller, row: Conversation | None) -> Visit:
        now, today = self.clock(), shop.load(session)
        state = conversations.state_of(row, now)
        visit = Visit(
            session, today.menu, today.rules, now, caller.conversation, state, caller.in_browser, caller.order_limits
        )
        visit.origin, visit.last_read_back = caller.origin, state.read_back
        if state.orders_placed:
            visit.own_orders = orders.current(session, caller.conversation, min(state.visit_orders, _LATEST_ORDERS))
        refresh(visit)
        return visit

    def _admit(self, caller: Caller) -> Visit:
        with self.view(caller) as seen:
            limits.require_room(seen.session, caller.message_limits, seen.now, _TOO_FAST)
        build_indexes(seen.menu)  # now, and not while other customers wait for the write lock
        return seen

    def _rehearse(self, caller: Caller, calls: Sequence[Call]) -> list[CallRecord]:
        with self.database.write() as session:
            records, _ = run_calls(self._visit(session, caller, session.get(Conversation, caller.conversation)), calls)
            session.rollback()
        return records

    def _finish(
        self, caller: Caller, message: str, plan: Plan, started: float, message_id: str | None = None
    ) -> Answer:
        answer = None
        try:
            with self.database.write() as session:
                row = conversations.lock(session, caller.conversation, self.clock())
                visit = self._visit(session, caller, row)
                if message_id and (earlier := conversations.turn_for(session, caller.conversation, message_id)):
                    visit.placed = session.get(Order, earlier.order_number) if earlier.order_number else None
                    return answer_of(visit, earlier.reply or _ALREADY_ANSWERED, plan.trace)
                visit.consent = plan.consent
                answer = play(visit, plan)
                plan.trace.seconds = monotonic() - started
                record_turn(visit, row, message, message_id, answer, plan)
                limits.spend(session, caller.message_limits, visit.now)
        except SQLAlchemyError:
            if not (answer and answer.order and plan.consent and self._went_through(caller, plan.consent)):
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

    def _went_through(self, caller: Caller, consent: Consent) -> bool:
        """A commit can fail to answer and still have happened. The lock waits for one that is still on its way."""
        try:
            with self.database.read() as session:
                session.get(Conversation, caller.conversation, with_for_update=True)
                return orders.for_read_back(session, caller.conversation, consent.read_back or "") is not None
        except SQLAlchemyError as error:
            logs.event("database_failed", logging.ERROR, cause=cause_of(error), while_placing=True)
            raise Unavailable(_UNKNOWN) from error


@contextmanager
def _told_truthfully() -> Iterator[None]:
    """Whatever goes wrong has been rolled back, and becomes words for the customer."""
    try:
        yield
    except Refusal:
        raise
    except SQLAlchemyError as error:
        logs.event("database_failed", logging.ERROR, cause=cause_of(error))
        raise Unavailable(_NOT_SAVED) from error
    except Exception as error:
        logs.crash("turn_failed", error)
        raise Unavailable("Sorry, something went wrong. That message changed nothing. Please try again.") from error
