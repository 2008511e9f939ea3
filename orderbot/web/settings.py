"""The restaurant's rules, and the QR code that leads to the chat."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Any
from zoneinfo import available_timezones

import segno
import streamlit as st
from sqlmodel import Session

from orderbot.ordering.hours import DAY_NAMES, DAYS
from orderbot.ordering.labels import FULFILMENT_WORDS, SETTING_LABELS
from orderbot.ordering.rules import Rules
from orderbot.ordering.schedule import date_ranges
from orderbot.ordering.words import parts
from orderbot.owner import editing
from orderbot.store import shop
from orderbot.web import week
from orderbot.web.context import show_notice, staff_action, staff_reading
from orderbot.web.fields import amount, percent
from orderbot.web.kitchen import pause_switch
from orderbot.web.markup import div


@dataclass(frozen=True)
class _Form:
    """The form as it was drawn. Only what is then changed in it is saved, so it undoes no other tab's changes."""

    drawn: Mapping[str, Any]
    saves: Counter[str]  # of each field, from this tab

    def key(self, name: str) -> str:
        """A new key draws a field afresh: after it was saved, and when what is stored has changed."""
        return f"setting-{name}-{self.saves[name]}-{self.drawn[name]}"

    def named(self, name: str) -> dict[str, Any]:
        return {"label": (SETTING_LABELS | DAY_NAMES)[name], "key": self.key(name)}

    def field(self, widget: Callable[..., Any], name: str, **more: Any) -> Any:
        return widget(value=self.drawn[name], **self.named(name), **more)

    def one_of(self, widget: Callable[..., object], name: str, words: Mapping[Any, str], **more: Any) -> None:
        index = list(words).index(self.drawn[name])
        widget(options=words, format_func=words.get, index=index, **self.named(name), **more)

    def any_of(self, widget: Callable[..., object], name: str, words: Mapping[Any, str]) -> None:
        chosen = self.drawn[name]
        widget(options=words, format_func=words.get, default=chosen, selection_mode="multi", **self.named(name))

    def save(self) -> None:
        typed = {name: st.session_state.get(self.key(name), value) for name, value in self.drawn.items()}
        changed = {name: value for name, value in typed.items() if value != self.drawn[name]}
        if staff_action(_save, changed):
            st.session_state.update(saved=True, settings_saves=self.saves + Counter(list(changed)))


def show() -> None:
    with staff_reading() as session:
        today = shop.load(session)
    rules = today.own_rules
    st.header("Settings")
    if today.sample_menu:
        st.info("Fill in your restaurant and save. Then bring in your own dishes on the Menu page.")
    pause_switch(today.rules)
    form = _Form(_as_typed(rules), st.session_state.get("settings_saves", Counter()))
    with st.form("settings"):
        _restaurant(form)
        _ordering(form)
        _hours(form, rules)
        st.form_submit_button("Save settings", type="primary", on_click=form.save)
        show_notice()
        if st.session_state.pop("saved", False):
            st.success("Saved.")
    _qr_code(rules.public_url)


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())


def _as_typed(rules: Rules) -> dict[str, Any]:
    """The form's fields. Until something has been set, the time zone is the browser's."""
    typed = rules.model_dump(mode="json", context={"currency": rules.currency})
    if rules == Rules(paused=rules.paused, currency=rules.currency) and st.context.timezone in _zones():
        typed["time_zone"] = st.context.timezone
    days = week.typed_days(typed.pop("hours"))
    closed = (" to ".join(map(str, ends)) for ends in date_ranges(rules.closed_dates))
    return {**typed, **days, "postcodes": ", ".join(rules.postcodes), "closed_dates": ", ".join(closed)}


def _save(session: Session, changed: Mapping[str, Any]) -> None:
    typed = {**_as_typed(shop.load(session, lock=True).own_rules), **changed}
    days = {day: typed.pop(day) for day in DAYS}
    read = {
        "public_url": typed["public_url"].strip(),
        "tax_percent": percent(typed["tax_percent"]) or "0",
        **{name: amount(typed[name]) or "0" for name in ("delivery_fee", "delivery_minimum")},
        **{name: parts(typed[name]) for name in ("postcodes", "closed_dates")},
        "hours": week.read_days(days),
    }
    editing.save_settings(session, {**typed, **read})


def _restaurant(form: _Form) -> None:
    left, right = st.columns(2)
    form.field(left.text_input, "name")
    form.field(right.text_input, "phone")
    form.field(left.text_input, "address")
    form.field(right.text_input, "public_url", placeholder="https://order.example.com")
    form.field(left.text_input, "currency", help="A code such as USD, EUR or GBP. Prices are not converted.")
    form.one_of(right.selectbox, "time_zone", {zone: zone for zone in (*_zones(), form.drawn["time_zone"])})
    form.field(left.text_input, "tax_percent")
    form.one_of(right.radio, "tax_included", {False: "added to prices", True: "included in prices"}, horizontal=True)


def _ordering(form: _Form) -> None:
    st.subheader("Orders")
    left, right = st.columns(2)
    form.any_of(left.pills, "fulfilment", FULFILMENT_WORDS)
    form.any_of(right.pills, "contact", {"name": "name", "phone": "phone"})
    form.field(left.number_input, "ready_minutes", min_value=1, max_value=1440)
    form.field(right.number_input, "delivery_minutes", min_value=1, max_value=1440, placeholder="The same")
    form.field(left.text_input, "delivery_fee")
    form.field(right.text_input, "delivery_minimum")
    form.field(left.text_input, "postcodes", placeholder="Anywhere")
    form.field(right.number_input, "max_quantity", min_value=1, max_value=1000)
    form.field(left.number_input, "keep_days", min_value=1, max_value=3650)


def _hours(form: _Form, rules: Rules) -> None:
    st.subheader("Opening hours")
    st.caption(f"{week.EXAMPLES} An empty day is closed. With all days empty, you are always open.")
    week.boxes(lambda day: form.field(st.text_input, day, placeholder="closed" if rules.hours else "all day"))
    form.field(st.text_input, "closed_dates", placeholder="2027-12-25, 2028-08-01 to 2028-08-14")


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
