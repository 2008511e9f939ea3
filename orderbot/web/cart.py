"""The cart with its controls: the details, the allergies and Place order."""

from dataclasses import replace

import streamlit as st

from orderbot.ordering.bill import BilledLine
from orderbot.ordering.outcome import Sentences
from orderbot.ordering.words import storable
from orderbot.tools.calls import Call
from orderbot.tools.obstacles import Button
from orderbot.tools.review import Review, bargain_in_cart, details_for_order, due, review
from orderbot.tools.visit import Consent, Visit
from orderbot.tools.warnings import for_the_customer, warned_bill
from orderbot.web import allergy_picker, receipts
from orderbot.web.confirmation import ask_first
from orderbot.web.context import in_this_language
from orderbot.web.markup import div, inert, line_html, totals
from orderbot.web.pending import press
from orderbot.wording import message, say


def show(visit: Visit) -> None:
    state = visit.state
    if state.cart.lines or visit.news or not visit.own_orders:
        with st.container(border=True, key="cart"):
            _cart(visit)
    receipts.show(visit)
    allergy_picker.show(visit.menu, state.allergies)
    with st.container(horizontal=True, gap="medium"):
        _link(message("page.person"), Call("call_staff"))
        if state.orders_placed and not state.remembered:
            _link(message("page.remember"), Call("remember_me"))
        if state.orders_placed or state.remembered or state.allergies:
            ask_first(
                forget := message("page.forget"),
                message("page.forget_warning"),
                message("page.forget_yes"),
                key=f"forget-{state.since}",
                on_yes=lambda: press(forget, Call("forget_me")),
            )


def _link(label: str, call: Call) -> None:
    st.button(label, type="tertiary", on_click=press, args=(label, call))


def _cart(visit: Visit) -> None:
    bill = for_the_customer(visit.menu, warned_bill(visit), visit.state.allergies)
    empty = (
        [] if bill.lines else [div("warning", say(Sentences(visit.news))), div("small", message("page.nothing_yet"))]
    )
    st.html(div("", div("heading", message("page.your_order")), *empty))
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
    said = message("page.make_it" if quantity else "page.remove", quantity=quantity, dish=line.dish)
    call = Call("change_item", {"item_name": f"#{line.id}", "quantity": quantity})
    st.button(label, key=f"step{change}-{line.id}", on_click=press, args=(said, call))


def _bargain(visit: Visit) -> None:
    if bargain := bargain_in_cart(visit):
        deal = bargain.deal.dish
        said, call = message("page.swap", deal=deal), Call("swap_to_deal", {"deal": deal})
        label = inert(message("page.swap_and_save", deal=deal, saving=visit.rules.price(bargain.saving)))
        st.button(label, width="stretch", on_click=press, args=(said, call))


def _ways(visit: Visit) -> None:
    if visit.rules.fulfilment[1:]:
        with st.container(horizontal=True, gap="xsmall"):
            for way in visit.rules.fulfilment:
                word = say(Button(way))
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
        when = say(due(rules, details)).rstrip(".。")
        st.html(div("small", " · ".join(filter(None, (when, details.name, details.phone, details.note)))))
    with st.form("details", border=False):
        if fields:
            with st.container() if reviewed.asking else st.expander(message("page.change_details"), type="compact"):
                for name, key in fields.items():
                    st.text_input(message(f"page.field.{name}"), getattr(details, name), max_chars=300, key=key)
                st.form_submit_button(
                    message("page.save_details"),
                    key="save-details",
                    on_click=in_this_language(_save),
                    args=(visit, fields),
                )
        question = div(
            "warning" if reviewed.asking in (None, "postcode") else "small",
            "" if reviewed.read_back else say(reviewed.question),
        )
        if remarks := div("", *(div("warning", say(each)) for each in (*visit.news, *reviewed.warnings)), question):
            st.html(remarks)
        st.form_submit_button(
            f"{message('page.place_order')} · {rules.show(visit.bill.total)}".replace("$", r"\$"),
            key=f"place-{reviewed.read_back or visit.bill.total}",  # a click on an older cart never lands on this one
            type="primary",
            width="stretch",
            disabled=not reviewed.read_back and reviewed.asking in (None, "fulfilment"),
            on_click=in_this_language(_place),
            args=(visit, fields),
        )


def _edits(visit: Visit, fields: dict[str, str]) -> dict[str, str]:
    typed = {name: " ".join(storable(st.session_state[key]).split()) for name, key in fields.items()}
    return {name: text for name, text in typed.items() if text != getattr(visit.state.details, name)}


def _save(visit: Visit, fields: dict[str, str]) -> None:
    if edits := _edits(visit, fields):
        said = ", ".join(text or message(f"page.cleared.{name}") for name, text in edits.items())
        press(said, Call("set_details", {"details": edits}))


def _place(visit: Visit, fields: dict[str, str]) -> None:
    """The customer agrees to the cart as it was drawn, with the details as they are typed."""
    edits = _edits(visit, fields)
    state = visit.state.model_copy(update={"details": visit.state.details.model_copy(update=edits)})
    consent = Consent(review(replace(visit, state=state)).read_back, on_screen=True)
    saving = [Call("set_details", {"details": edits})] if edits else []
    press(message("page.place_order"), *saving, Call("confirm_order"), consent=consent)
