"""The kitchen's screen."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

import streamlit as st

from orderbot.ordering.rules import Rules
from orderbot.ordering.status import OPEN, Status
from orderbot.owner import editing
from orderbot.store import conversations, inbox, orders
from orderbot.store.backlog import Backlog, OpenOrder
from orderbot.store.changes import Change
from orderbot.store.inbox import HelpCall
from orderbot.store.tables import Order
from orderbot.web import flood, pulse
from orderbot.web.confirmation import ask_first
from orderbot.web.context import on_tap, show_notice, staff_reading
from orderbot.web.markup import div, table, tag, transcript
from orderbot.web.ticket import ticket
from orderbot.web.undo import undo_button, undoable

Card = TypeVar("Card")


class Column(NamedTuple):
    title: str
    button: str
    then: Status


_COLUMNS: dict[Status, Column] = {
    "new": Column("New", "Accept", "accepted"),
    "accepted": Column("Cooking", "Ready", "ready"),
    "ready": Column("Ready", "Completed", "completed"),
}
_ORDERS_A_PAGE = 15
_CALLS_A_PAGE = 3


def pause_switch(rules: Rules) -> None:
    key = f"paused-{rules.paused}"
    st.toggle(
        "Pause new orders",
        rules.paused,
        key=key,
        on_change=on_tap(editing.pause, not rules.paused),
    )


def show() -> None:
    with staff_reading() as session:
        rules, waiting, _ = drawn = pulse.view(session)
        recent = orders.newest(session, 30)
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        pause_switch(rules)
        st.button("Test the sound", key="test-sound")
        undo_button()
        show_notice(as_toast=True)
    with st.container(key="calls"):
        if waiting.calls:
            _calls(waiting, rules)
    for status, column in zip(OPEN, st.columns(3), strict=True):
        with column:
            _orders(waiting, status, rules)
    finished = [(f"Order {order.number}", order.status, order.name) for order in recent if order.status not in OPEN]
    with st.container():
        if finished:
            st.html(table(("Lately finished", "", ""), finished[:8]))
    with st.container(key="pulse"):
        pulse.watch(drawn)
    flood.confirmation()


def _page_of(cards: Sequence[Card], size: int, title: str, allergies: int) -> Sequence[Card]:
    """Under a heading that counts them all."""
    note = tag("span", f" {allergies} with an allergy" if allergies else "", style="warning")
    st.html(div("", tag("span", f"{title} ({len(cards)})", style="heading"), note))
    with st.container():
        pages = ceil(len(cards) / size)
        page = st.pagination(pages, max_visible_pages=5, key=f"page-{title}") if pages > 1 else 1
    return cards[(page - 1) * size : page * size]


def _calls(waiting: Backlog, rules: Rules) -> None:
    allergies = sum(call.help_is_for_allergy for call in waiting.calls)
    shown = _page_of(waiting.calls, _CALLS_A_PAGE, "Calls for a person", allergies)
    for call, column in zip(shown, st.columns(len(shown)), strict=True):
        with column, st.container(border=True, key=f"card-{call.id}"):
            _call(waiting, call, rules)


def _call(waiting: Backlog, call: HelpCall, rules: Rules) -> None:
    with staff_reading() as session:
        turns = conversations.turns(session, call.id, 6)
        reason = inbox.reason_for(session, call)
    numbers = [f"order {order.number}" for order in waiting.of_conversation(call.id).orders[-3:]]
    since = f"A customer needs a person, since {call.help_asked_at.astimezone(rules.zone):%H:%M}"
    st.html(
        div(
            "",
            div("alert", "ALLERGY" if call.help_is_for_allergy else ""),
            div("name", " · ".join([since, *numbers])),
            div("", reason and f"The assistant's note: {reason}"),
            div("called", transcript((turn.message, turn.reply) for turn in turns)),
        )
    )
    with st.container(horizontal=True, gap="xsmall"):
        dismiss = undoable("call dealt with", Change.move, Backlog(calls=[call]), "completed")
        st.button("Dealt with", key=f"helped-{call.id}", on_click=dismiss)
        flood.clear_button(waiting, call.id, call.origin, call.id)


def _orders(waiting: Backlog, status: Status, rules: Rules) -> None:
    column = waiting.column(status)
    shown = _page_of(column, _ORDERS_A_PAGE, _COLUMNS[status].title, sum(bool(each.allergies) for each in column))
    with staff_reading() as session:
        whole = orders.numbered(session, [seen.number for seen in shown])
    for seen, order in zip(shown, whole, strict=True):
        with st.container(border=True, key=f"card-{seen.number}"):
            _order(waiting, seen, order, rules)


def _order(waiting: Backlog, seen: OpenOrder, order: Order, rules: Rules) -> None:
    number, (_, label, then) = seen.number, _COLUMNS[seen.status]
    key = f"{number}-{seen.version}"  # a tap on a card that has since changed lands nowhere
    move, reject = (
        undoable(f"order {number} {status}", Change.move, Backlog([seen]), status) for status in (then, "rejected")
    )
    alert = "ALLERGY ALERT: read the call above" if waiting.has_alert(seen) else ""
    st.html(div("", div("alert", alert), ticket(order, rules.zone)))
    st.button(label, key=f"next-{key}", type="primary", width="stretch", on_click=move)
    with st.container(horizontal=True, gap="xsmall"):
        if seen.status != "ready":
            for step, minutes in (("−5 min", -5), ("+10 min", 10)):
                delay = undoable(f"order {number} {step}", Change.delay, number, minutes)
                st.button(step, key=f"delay{minutes}-{number}", on_click=delay)
        st.link_button("Print", f"/staff/ticket/{number}")
        ask_first(
            "Reject", "The customer will be told.", f"Yes, reject order {number}", key=f"reject-{key}", on_yes=reject
        )
        flood.clear_button(waiting, seen.conversation_id, seen.origin, str(number))
