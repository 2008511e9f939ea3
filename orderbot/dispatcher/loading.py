"""Load a conversation, and bring its cart into line with today's menu and rules."""

from dataclasses import replace
from datetime import datetime

from sqlmodel import Session

from orderbot.dispatcher.callers import Caller
from orderbot.ordering.editing.refreshing import refresh
from orderbot.ordering.outcome import Problem
from orderbot.store import conversations, orders, shop
from orderbot.store.tables import Conversation
from orderbot.tools.visit import Visit
from orderbot.wording import LANGUAGES

_LATEST_ORDERS = 20


class AllergiesLapsed(Problem):
    pass


def load_visit(session: Session, caller: Caller, row: Conversation | None, now: datetime) -> Visit:
    today, state = shop.load(session), conversations.state_of(row, now)
    if "language" not in state.model_fields_set or state.language not in LANGUAGES:
        state.language = caller.language
    latest, ways = min(state.visit_orders, _LATEST_ORDERS), today.rules.fulfilment
    visit = Visit(
        session,
        today.menu,
        today.rules,
        now,
        caller.conversation,
        state,
        caller.in_browser,
        caller.order_limits,
        caller.origin,
        own_orders=orders.current(session, caller.conversation, latest) if state.orders_placed else (),
        last_read_back=state.read_back,
    )
    lapsed, state.allergies_lapsed = [AllergiesLapsed()] if state.allergies_lapsed else [], False
    if state.details.fulfilment not in ways:
        state.details.fulfilment = None if ways[1:] else ways[0]
    editor = visit.editor()
    refresh(editor)
    return replace(visit, news=[*lapsed, *editor.met])
