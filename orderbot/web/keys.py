"""Keys for outside assistants."""

import streamlit as st
from sqlmodel import Session

from orderbot.store import access
from orderbot.web.confirmation import ask_first
from orderbot.web.context import dispatcher, on_tap, show_notice, staff_action, staff_reading
from orderbot.web.markup import div


def show() -> None:
    st.header("Keys")
    st.caption("A key lets an assistant or a website order through HTTP or MCP. The functions are listed at /docs.")
    made: list[str] = []

    def make(session: Session) -> None:
        made.append(access.make_key(session, name, dispatcher().clock(), staff=for_staff))

    with st.form("key", clear_on_submit=True):
        name = st.text_input("Who will use it?")
        for_staff = st.checkbox("Staff key: may list and complete all orders")
        if st.form_submit_button("Make a key", type="primary") and staff_action(make):
            st.success("Copy this key now. It cannot be shown again.")
            st.code(made[0], language=None, wrap_lines=True)
    show_notice()
    with staff_reading() as session:
        keys = access.keys(session)
    for key in keys:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.html(
                div(
                    "",
                    div("name", key.name),
                    div("small", f"{'Staff' if key.staff else 'Ordering'} key, made {key.created_at:%d %b %Y}"),
                )
            )
            warning = f"{key.name} will be locked out at once. A revoked key cannot be brought back."
            revoke = on_tap(access.revoke_key, key.id or 0)
            ask_first("Revoke", warning, "Yes, revoke this key", key=f"revoke-{key.id}", on_yes=revoke)
