"""The dialogs that edit a dish and an option group. Each saves only what was changed in it."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from orderbot.ordering.allergens import read_record
from orderbot.ordering.menu import Dish, Group, Option
from orderbot.ordering.words import listed, parts
from orderbot.owner import editing
from orderbot.store.shop import Shop
from orderbot.web.confirmation import ask_first
from orderbot.web.context import show_notice, staff_action
from orderbot.web.fields import amount
from orderbot.web.markup import inert

Typed = dict[str, Any]

_ALLERGENS_HELP = 'Separate them with commas. Write "none" if there are none. Empty means unknown.'
_LISTS = ("aliases", "ingredients", "diets", "allergens")
_READERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_LISTS, parts),
    "allergens": read_record,
    "price": amount,
    "category": lambda text: text or None,
    "max": lambda number: number or None,
}
_BLANK_OPTION = {"name": "", "price": "0", "default": False, "allergens": "", "aliases": ""}


# Streamlit gives a field whatever was last typed in one of the same key, so each opening has keys of its own.
def edit_dish(today: Shop, dish: Dish | None) -> None:
    _dish_dialog(today, dish, secrets.token_hex(4))


def edit_group(today: Shop, group: Group | None) -> None:
    _group_dialog(today, group, secrets.token_hex(4))


@st.dialog("Dish", width="medium")
def _dish_dialog(today: Shop, dish: Dish | None, opening: str) -> None:
    old = _as_typed(dish, today) if dish else {}
    texts = {
        "name": ("Name", None),
        "price": (f"Price ({today.rules.currency})", None),
        "category": ("Section", None),
        "description": ("Description", None),
        "allergens": ("Allergens", _ALLERGENS_HELP),
        "ingredients": ("Ingredients", None),
        "diets": ("Diets", "vegan, halal"),
        "aliases": ("Other names that customers use", None),
    }
    with st.form(opening, border=False):
        typed: Typed = {
            field: st.text_input(label, old.get(field, ""), placeholder=hint, key=f"{opening}-{field}")
            for field, (label, hint) in texts.items()
        }
        typed["option_groups"] = st.multiselect(
            "Option groups", list(today.menu.groups), old.get("option_groups"), key=f"{opening}-groups"
        )
        if st.form_submit_button("Save", type="primary"):
            _finish(f"Saved {typed['name']}.", editing.save_dish, dish, _changes(typed, old))
    if dish and ask_first("Delete", f"{dish.name} will leave the menu.", "Yes, delete this dish", key=f"{opening}-x"):
        _finish(f"Deleted {dish.name}.", editing.save_dish, dish, None)


@st.dialog("Option group", width="large")
def _group_dialog(today: Shop, group: Group | None, opening: str) -> None:
    old: Typed = {"name": group.name, "min": group.min, "max": group.max or 0} if group else {}
    options = {option.name: _as_typed(option, today) for option in group.options} if group else {}
    rows = [{column: option[column] for column in _BLANK_OPTION} for option in options.values()]
    columns = {column: st.column_config.Column(column.title()) for column in _BLANK_OPTION} | {
        "price": st.column_config.Column(f"Surcharge ({today.rules.currency})"),
        "allergens": st.column_config.Column("Allergens", help=_ALLERGENS_HELP),
    }
    with st.form(opening, border=False):
        typed: Typed = {"name": st.text_input("Name", old.get("name", ""), key=f"{opening}-name")}
        for field, label in (("min", "Fewest choices (1 makes it required)"), ("max", "Most choices (0 is no limit)")):
            typed[field] = st.number_input(label, 0, 1000, old.get(field, 0), key=f"{opening}-{field}")
        st.caption(
            "An option's price is a surcharge, added to the dish's. If Small is 10 and Large is 12, write 0 and 2."
        )
        edited = st.data_editor(
            rows or [_BLANK_OPTION] * 4, num_rows="dynamic", column_config=columns, key=f"{opening}-options"
        )
        if st.form_submit_button("Save", type="primary"):
            named = [row for row in map(_filled, edited) if row["name"]]
            kept = [{**_changes(row, options.get(row["name"], {})), "name": row["name"]} for row in named]
            _finish(f"Saved {typed['name']}.", editing.save_group, group, {**_changes(typed, old), "options": kept})
    if group and ask_first("Delete", _who_loses(today, group), "Yes, delete this group", key=f"{opening}-x"):
        _finish(f"Deleted {group.name}.", editing.save_group, group, None)


def _who_loses(today: Shop, group: Group) -> str:
    users = [dish.name for dish in today.menu.dishes.values() if group.name in dish.option_groups]
    return f"{group.name} will be taken off {listed(users, most=100)}." if users else f"No dish uses {group.name}."


def _as_typed(thing: Dish | Option, today: Shop) -> Typed:
    """Its fields, with its lists as text."""
    fields = thing.model_dump(mode="json", context={"currency": today.rules.currency})
    lists = {name: ", ".join(fields[name] or ()) for name in _LISTS if name in fields}
    return {**fields, **lists, **({"allergens": "none"} if thing.allergens == () else {})}


def _filled(row: Typed) -> Typed:
    """An empty cell comes back as None or NaN."""
    cells = {column: cell.strip() if isinstance(cell, str) else cell is True for column, cell in row.items()}
    return {column: cells[column] or blank for column, blank in _BLANK_OPTION.items()}


def _changes(typed: Typed, old: Typed) -> Typed:
    changed = {field: entry for field, entry in typed.items() if entry != old.get(field)}
    return {field: _READERS[field](entry) if field in _READERS else entry for field, entry in changed.items()}


def _finish(done: str, save: Callable[..., None], opened: Dish | Group | None, fields: Typed | None) -> None:
    if staff_action(save, opened.name if opened else None, fields, opened):
        st.session_state["done"] = inert(done)
        st.rerun()
    show_notice()
