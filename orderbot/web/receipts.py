"""The customer's placed orders, kept up to date."""

import streamlit as st

from orderbot.store.tables import Order
from orderbot.tools.calls import Call
from orderbot.tools.placed import progress
from orderbot.tools.visit import Visit
from orderbot.web.context import dispatcher, in_this_language, visitor
from orderbot.web.markup import receipt
from orderbot.web.pending import press
from orderbot.wording import message, say

_POLL_SECONDS = {True: 2, False: 15}  # by whether an order is open: the kitchen may yet undo finishing one
_FINISHED_SHOWN = 3


def show(visit: Visit) -> None:
    """Every open order, however many, and the latest few."""
    shown = {order.number or 0 for order in (*visit.open_orders, *visit.own_orders[-_FINISHED_SHOWN:])}
    if shown:
        is_open = bool(visit.open_orders)
        st.fragment(in_this_language(_receipts), run_every=_POLL_SECONDS[is_open])(sorted(shown, reverse=True), is_open)


def _receipts(numbers: list[int], was_open: bool) -> None:
    """By number, so that a customer who asked to be forgotten still sees how an order ends."""
    with dispatcher().view(visitor()) as visit:
        placed = [visit.session.get_one(Order, number) for number in numbers]
    for order in placed:
        with st.container(border=True, key=f"card-{order.number}"):
            st.html(receipt(visit.menu, order, say(progress(visit, order))))
            if order.status == "new" and st.button(message("page.cancel_this"), key=f"cancel-{order.number}"):
                press(message("page.cancel_order", number=order.number), Call("cancel_order", {"number": order.number}))
                st.rerun()
    if was_open != bool(visit.open_orders) and all(order.conversation_id for order in placed):
        st.rerun()  # to poll at the other pace
