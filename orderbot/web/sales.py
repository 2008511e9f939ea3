"""What sold, and what customers asked for in vain."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

import streamlit as st
from sqlmodel import Session

from orderbot.ordering.menu import Menu
from orderbot.ordering.money import to_major
from orderbot.owner import editing
from orderbot.store import conversations, sales, shop
from orderbot.web import day_summary
from orderbot.web.charts import bar_chart
from orderbot.web.context import dispatcher, show_notice, staff_action, staff_reading
from orderbot.web.markup import inert, table

# How many days ago each begins and ends.
_PERIODS = {"Today": (0, 0), "Yesterday": (1, 1), "7 days": (6, 0), "30 days": (29, 0), "A year": (364, 0)}


def show() -> None:
    st.header("Sales")
    period = st.segmented_control("Period", list(_PERIODS), default="30 days", required=True) or "30 days"
    now = dispatcher().clock()
    with staff_reading() as session:
        today = shop.load(session)
        rules = today.rules
        first, last = (sales.day_of(now, rules) - timedelta(ago) for ago in _PERIODS[period])
        takings, best = (
            sales.takings(session, first, rules.currency, last),
            sales.best_sellers(session, first, 10, last),
        )
        misses = conversations.misses(session, datetime.combine(first, time(), rules.zone), 30)
    count, total = sum(count for _, count, _ in takings), sum(total for *_, total in takings)
    with st.container(horizontal=True):
        st.metric("Takings", inert(rules.show(total)), border=True)
        st.metric("Orders", f"{count:,}", border=True)
        st.metric("Average order", inert(rules.show(round(total / max(count, 1)))), border=True)
    st.caption(
        "Open orders are counted. Cancelled and rejected ones are not, nor trials of a sample menu that has gone. "
        "The small hours count with the evening before."
    )
    by_day = {day: float(to_major(total, rules.currency)) for day, _, total in takings}
    left, right = st.columns([3, 2])
    with left:
        st.subheader("Takings by day")
        every_day = (first + timedelta(later) for later in range((last - first).days + 1))
        bar_chart([(f"{day:%d %b}", by_day.get(day, 0)) for day in every_day], rules.currency)
    with right:
        st.subheader("Best sellers")
        bar_chart(best, "Portions", sideways=True)
    st.link_button("Download all orders as CSV", "/staff/orders.csv")
    _asked_in_vain(misses, first, today.menu)
    day_summary.show(last, sales.day_of(now, rules))


def _asked_in_vain(misses: Sequence[tuple[str, bool, int]], first: date, menu: Menu) -> None:
    st.subheader("Asked for in vain")
    show_notice()
    if not misses:
        st.caption("Nothing in this period.")
        return
    st.caption(f"Since {first.day} {first:%B}.")
    rows = ((text, "not on the menu" if understood else "not understood", times) for text, understood, times in misses)
    st.html(table(("They said", "It was", "Times"), rows))
    with st.form("alias"), st.container(horizontal=True, vertical_alignment="bottom"):
        said = st.selectbox("When a customer says", [text for text, *_ in misses], accept_new_options=True)
        dish = st.selectbox("they mean", list(menu.dishes), index=None)
        if st.form_submit_button("Make it an alias") and said and dish:
            staff_action(_make_alias, dish, said)
            st.rerun()


def _make_alias(session: Session, dish: str, said: str) -> None:
    editing.add_alias(session, dish, said)
    conversations.drop_miss(session, said)
