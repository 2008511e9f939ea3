"""Any conversation, step by step."""

from zoneinfo import ZoneInfo

import streamlit as st

from orderbot.dispatcher import Trace
from orderbot.ordering.words import listed
from orderbot.store import conversations, inbox, shop
from orderbot.store.inbox import Summary
from orderbot.store.tables import Order
from orderbot.web.context import staff_reading
from orderbot.web.markup import inert, transcript
from orderbot.web.traces import trace_html

_PAGE = 50
_MOST_TURNS = 200


def show() -> None:
    st.header("Conversations")
    with st.container(horizontal=True):
        number = st.number_input("Find by order number", 1, 2**31 - 1, None, key="order number")
        page = st.number_input("Page", 1, 10**6)
    with staff_reading() as session:
        zone = shop.load(session).rules.zone
        latest = inbox.latest(session, _PAGE, (page - 1) * _PAGE)
        order = session.get(Order, number) if number else None
    picked = st.session_state.get("conversation") or next((summary.id for summary in latest), None)
    chosen = (order and order.conversation_id) if number else picked
    # Buttons, because a select box knows its choice by a label, which changes whenever the customer writes.
    with st.container(height=240 if latest[5:] else "content", gap="xxsmall", key="conversations"):
        for summary in latest:
            st.button(
                inert(_label(summary, zone)),
                key=f"open-{summary.id}",
                type="primary" if summary.id == chosen else "secondary",
                width="stretch",
                on_click=st.session_state.update,
                args=({"conversation": summary.id, "order number": None},),
            )
    with staff_reading() as session:
        turns = conversations.turns(session, chosen, _MOST_TURNS) if chosen else []
    if not turns:
        st.caption("There is no such conversation, or it has been erased.")
    for turn in turns:
        left, right = st.columns(2)
        left.html(transcript([(turn.message, turn.reply)]))
        right.html(
            trace_html(f"{turn.at.astimezone(zone):%H:%M:%S}", Trace.model_validate_json(turn.trace), with_steps=True)
        )


def _label(summary: Summary, zone: ZoneInfo) -> str:
    numbers = listed(map(str, summary.order_numbers), most=4)
    facts = (
        f"{summary.updated_at.astimezone(zone):%d %b %H:%M}",
        summary.name,
        numbers and f"order {numbers}",
        summary.first_message[:60],
    )
    return " · ".join(filter(None, facts))
