"""The dialog that edits an option group."""

from collections.abc import Mapping, Sequence

import streamlit as st
from markupsafe import Markup

from orderbot.ordering.dishes import Dish, Group
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import listed
from orderbot.owner import editing, price_list
from orderbot.store.shop import Shop
from orderbot.web.confirmation import ask_first
from orderbot.web.markup import div
from orderbot.web.menu_forms import ALLERGENS_HELP, Typed, as_typed, changes, finish, name_of, price_table, show_prices

_COUNTS = {"min": "Fewest choices (1 makes it required)", "max": "Most choices (0 is no limit)", "free": "Free choices"}
_SWITCHES = {
    "halves": "An option may go on one half, at half price",
    "repeats": "An option may be chosen more than once",
}
_BLANK_OPTION = {"name": "", "price": "0", "default": False, "allergens": "", "aliases": "", "was": ""}
_BY_SIZE = "with "  # starts the name of a size's column


@st.dialog("Option group", width="large")
def edit_group(today: Shop, group: Group | None, opening: str) -> None:
    old: Typed = group.model_dump() | {"max": group.max or 0} if group else {}
    options = {option.name: as_typed(option, today) for option in group.options} if group else {}
    typed: Typed = {"name": st.text_input("Name", old.get("name", ""), key=f"{opening}-name")}
    for column, (field, label) in zip(st.columns(len(_COUNTS)), _COUNTS.items(), strict=True):
        typed[field] = column.number_input(label, 0, 1000, old.get(field, 0), key=f"{opening}-{field}")
    with st.container(horizontal=True):
        for field, label in _SWITCHES.items():
            typed[field] = st.checkbox(label, old.get(field, False), key=f"{opening}-{field}")
    rows = _option_grid(today, group, options, opening)
    fields = changes(typed, old) | {"options": [_option_changes(row, options) for row in rows if row["name"]]}
    if st.button("Save", type="primary", key=f"{opening}-save"):
        finish(f"Saved {typed['name']}.", editing.save_group, name_of(group), fields, group)
    if group and ask_first("Delete", _who_loses(today.menu, group), "Yes, delete this group", key=f"{opening}-x"):
        finish(f"Deleted {group.name}.", editing.save_group, group.name, None, group)
    if typed["name"] and fields["options"]:
        show_prices(lambda: _prices(today, group, fields))


def _option_grid(today: Shop, group: Group | None, options: Mapping[str, Typed], opening: str) -> list[Typed]:
    """A row for each option, and a column for each size that is chosen above it."""
    state, start, latest = st.session_state, f"{opening}-start", f"{opening}-latest"
    state.setdefault(start, [_as_row(option) for option in options.values()] or [_BLANK_OPTION] * 4)
    priced = list(dict.fromkeys(size for option in options.values() for size in option["prices"]))
    others = (key.name for key in today.menu.options if key.group != name_of(group))
    sizes = st.multiselect(
        "Sizes that change an option's price",
        list(dict.fromkeys([*priced, *others])),
        priced,
        placeholder="None",
        select_all=False,
        key=f"{opening}-sizes",
        on_change=lambda: state.update({start: state.get(latest, state[start])}),  # other columns make a new grid
    )
    st.caption(
        "An option's price is a surcharge, added to the dish's. If Small is 10 and Large is 12, write 0 and 2."
        + (" Under a size, write the surcharge in that size, or nothing for the usual one." if sizes else "")
    )
    blank = _BLANK_OPTION | {_BY_SIZE + size: "" for size in sizes}
    order = ["name", "price", *(_BY_SIZE + size for size in sizes), "default", "allergens", "aliases"]
    titles = {column: st.column_config.Column(column[0].upper() + column[1:]) for column in order} | {
        "price": st.column_config.Column(f"Surcharge ({today.rules.currency})"),
        "allergens": st.column_config.Column("Allergens", help=ALLERGENS_HELP),
    }
    edited = st.data_editor(
        [_filled(row, blank) for row in state[start] or [blank]],
        num_rows="dynamic",
        column_order=order,
        column_config=titles,
        key=f"{opening}-options-{sizes}",
    )
    rows = state[latest] = [_filled(row, blank) for row in edited]
    return rows


def _as_row(option: Typed) -> Typed:
    return option | {"was": option["name"]} | {_BY_SIZE + size: price for size, price in option["prices"].items()}


def _filled(row: Typed, blank: Typed) -> Typed:
    """An empty cell comes back as None or NaN."""
    cells = {column: cell.strip() if isinstance(cell, str) else cell is True for column, cell in row.items()}
    return {column: cells.get(column) or empty for column, empty in blank.items()}


def _option_changes(row: Typed, options: Mapping[str, Typed]) -> Typed:
    was = row["was"] or row["name"]
    prices = {
        column.removeprefix(_BY_SIZE): cell for column, cell in row.items() if column not in _BLANK_OPTION and cell
    }
    typed = {column: row[column] for column in _BLANK_OPTION if column != "was"} | {"prices": prices}
    return changes(typed, options.get(was, {})) | {"name": row["name"]} | ({"was": was} if was != row["name"] else {})


def _prices(today: Shop, opened: Group | None, fields: Typed) -> Markup:
    menu = editing.menu_with_group(today, name_of(opened), fields)
    group = list(menu.groups.values())[list(today.menu.groups).index(opened.name) if opened else -1]
    dish = next(iter(_users(menu, group)), None)
    if dish is None:
        dish = Dish(name="a dish with no price of its own", price=0, option_groups=(*_pricing(menu, group), group.name))
        menu = Menu([dish], menu.groups.values())
    prices = price_table(price_list.option_table(menu, dish, [group], today.rules))
    return div("", div("small", f"For {dish.name}:" if prices else "These options cost nothing."), prices)


def _pricing(menu: Menu, group: Group) -> Sequence[str]:
    """The first group whose options this one is priced by, if there is one."""
    sizes = {size.casefold() for option in group.options for size in option.prices}
    return [key.group for key in menu.options if key.name.casefold() in sizes][:1]


def _users(menu: Menu, group: Group) -> list[Dish]:
    return [dish for dish in menu.dishes.values() if group.name in dish.option_groups]


def _who_loses(menu: Menu, group: Group) -> str:
    users = listed((dish.name for dish in _users(menu, group)), most=100)
    return f"{group.name} will be taken off {users}." if users else f"No dish uses {group.name}."
