"""Import a menu file after a preview, and export the menu."""

from collections.abc import Sequence

import streamlit as st

from orderbot.menu_files import SUFFIXES, MenuFile, importing
from orderbot.menu_files.columns import ROLES, ColumnChoice, text_of
from orderbot.menu_files.tables import Column, Table
from orderbot.ordering.refusal import Refusal
from orderbot.store.shop import Shop
from orderbot.web import menu_aliases
from orderbot.web.context import staff_action
from orderbot.web.markup import div, inert

_PREVIEWED = 500
_MOST_CHOOSERS = 100


def show(today: Shop) -> None:
    st.caption("A spreadsheet needs a column of names and one of prices. It may have sections, sizes and allergens.")
    label = "A CSV or Excel file, a Square or Clover export, or menu JSON"
    if upload := st.file_uploader(label, SUFFIXES, key=f"file-{today.menu_version}"):
        choices = st.session_state.setdefault(f"columns-{upload.file_id}", [])
        # The choosers keep their place while what is above them comes and goes.
        doubts, columns, outcome = st.container(), st.container(), st.container()
        try:
            file = MenuFile(upload.name, upload.getvalue(), today.own_rules.currency, choices)
            with columns:
                _choosers(file.tables, choices, upload.file_id)
            planned = importing.preview(today, file.read())
        except Refusal as refusal:
            doubts.error(inert(f"Nothing was imported. {refusal}"))
        else:
            with doubts:
                _section("Check these first", planned.doubts, "warning")
            with outcome:
                _preview(planned)
    st.link_button("Download the menu as JSON", "/staff/menu.json")


def _choosers(tables: Sequence[Table], choices: list[ColumnChoice], file_id: str) -> None:
    """An empty column gets one only if it is used: a till's export has dozens."""
    room = _MOST_CHOOSERS
    for table in tables:
        columns = [column for column in table.columns if column.samples or column.is_used][:room]
        if table.holds_modifiers or not columns:
            continue
        room -= len(columns)
        title = f'Columns of "{table.sheet.name}"' if table.sheet.name else "Columns"
        is_open = len(tables) == 1 or any(column.holds_amounts for column in columns)  # not a sheet of instructions
        with st.expander(inert(f"{title}: what each is read as"), is_open), st.container(horizontal=True):
            for column in columns:
                _chooser(column, table.reference(column), choices, file_id)


def _chooser(column: Column, reference: str, choices: list[ColumnChoice], file_id: str) -> None:
    key = f"role-{file_id}-{reference}"
    st.session_state[key] = column.role  # it may just have lost its role to another column
    with st.container(width=150, gap=None):
        st.selectbox(
            inert(column.header[:40] or f"Column {column.letter}"),
            list(ROLES),
            format_func=lambda role: ROLES[role].label,
            key=key,
            on_change=lambda: choices.append(ColumnChoice(st.session_state[key], reference)),
        )
        st.html(div("small", text_of(column.samples[0])[:20] if column.samples else "(empty)"))


def _section(title: str, rows: Sequence[str], style: str = "") -> None:
    if rows:
        more = [f"…and {len(rows) - _PREVIEWED:,} more"] if rows[_PREVIEWED:] else []
        lines = (div(style, text) for text in [*rows[:_PREVIEWED], *more])
        st.html(div("", div("heading", title), div("preview", *lines)))


def _preview(planned: importing.Preview) -> None:
    _section("Good to know", planned.notices)
    _section("What changes", planned.changes or ["Nothing."])
    _section("Left out", planned.left_out)
    st.button("Import this menu", type="primary", on_click=_import, args=(planned,))


def _import(planned: importing.Preview) -> None:
    if staff_action(importing.apply, planned):
        menu_aliases.note_import()
        st.session_state["done"] = (
            f"Imported. The menu has {len(planned.menu.dishes)} dishes, and customers can order them now."
        )
