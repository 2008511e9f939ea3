"""The owner's menu page: dishes and options."""

import streamlit as st

from orderbot.ordering.allergens import as_it_comes
from orderbot.ordering.dishes import Dish, OptionId
from orderbot.ordering.labels import FULFILMENT_WORDS
from orderbot.ordering.words import listed
from orderbot.owner import editing
from orderbot.store import shop
from orderbot.store.shop import Shop
from orderbot.tools.descriptions import price_of
from orderbot.tools.records import recorded_allergens
from orderbot.web import menu_aliases, menu_import
from orderbot.web.browse import pick_dishes
from orderbot.web.confirmation import ask_first
from orderbot.web.context import on_tap, show_notice, staff_reading
from orderbot.web.dish_editor import edit_dish, rename_section
from orderbot.web.group_editor import edit_group
from orderbot.web.markup import div, row
from orderbot.web.menu_forms import new_opening
from orderbot.wording import say


def show() -> None:
    with staff_reading() as session:
        today = shop.load(session)
    st.header("Menu")
    show_notice()
    first = "Import and export" if today.sample_menu else "Dishes"
    if done := st.session_state.pop("done", None):
        st.success(done)
    menu_aliases.offer_after_import(tabs_key=f"menu-{first}")
    if today.sample_menu:
        st.info(
            "This is the sample menu. Import yours below, or start with an empty one. Either removes all of the sample."
        )
        warning = f"All {len(today.menu.dishes)} dishes and their options will go, with any that you added or changed."
        empty = on_tap(editing.start_empty)
        ask_first("Start with an empty menu", warning, "Yes, remove every dish", key="start-empty", on_yes=empty)
    contents = {
        "Dishes": _dishes,
        "Options": _options,
        menu_aliases.TAB: menu_aliases.show,
        "Import and export": menu_import.show,
    }
    tabs = st.tabs(list(contents), default=first, key=f"menu-{first}", on_change="rerun")
    for tab, content in zip(tabs, contents.values(), strict=True):
        if tab.open:
            with tab:
                content(today)


def _dishes(today: Shop) -> None:
    with st.container(horizontal=True):
        if st.button("Add a dish"):
            edit_dish(today, None, new_opening())
        if today.menu.dishes and st.button("Rename a section"):
            rename_section(today, new_opening())
    for dish in pick_dishes(today.menu, "edit"):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.html(
                div(
                    "",
                    row(dish.name, say(price_of(today.menu, today.rules, dish)), "name"),
                    div("small", _facts(dish)),
                    div("small", say(recorded_allergens(today.menu, as_it_comes(today.menu, dish)))),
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
                edit_dish(today, dish, new_opening())


def _facts(dish: Dish) -> str:
    facts = (
        dish.code and f"No. {dish.code}",
        listed(f"{part.count} × {part.name}" for part in dish.parts),
        dish.pieces and f"{dish.pieces} pieces",
        dish.serves and f"serves {dish.serves}",
        ", ".join(dish.tags),
        dish.fulfilment and f"{listed(FULFILMENT_WORDS[way] for way in dish.fulfilment)} only",
        dish.hours and "limited hours",
    )
    return " · ".join(str(fact) for fact in facts if fact)


def _options(today: Shop) -> None:
    if st.button("Add an option group"):
        edit_group(today, None, new_opening())
    if not today.menu.groups:
        st.caption("An option group is a choice such as Size or Extras. Make one here, then give it to dishes.")
        return
    group = today.menu.groups[st.selectbox("Option group", list(today.menu.groups))]
    if st.button("Edit this group"):
        edit_group(today, group, new_opening())
    for option in group.options:
        with st.container(horizontal=True, vertical_alignment="center"):
            by_size = " · ".join(f"{size} +{today.rules.show(price)}" for size, price in option.prices.items())
            st.html(div("", row(option.name, f"+{today.rules.show(option.price)}", "name"), div("small", by_size)))
            flip = on_tap(editing.stock_option, OptionId(group.name, option.name), not option.available)
            st.toggle(
                "Sold out",
                not option.available,
                key=f"out-{group.name}-{option.name}-{option.available}",
                on_change=flip,
            )
