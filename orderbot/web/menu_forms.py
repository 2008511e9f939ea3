"""What the menu's dialogs share: fields as they are typed, saving only what was changed, and the prices to check."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st
from markupsafe import Markup

from orderbot.ordering.allergens import read_record
from orderbot.ordering.dishes import Dish, Group, Option
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import parts
from orderbot.owner.editing import NOT_SAVED
from orderbot.owner.price_list import Table
from orderbot.store.shop import Shop
from orderbot.web import week
from orderbot.web.context import show_notice, staff_action
from orderbot.web.fields import amount
from orderbot.web.markup import div, inert, table

Typed = dict[str, Any]

ALLERGENS_HELP = 'Separate them with commas. Write "none" if there are none. Empty means unknown.'
_LISTS = ("aliases", "ingredients", "diets", "tags", "allergens")


def _amounts(typed: dict[str, str]) -> dict[str, str]:
    return {name: amount(text) for name, text in typed.items() if text.strip()}


_READERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_LISTS, parts),
    **dict.fromkeys(("category", "pieces", "serves"), lambda text: text.strip() or None),
    "allergens": read_record,
    "price": amount,
    "prices": _amounts,
    "max": lambda number: number or None,
    "hours": week.read_days,
    "parts": lambda typed: [{**part, "upcharges": _amounts(part["upcharges"])} for part in typed],
}


def new_opening() -> str:
    """Streamlit gives a field whatever was last typed in one of the same key, so each opening has keys of its own."""
    return secrets.token_hex(4)


def as_typed(thing: Dish | Option, today: Shop) -> Typed:
    """Its fields, with its lists as text."""
    fields = thing.model_dump(mode="json", context={"currency": today.rules.currency})
    lists = {name: ", ".join(fields[name] or ()) for name in _LISTS if name in fields}
    return {**fields, **lists, **({"allergens": "none"} if thing.allergens == () else {})}


def changes(typed: Typed, old: Typed) -> Typed:
    changed = {field: entry for field, entry in typed.items() if entry != old.get(field)}
    return {field: _READERS[field](entry) if field in _READERS else entry for field, entry in changed.items()}


def finish(done: str, save: Callable[..., None], *arguments: object) -> None:
    if staff_action(save, *arguments):
        st.session_state["done"] = inert(done)
        st.rerun()
    show_notice()


def name_of(opened: Dish | Group | None) -> str | None:
    return opened.name if opened else None


def price_table(rows: Table) -> Markup:
    return table(rows[0], rows[1:]) if rows else Markup()


def show_prices(draft: Callable[[], Markup]) -> None:
    """`draft` works them out from what is typed so far, and may refuse that as a save would."""
    try:
        prices = draft()
    except Refusal as refusal:
        prices = div("small", f"Not known yet{str(refusal).removeprefix(NOT_SAVED)}")
    st.html(div("prices", div("heading", "What customers pay"), prices))
