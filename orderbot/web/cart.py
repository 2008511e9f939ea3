"""The cart with its controls: the details, the allergies and Place order."""

from dataclasses import replace

import streamlit as st

from orderbot.ordering.bill import BilledLine
from orderbot.ordering.outcome import Sentences
from orderbot.ordering.rules import Way
from orderbot.ordering.words import storable
from orderbot.tools.calls import Call
from orderbot.tools.review import Review, bargain_in_cart, details_for_order, due, review
from orderbot.tools.visit import Consent, Visit
from orderbot.tools.warnings import warned_bill
from orderbot.web import allergy_picker, receipts
from orderbot.web.confirmation import ask_first
from orderbot.web.markup import div, inert, line_html, totals
from orderbot.web.pending import press
from orderbot.wording import say

_LABELS = {
    "address": "Delivery address",
    "table": "Table",
    "name": "Name",
    "phone": "Phone",
    "note": "A note for the order (optional)",
}


def show(visit: Visit) -> None:
    state = visit.state
    if state.cart.lines or visit.news or not visit.own_orders:
        with st.container(border=True, key="cart"):
            _cart(visit)
    receipts.show(visit)
    allergy_picker.show(visit.menu, state.allergies)
    with st.container(horizontal=True, gap="medium"):
        st.button("Talk to a person", type="tertiary", on_click=press, args=("Talk to a person", Call("call_staff")))
        if state.orders_placed and not state.remembered:
            st.button("Remember me", type="tertiary", on_click=press, args=("Remember me", Call("remember_me")))
        if state.orders_placed or state.remembered or state.allergies:
            ask_first(
                "Forget me",
                "This erases the chat, your details and your allergies.",
                "Yes, forget me",
                key=f"forget-{state.since}",
                on_yes=lambda: press("Forget me", Call("forget_me")),
            )


def _cart(visit: Visit) -> None:
    bill = warned_bill(visit)
    empty = [] if bill.lines else [div("warning", say(Sentences(visit.news))), div("small", "Nothing yet.")]
    st.html(div("", div("heading", "Your order"), *empty))
    if not bill.lines:
        return
    for line in bill.lines:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
            st.html(line_html(bill, line))
            _step(line, "−", -1)
            _step(line, r"\+", 1)
    st.html(totals(bill))
    _bargain(visit)
    _ways(visit)
    _checkout(visit, review(visit))


def _step(line: BilledLine, label: str, change: int) -> None:
    quantity = line.quantity + change
    said = f"Make it {quantity} × {line.dish}" if quantity else f"Remove {line.dish}"
    call = Call("change_item", {"item_name": f"#{line.id}", "quantity": quantity})
    st.button(label, key=f"step{change}-{line.id}", on_click=press, args=(said, call))


def _bargain(visit: Visit) -> None:
    if bargain := bargain_in_cart(visit):
        said, call = f"Swap to {bargain.deal.dish}", Call("swap_to_deal", {"deal": bargain.deal.dish})
        label = inert(f"{said} and save {visit.rules.show(bargain.saving)}")
        st.button(label, width="stretch", on_click=press, args=(said, call))


def _ways(visit: Visit) -> None:
    if visit.rules.fulfilment[1:]:
        with st.container(horizontal=True, gap="xsmall"):
            for way in visit.rules.fulfilment:
                word = say(Way(way)).capitalize()
                chosen = ":material/check:" if way == visit.state.details.fulfilment else None
                call = Call("place_order", {"fulfilment": way})
                st.button(word, icon=chosen, width="stretch", on_click=press, args=(word, call))


def _checkout(visit: Visit, reviewed: Review) -> None:
    """Place order is in the form, so that what is typed there is what is ordered, saved or not."""
    details, rules = details_for_order(visit), visit.rules
    needed = {"delivery": ["address"], "dine_in": ["table"]}.get(details.fulfilment or "", [])
    names = [*needed, *rules.contact, "note"] if details.fulfilment else []
    fields = {name: f"detail-{name}-{getattr(details, name)}" for name in names}
    if reviewed.read_back:
        when = say(due(rules, details)).rstrip(".")
        st.html(div("small", " · ".join(filter(None, (when, details.name, details.phone, details.note)))))
    with st.form("details", border=False):
        if fields:
            with st.container() if reviewed.asking else st.expander("Change details", type="compact"):
                for name, key in fields.items():
                    st.text_input(_LABELS[name], getattr(details, name), max_chars=300, key=key)
                st.form_submit_button("Save details", key="save-details", on_click=_save, args=(visit, fields))
        question = div(
            "warning" if reviewed.asking in (None, "postcode") else "small",
            "" if reviewed.read_back else say(reviewed.question),
        )
        if remarks := div("", *(div("warning", say(each)) for each in (*visit.news, *reviewed.warnings)), question):
            st.html(remarks)
        st.form_submit_button(
            f"Place order · {rules.show(visit.bill.total)}".replace("$", r"\$"),
            key=f"place-{reviewed.read_back or visit.bill.total}",  # a click on an older cart never lands on this one
            type="primary",
            width="stretch",
            disabled=not reviewed.read_back and reviewed.asking in (None, "fulfilment"),
            on_click=_place,
            args=(visit, fields),
        )


def _edits(visit: Visit, fields: dict[str, str]) -> dict[str, str]:
    typed = {name: " ".join(storable(st.session_state[key]).split()) for name, key in fields.items()}
    return {name: text for name, text in typed.items() if text != getattr(visit.state.details, name)}


def _save(visit: Visit, fields: dict[str, str]) -> None:
    if edits := _edits(visit, fields):
        said = ", ".join(text or f"No {name}" for name, text in edits.items())
        press(said, Call("set_details", {"details": edits}))


def _place(visit: Visit, fields: dict[str, str]) -> None:
    """The customer agrees to the cart as it was drawn, with the details as they are typed."""
    edits = _edits(visit, fields)
    state = visit.state.model_copy(update={"details": visit.state.details.model_copy(update=edits)})
    consent = Consent(review(replace(visit, state=state)).read_back, on_screen=True)
    saving = [Call("set_details", {"details": edits})] if edits else []
    press("Place order", *saving, Call("confirm_order"), consent=consent)
