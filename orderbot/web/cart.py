"""The cart with its controls, and the receipts of placed orders."""

from collections.abc import Sequence

import streamlit as st

from orderbot.ordering.bill import BilledLine
from orderbot.ordering.rules import FULFILMENT_WORDS
from orderbot.ordering.status import OPEN
from orderbot.store import orders
from orderbot.store.tables import Order
from orderbot.tools.placed import progress
from orderbot.tools.review import Review, details_for_order, handover, review, warning_for
from orderbot.tools.visit import Consent, Visit
from orderbot.web.context import dispatcher, visitor
from orderbot.web.markup import div, line_html, receipt, totals
from orderbot.web.pending import press

_LABELS = {
    "address": "Delivery address",
    "table": "Table",
    "name": "Name",
    "phone": "Phone",
    "note": "A note for the order (optional)",
}
_POLL_SECONDS = 2


def show(visit: Visit, placed: Sequence[Order]) -> None:
    state = visit.state
    if state.cart.lines or visit.problems or not placed:
        with st.container(border=True, key="cart"):
            _cart(visit)
    if placed:
        is_open = any(order.status in OPEN for order in placed)
        st.fragment(_receipts, run_every=_POLL_SECONDS if is_open else None)(len(placed), is_open)
    with st.container(horizontal=True, gap="medium"):
        st.button("Talk to a person", type="tertiary", on_click=press, args=("Talk to a person", "call_staff"))
        if state.orders_placed and not state.remembered:
            st.button("Remember me", type="tertiary", on_click=press, args=("Remember me", "remember_me"))
        if state.orders_placed or state.remembered or state.allergies:
            st.button("Forget me", type="tertiary", on_click=press, args=("Forget me", "forget_me"))


def _cart(visit: Visit) -> None:
    bill = visit.bill
    st.html(
        div(
            "",
            div("heading", "Your order"),
            div("warning", " ".join(visit.problems)),
            div("small", "" if bill.lines else "Nothing yet."),
        )
    )
    if not bill.lines:
        return
    for line in bill.lines:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
            st.html(line_html(bill, line, warning_for(visit, line)))
            _step(line, "−", -1)
            _step(line, r"\+", 1)
    st.html(totals(bill))
    reviewed = review(visit)
    _details(visit, reviewed)
    if not reviewed.read_back:
        st.html(div("warning" if reviewed.asking in (None, "postcode") else "small", reviewed.question))
    st.button(
        f"Place order · {bill.show(bill.total)}".replace("$", r"\$"),
        key=f"place-{reviewed.read_back}",  # a click on an older cart can never land on this one
        type="primary",
        width="stretch",
        disabled=not reviewed.read_back,
        on_click=press,
        args=("Place order", "confirm_order", {}, Consent(reviewed.read_back, on_screen=True)),
    )


def _step(line: BilledLine, label: str, change: int) -> None:
    quantity = line.quantity + change
    said = f"Make it {quantity} × {line.dish}" if quantity else f"Remove {line.dish}"
    st.button(
        label,
        key=f"step{change}-{line.id}",
        on_click=press,
        args=(said, "change_item", {"item_name": f"#{line.id}", "quantity": quantity}),
    )


def _details(visit: Visit, reviewed: Review) -> None:
    details, rules = details_for_order(visit), visit.rules
    if rules.fulfilment[1:]:
        with st.container(horizontal=True, gap="xsmall"):
            for way in rules.fulfilment:
                word = FULFILMENT_WORDS[way].capitalize()
                chosen = ":material/check:" if way == details.fulfilment else None
                st.button(
                    word, icon=chosen, width="stretch", on_click=press, args=(word, "place_order", {"fulfilment": way})
                )
    if details.fulfilment is None:
        return
    needed = [
        *{"delivery": ["address"], "dine_in": ["table"]}.get(details.fulfilment, []),
        *dict.fromkeys(rules.contact),
    ]
    if reviewed.read_back:
        when = f"{handover(details)}, in about {rules.minutes_for(details.fulfilment)} minutes"
        allergies = visit.state.allergies and f"Allergies: {', '.join(visit.state.allergies)}"
        st.html(
            div("small", " · ".join(filter(None, (when, details.name, details.phone, details.note, allergies or ""))))
        )
    if needed:
        with (
            st.container() if reviewed.asking else st.expander("Change details", type="compact"),
            st.form("details", border=False),
        ):
            fields = {name: f"detail-{name}-{getattr(details, name)}" for name in (*needed, "note")}
            for name, key in fields.items():
                st.text_input(_LABELS[name], getattr(details, name), max_chars=200, key=key)
            st.form_submit_button("Save details", on_click=_save_details, args=(fields,))


def _save_details(fields: dict[str, str]) -> None:
    given = {name: st.session_state[key].strip() for name, key in fields.items() if st.session_state[key].strip()}
    if given:
        press(", ".join(given.values()), "place_order", {**given})


def _receipts(count: int, was_open: bool) -> None:
    with dispatcher().view(visitor()) as visit:
        placed = orders.of_conversation(visit.session, visit.conversation, count)
    for order in placed:
        with st.container(border=True, key=f"card-{order.number}"):
            st.html(receipt(order, progress(visit, order)))
            if order.status == "new" and st.button("Cancel this order", key=f"cancel-{order.number}"):
                press(f"Cancel order {order.number}", "cancel_order", {"number": order.number})
                st.rerun()
    if was_open and not any(order.status in OPEN for order in placed):
        st.rerun()  # which stops the polling
