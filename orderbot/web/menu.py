"""The owner's menu page: dishes and options."""

import streamlit as st

from orderbot.ordering.cart import Line
from orderbot.ordering.menu import OptionId
from orderbot.owner import editing
from orderbot.store import shop
from orderbot.store.shop import Shop
from orderbot.tools.records import recorded_allergens
from orderbot.web import menu_import
from orderbot.web.browse import pick_dishes
from orderbot.web.confirmation import ask_first
from orderbot.web.context import on_tap, show_notice, staff_reading
from orderbot.web.markup import div, row
from orderbot.web.menu_dialogs import edit_dish, edit_group
from orderbot.wording import say


def show() -> None:
    with staff_reading() as session:
        today = shop.load(session)
    st.header("Menu")
    show_notice()
    if done := st.session_state.pop("done", None):
        st.success(done)
    if today.sample_menu:
        st.info(
            "This is the sample menu. Import yours below, or start with an empty one. Either removes all of the sample."
        )
        warning = f"All {len(today.menu.dishes)} dishes and their options will go, with any that you added or changed."
        empty = on_tap(editing.start_empty)
        ask_first("Start with an empty menu", warning, "Yes, remove every dish", key="start-empty", on_yes=empty)
    first = "Import and export" if today.sample_menu else "Dishes"
    tabs = st.tabs(["Dishes", "Options", "Import and export"], default=first, key=f"menu-{first}", on_change="rerun")
    for tab, content in zip(tabs, (_dishes, _options, menu_import.show), strict=True):
        if tab.open:
            with tab:
                content(today)


def _dishes(today: Shop) -> None:
    if st.button("Add a dish"):
        edit_dish(today, None)
    for dish in pick_dishes(today.menu, "edit"):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.html(
                div(
                    "",
                    row(dish.name, today.rules.show(dish.price), "name"),
                    div("small", say(recorded_allergens(today.menu, Line(dish=dish.name, quantity=1)))),
                )
            )
            flip = on_tap(editing.save_dish, dish.name, {"available": not dish.available})
            st.toggle(
                "Sold out",
                not dish.available,
                key=f"out-{dish.name}-{dish.available}",
                on_change=flip,
            )
            if st.button("Edit", key=f"edit-{dish.name}"):
                edit_dish(today, dish)


def _options(today: Shop) -> None:
    if st.button("Add an option group"):
        edit_group(today, None)
    if not today.menu.groups:
        st.caption("An option group is a choice such as Size or Extras. Make one here, then give it to dishes.")
        return
    group = today.menu.groups[st.selectbox("Option group", list(today.menu.groups))]
    if st.button("Edit this group"):
        edit_group(today, group)
    for option in group.options:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(row(option.name, f"+{today.rules.show(option.price)}", "name"))
            flip = on_tap(editing.stock_option, OptionId(group.name, option.name), not option.available)
            st.toggle(
                "Sold out",
                not option.available,
                key=f"out-{group.name}-{option.name}-{option.available}",
                on_change=flip,
            )
