"""The dialog that edits a dish or a deal, and the one that renames a section."""

from collections.abc import Mapping

import streamlit as st
from markupsafe import Markup

from orderbot.ordering.dishes import Dish
from orderbot.ordering.hours import DAY_NAMES
from orderbot.ordering.labels import FULFILMENT_WORDS
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import listed
from orderbot.owner import editing, price_list
from orderbot.store.shop import Shop
from orderbot.tools.descriptions import price_of
from orderbot.web import parts_editor, week
from orderbot.web.confirmation import ask_first
from orderbot.web.markup import div, row
from orderbot.web.menu_forms import ALLERGENS_HELP, Typed, as_typed, changes, finish, name_of, price_table, show_prices
from orderbot.wording import say

_DETAILS = {
    "ingredients": ("Ingredients", None),
    "diets": ("Diets", "vegan, halal"),
    "tags": ("Tags", "popular, spicy, kids"),
    "aliases": ("Other names that customers use", None),
    "pieces": ("Pieces in a portion", None),
    "serves": ("People it serves", None),
}


@st.dialog("Dish", width="large")
def edit_dish(today: Shop, dish: Dish | None, opening: str) -> None:
    old = _as_typed(dish, today) if dish else {}
    form, prices = st.columns([3, 2], gap="medium")
    with form:
        basics, details, when, parts = st.tabs(["Dish", "Details", "When sold", "Deal"])
        with basics:
            typed = _basics(today, old, opening)
        with details:
            typed |= _texts(_DETAILS, old, opening)
        with when:
            typed |= _when_sold(old, opening)
        with parts:
            typed["parts"] = parts_editor.show(today, dish, old.get("parts", []), opening)
        fields = changes(typed, old)
        if st.button("Save", type="primary", key=f"{opening}-save"):
            finish(f"Saved {typed['name']}.", editing.save_dish, name_of(dish), fields, dish)
        if dish and ask_first("Delete", _who_loses(today.menu, dish), "Yes, delete this dish", key=f"{opening}-x"):
            finish(f"Deleted {dish.name}.", editing.save_dish, dish.name, None, dish)
    if typed["name"] and typed["price"]:
        with prices:
            show_prices(lambda: _prices(today, dish, fields))


def _as_typed(dish: Dish, today: Shop) -> Typed:
    fields = as_typed(dish, today)
    return fields | {
        **{name: str(fields[name] or "") for name in ("pieces", "serves")},
        "hours": week.typed_days(fields["hours"]),
        "parts": [parts_editor.as_typed(part, today.menu) for part in fields["parts"]],
    }


def _texts(fields: Mapping[str, tuple[str, str | None]], old: Typed, opening: str) -> Typed:
    return {
        field: st.text_input(label, old.get(field, ""), placeholder=hint, key=f"{opening}-{field}")
        for field, (label, hint) in fields.items()
    }


def _basics(today: Shop, old: Typed, opening: str) -> Typed:
    texts = {
        "name": ("Name", None),
        "price": (f"Price ({today.rules.currency})", None),
        "code": ("Number on the menu", "46, C3"),
        "category": ("Section", None),
        "description": ("Description", None),
        "allergens": ("Allergens", ALLERGENS_HELP),
    }
    typed = _texts(texts, old, opening)
    groups = st.multiselect("Option groups", list(today.menu.groups), old.get("option_groups"), key=f"{opening}-groups")
    return typed | {"option_groups": groups}


def _when_sold(old: Typed, opening: str) -> Typed:
    ways = st.pills(
        "Sold only for",
        FULFILMENT_WORDS,
        selection_mode="multi",
        default=old.get("fulfilment"),
        format_func=FULFILMENT_WORDS.__getitem__,
        key=f"{opening}-ways",
    )
    st.caption("With none chosen, it is sold in every way that you offer.")
    st.caption(f"Hours: {week.EXAMPLES} An empty day is a day off. With all empty, it is sold whenever you are open.")
    days = old.get("hours", {})
    hours = week.boxes(lambda day: st.text_input(DAY_NAMES[day], days.get(day, ""), key=f"{opening}-{day}") or "")
    return {"fulfilment": ways, "hours": hours}


def _prices(today: Shop, opened: Dish | None, fields: Typed) -> Markup:
    menu, rules = editing.menu_with_dish(today, name_of(opened), fields), today.rules
    dish = list(menu.dishes.values())[list(today.menu.dishes).index(opened.name) if opened else -1]
    return div(
        "",
        row("On the menu", say(price_of(menu, rules, dish)), "name"),
        price_table(price_list.part_table(menu, dish, rules)),
        price_table(price_list.option_table(menu, dish, menu.groups_of(dish), rules)),
    )


def _who_loses(menu: Menu, dish: Dish) -> str:
    deals = [deal.name for deal in menu.deals if dish.name in menu.offered_in(deal)]
    return f"{dish.name} will leave {listed(['the menu', *deals], most=100)}."


@st.dialog("Rename a section")
def rename_section(today: Shop, opening: str) -> None:
    with st.form(opening, border=False):
        name = st.selectbox("Section to rename", list(today.menu.categories), key=f"{opening}-section")
        new_name = st.text_input("New name", key=f"{opening}-name")
        if st.form_submit_button("Save", type="primary"):
            finish(f"Renamed {name} to {new_name}.", editing.rename_section, name, new_name)
