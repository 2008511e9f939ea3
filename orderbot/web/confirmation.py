"""A button that asks before it destroys something."""

from collections.abc import Callable

import streamlit as st

from orderbot.web.markup import div


def ask_first(label: str, warning: str, yes: str, *, key: str, on_yes: Callable[[], None] | None = None) -> bool:
    """Whether the answer was yes."""
    with st.popover(label, key=key):
        st.html(div("preview", warning))
        return st.button(yes, key=f"yes-{key}", type="primary", on_click=on_yes)
