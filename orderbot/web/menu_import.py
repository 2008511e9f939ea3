"""Import a menu file after a preview, and export the menu."""

import streamlit as st

from orderbot.menu_files import importing, read_file
from orderbot.ordering.refusal import Refusal
from orderbot.store.shop import Shop
from orderbot.web.context import staff_action
from orderbot.web.markup import div, inert

_PREVIEWED = 500


def show(today: Shop) -> None:
    st.caption("A spreadsheet needs the columns Name and Price. It may have Category, Description, Allergens and Size.")
    label = "A CSV or Excel file, a Square or Clover export, or menu JSON"
    if file := st.file_uploader(
        label, ["csv", "tsv", "txt", "xlsx", "xls", "ods", "json"], key=f"file-{today.menu_version}"
    ):
        try:
            _preview(importing.preview(today, read_file(file.name, file.getvalue(), today.own_rules.currency)))
        except Refusal as refusal:
            st.error(inert(f"Nothing was imported. {refusal}"))
    st.link_button("Download the menu as JSON", "/staff/menu.json")


def _preview(planned: importing.Preview) -> None:
    for notice in planned.notices[:10]:
        st.warning(inert(notice))
    for title, rows in (("What changes", planned.changes or ["Nothing."]), ("Left out", planned.left_out)):
        if rows:
            more = [f"…and {len(rows) - _PREVIEWED:,} more"] if rows[_PREVIEWED:] else []
            st.html(
                div("", div("heading", title), div("preview", *(div("", text) for text in [*rows[:_PREVIEWED], *more])))
            )
    st.button("Import this menu", type="primary", on_click=_import, args=(planned,))


def _import(planned: importing.Preview) -> None:
    if staff_action(importing.apply, planned):
        st.session_state["done"] = (
            f"Imported. The menu has {len(planned.menu.dishes)} dishes, and customers can order them now."
        )
