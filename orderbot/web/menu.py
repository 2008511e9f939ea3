"""The owner's menu page: dishes and options."""

from typing import Any

import streamlit as st

from orderbot.menu_files import editing
from orderbot.ordering.allergens import read_record
from orderbot.ordering.menu import Dish, Group, OptionId
from orderbot.ordering.words import parts
from orderbot.store import shop
from orderbot.store.shop import Shop
from orderbot.tools.browsing import recorded_allergens
from orderbot.web import menu_import
from orderbot.web.browse import pick_dishes
from orderbot.web.context import on_tap, show_notice, staff_action, staff_reading
from orderbot.web.fields import amount
from orderbot.web.markup import div, inert, row

_ALLERGENS_HELP = 'Separate them with commas. Write "none" if there are none. Empty means unknown.'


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
        st.button(
            "Start with an empty menu",
            on_click=on_tap(editing.start_empty),
        )
    first = "Import and export" if today.sample_menu else "Dishes"
    tabs = st.tabs(["Dishes", "Options", "Import and export"], default=first, key=f"menu-{first}", on_change="rerun")
    for tab, content in zip(tabs, (_dishes, _options, menu_import.show), strict=True):
        if tab.open:
            with tab:
                content(today)


def _as_typed(thing: Any, today: Shop) -> dict[str, Any]:
    """A dish's or option's fields, with its lists as text."""
    fields = thing.model_dump(mode="json", context={"currency": today.rules.currency})
    lists = {
        name: ", ".join(fields[name] or ())
        for name in ("aliases", "ingredients", "diets", "allergens")
        if name in fields
    }
    return {**fields, **lists, **({"allergens": "none"} if thing.allergens == () else {})}


def _dishes(today: Shop) -> None:
    if st.button("Add a dish"):
        _edit_dish(today, None)
    for dish in pick_dishes(today.menu, "edit"):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.html(
                div(
                    "",
                    row(dish.name, today.rules.show(dish.price), "name"),
                    div("small", recorded_allergens(today.menu, dish, ())),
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
                _edit_dish(today, dish)


@st.dialog("Dish", width="medium")
def _edit_dish(today: Shop, dish: Dish | None) -> None:
    old, name = _as_typed(dish, today) if dish else {}, dish.name if dish else None
    with st.form("dish", border=False):
        fields: dict[str, Any] = {
            "name": st.text_input("Name", old.get("name", "")),
            "price": amount(st.text_input(f"Price ({today.rules.currency})", old.get("price", ""))),
            "category": st.text_input("Section", old.get("category", "")) or None,
            "description": st.text_input("Description", old.get("description", "")),
            "allergens": read_record(st.text_input("Allergens", old.get("allergens", ""), placeholder=_ALLERGENS_HELP)),
            "ingredients": parts(st.text_input("Ingredients", old.get("ingredients", ""))),
            "diets": parts(st.text_input("Diets", old.get("diets", ""), placeholder="vegan, halal")),
            "aliases": parts(st.text_input("Other names that customers use", old.get("aliases", ""))),
            "option_groups": st.multiselect("Option groups", list(today.menu.groups), old.get("option_groups")),
        }
        _save_or_delete(editing.save_dish, name, fields)


def _save_or_delete(save: Any, name: str | None, fields: dict[str, Any]) -> None:
    with st.container(horizontal=True):
        saving = st.form_submit_button("Save", type="primary")
        deleting = name is not None and st.form_submit_button("Delete")
    if (saving or deleting) and staff_action(save, name, fields if saving else None):
        st.session_state["done"] = inert(f"Saved {fields['name']}." if saving else f"Deleted {name}.")
        st.rerun()
    show_notice()


def _options(today: Shop) -> None:
    if st.button("Add an option group"):
        _edit_group(today, None)
    if not today.menu.groups:
        st.caption("An option group is a choice such as Size or Extras. Make one here, then give it to dishes.")
        return
    group = today.menu.groups[st.selectbox("Option group", list(today.menu.groups))]
    if st.button("Edit this group"):
        _edit_group(today, group)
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


@st.dialog("Option group", width="large")
def _edit_group(today: Shop, group: Group | None) -> None:
    blank = {"name": "", "price": "0", "default": False, "allergens": "", "aliases": ""}
    rows = [{column: _as_typed(option, today)[column] for column in blank} for option in group.options] if group else []
    columns = {
        column: st.column_config.Column(column.title(), help=_ALLERGENS_HELP if column == "allergens" else None)
        for column in blank
    }
    with st.form("group", border=False):
        name = st.text_input("Name", group.name if group else "")
        least = st.number_input("Fewest choices (1 makes it required)", 0, 1000, group.min if group else 0)
        most = st.number_input("Most choices (0 is no limit)", 0, 1000, (group and group.max) or 0)
        edited = st.data_editor(rows or [blank] * 4, num_rows="dynamic", column_config=columns)
        options = [
            _option({column: cell for column, cell in each.items() if isinstance(cell, str | bool)}) for each in edited
        ]
        fields = {
            "name": name,
            "min": least,
            "max": most or None,
            "options": [option for option in options if option["name"]],
        }
        _save_or_delete(editing.save_group, group.name if group else None, fields)


def _option(cells: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": cells.get("name", "").strip(),
        "price": amount(cells.get("price", "")) or "0",
        "default": cells.get("default", False),
        "allergens": read_record(cells.get("allergens", "")),
        "aliases": parts(cells.get("aliases", "")),
    }
