"""Any conversation, step by step."""

import streamlit as st

from orderbot.dispatcher import Trace
from orderbot.store import conversations, inbox, shop
from orderbot.store.tables import Order
from orderbot.web.context import staff_reading
from orderbot.web.markup import transcript
from orderbot.web.traces import trace_html

_PAGE = 50
_MOST_TURNS = 200


def show() -> None:
    st.header("Conversations")
    with st.container(horizontal=True):
        number = st.number_input("Find by order number", 1, 2**31 - 1, None)
        page = st.number_input("Page", 1, 10**6)
    with staff_reading() as session:
        zone = shop.load(session).rules.zone
        latest = inbox.latest(session, _PAGE, (page - 1) * _PAGE)
        order = session.get(Order, number) if number else None
    labels = {row.id: f"{row.updated_at.astimezone(zone):%d %b %H:%M} · {row.id[:16]}" for row in latest}
    chosen = (
        (order and order.conversation_id)
        if number
        else st.selectbox("Conversation", list(labels), format_func=labels.__getitem__)
    )
    if not chosen:
        st.caption("There is no such conversation, or it has been erased.")
        return
    with staff_reading() as session:
        turns = conversations.turns(session, chosen, _MOST_TURNS)
    for turn in turns:
        left, right = st.columns(2)
        left.html(transcript([(turn.message, turn.reply)]))
        right.html(
            trace_html(f"{turn.at.astimezone(zone):%H:%M:%S}", Trace.model_validate_json(turn.trace), with_steps=True)
        )
