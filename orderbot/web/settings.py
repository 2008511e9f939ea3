"""The restaurant's rules, and the QR code that leads to the chat."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO
from typing import Any
from zoneinfo import available_timezones

import segno
import streamlit as st

from orderbot.menu_files import editing
from orderbot.ordering.hours import DAYS
from orderbot.ordering.rules import FULFILMENT_WORDS
from orderbot.ordering.words import parts
from orderbot.store import shop
from orderbot.web.context import show_notice, staff_action, staff_reading
from orderbot.web.fields import amount
from orderbot.web.kitchen import pause_switch
from orderbot.web.markup import div

_DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def show() -> None:
    with staff_reading() as session:
        today = shop.load(session)
    rules = today.own_rules
    old = rules.model_dump(mode="json", context={"currency": rules.currency})
    if today.sample_rules or (rules.time_zone == "UTC" and not rules.phone):  # not set up yet
        old["time_zone"] = st.context.timezone if st.context.timezone in _zones() else "UTC"
    st.header("Settings")
    if today.sample_menu:
        st.info("Fill in your restaurant and save. Then bring in your own dishes on the Menu page.")
    pause_switch(today.rules)
    with st.form("settings"):
        changes = {**_restaurant(old), **_ordering(old), **_hours(old)}
        if st.form_submit_button("Save settings", type="primary") and staff_action(editing.save_settings, changes):
            st.session_state["saved"] = True
            st.rerun()
        show_notice()
        if st.session_state.pop("saved", False):
            st.success("Saved.")
    _qr_code(rules.public_url)


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())


def _restaurant(old: Mapping[str, Any]) -> dict[str, Any]:
    left, right = st.columns(2)
    return {
        "name": left.text_input("Restaurant name", old["name"]),
        "phone": right.text_input("Phone", old["phone"]),
        "address": left.text_input("Street address", old["address"]),
        "public_url": right.text_input(
            "Public web address, for the QR code", old["public_url"], placeholder="https://order.example.com"
        ).strip(),
        "currency": left.text_input(
            "Currency", old["currency"], help="A code such as USD, EUR or GBP. Prices are not converted."
        ),
        "time_zone": right.selectbox(
            "Time zone", _zones(), _zones().index(old["time_zone"]) if old["time_zone"] in _zones() else None
        ),
        "tax_percent": amount(left.text_input("Tax, in percent", old["tax_percent"])) or "0",
        "tax_included": right.radio(
            "Tax is",
            (False, True),
            int(old["tax_included"]),
            ("added to prices", "included in prices").__getitem__,
            horizontal=True,
        ),
    }


def _ordering(old: Mapping[str, Any]) -> dict[str, Any]:
    st.subheader("Orders")
    left, right = st.columns(2)
    return {
        "fulfilment": left.pills(
            "We offer",
            list(FULFILMENT_WORDS),
            default=old["fulfilment"],
            format_func=FULFILMENT_WORDS.__getitem__,
            selection_mode="multi",
        ),
        "contact": right.pills(
            "An order needs the customer's", ("name", "phone"), default=old["contact"], selection_mode="multi"
        ),
        "ready_minutes": left.number_input("Minutes to prepare an order", 1, 1440, old["ready_minutes"]),
        "delivery_minutes": right.number_input(
            "Minutes from order to door", 1, 1440, old["delivery_minutes"], placeholder="The same"
        ),
        "delivery_fee": amount(left.text_input("Delivery fee", old["delivery_fee"])) or "0",
        "delivery_minimum": amount(right.text_input("Minimum order for delivery", old["delivery_minimum"])) or "0",
        "postcodes": parts(
            left.text_input("Postcodes that we deliver to", ", ".join(old["postcodes"]), placeholder="Anywhere")
        ),
        "max_quantity": right.number_input("Largest quantity on one line", 1, 1000, old["max_quantity"]),
        "keep_days": left.number_input("Days to keep conversations and contact details", 1, 3650, old["keep_days"]),
    }


def _hours(old: Mapping[str, Any]) -> dict[str, Any]:
    st.subheader("Opening hours")
    st.caption("Like 11:30-14:00, 17:00-01:00. An empty day is closed. With all days empty, you are always open.")
    hours = {}
    with st.container(horizontal=True):
        for day, name in zip(DAYS, _DAY_NAMES, strict=True):
            typed = st.text_input(
                name, ", ".join(old["hours"].get(day, ())) or ("closed" if old["hours"] else ""), width=240
            )
            if typed.strip():
                hours[day] = [shift for shift in parts(typed) if shift.lower() != "closed"]
    closed = st.text_input("Closed dates", ", ".join(old["closed_dates"]), placeholder="2027-12-25, 2028-01-01")
    return {"hours": hours, "closed_dates": parts(closed)}


def _qr_code(address: str) -> None:
    st.subheader("QR code")
    if not address:
        st.caption("Save a public web address above to get a QR code for your tables and leaflets.")
        return
    image = BytesIO()
    segno.make_qr(address).save(image, kind="png", scale=16)
    st.image(image.getvalue(), width=220)
    st.html(div("small", address))
    st.download_button("Download the QR code", image.getvalue(), "order-here.png", "image/png")
