"""Which pages there are, and who may see them."""

from collections.abc import Callable
from importlib import import_module

import streamlit as st
from sqlalchemy.exc import SQLAlchemyError

from orderbot import logs
from orderbot.store import access, shop
from orderbot.web import chat
from orderbot.web.context import SignedOut, browser_language, dispatcher, is_staff, staff_action
from orderbot.web.gate import STAFF_COOKIE
from orderbot.web.markup import STYLE
from orderbot.web.scripts import script
from orderbot.wording import ENGLISH, message, speaking

_STAFF_PAGES = ("kitchen", "menu", "settings", "sales", "conversations", "keys")
_RETRY_SECONDS = 3


def show() -> None:
    st.html(STYLE)
    st.html(script("taps") + script("details"), unsafe_allow_javascript=True)
    try:
        with dispatcher().database.read() as session:
            today, signed_in = shop.load(session), is_staff(session)
    except SQLAlchemyError:
        _page_asked_for(signed_in=False, may_experiment=False)  # or the next try would open the first page instead
        raise
    # An emoji, because the browser would fetch a Material icon from Google.
    st.set_page_config(today.rules.name, "🍽️", layout="wide", initial_sidebar_state="collapsed")
    _page_asked_for(signed_in, may_experiment=signed_in or today.sample_menu).run()


def _page_asked_for(signed_in: bool, may_experiment: bool) -> st.Page:
    allowed = {**dict.fromkeys(_STAFF_PAGES, signed_in), "compare": may_experiment}
    pages = [st.Page(lambda: chat.show(may_experiment), title="Order", url_path="order", default=True)]
    for name, may_see in allowed.items():
        pages.append(
            st.Page(
                _opener(name) if may_see else _ask_to_sign_in,
                title=name.title(),
                url_path=name,
                visibility="visible" if may_see else "hidden",
            )
        )
    if signed_in:
        pages.append(st.Page(_sign_out, title="Sign out", url_path="signout"))
    page = st.navigation(pages, position="top" if may_experiment else "hidden")
    if page.url_path:  # the customer's page, which has none, says what it speaks
        st.session_state["spoken"] = ENGLISH
    if page.url_path == "kitchen":  # also when it cannot be drawn, which is when its warning is needed
        st.html(script("kitchen"), unsafe_allow_javascript=True)
    return page


def _opener(name: str) -> Callable[[], None]:
    """Staff pages load on first use, so that the chat need not wait for their libraries."""
    return lambda: import_module(f"orderbot.web.{name}").show()


def _ask_to_sign_in() -> None:
    st.html('<h2>Staff only</h2><p><a href="/signin" target="_self">Sign in</a> to see this page.</p>')


def _sign_out() -> None:
    if st.button("Sign this browser out", type="primary"):
        staff_action(access.sign_out, st.context.cookies.get(STAFF_COOKIE, ""))
        st.rerun()


def apologise(error: Exception) -> bool:
    if isinstance(error, SignedOut):
        _ask_to_sign_in()
    else:
        logs.crash("page_failed", error)
        with speaking(st.session_state.get("spoken") or browser_language()):
            st.error(message("page.failed"))
        st.set_page_config(run_every=_RETRY_SECONDS)  # until a run succeeds: nobody reloads a kitchen's screen
    return True
