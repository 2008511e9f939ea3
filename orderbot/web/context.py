"""What every page needs: the dispatcher, who is looking, and a checked way for staff to read and write."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Concatenate, ParamSpec

import streamlit as st
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from orderbot import logs
from orderbot.dispatcher import Caller, Dispatcher
from orderbot.dispatcher.callers import network_of
from orderbot.ordering.refusal import Refusal
from orderbot.settings import Settings
from orderbot.store import access
from orderbot.store.schema import open_database
from orderbot.web.gate import STAFF_COOKIE, VISITOR_COOKIE
from orderbot.web.markup import inert
from orderbot.wording import ENGLISH, LANGUAGES, current_language, speaking

Parameters = ParamSpec("Parameters")


class SignedOut(Exception):
    pass


@cache
def dispatcher() -> Dispatcher:
    settings = Settings()
    return Dispatcher(open_database(settings.database_url), settings)


def visitor() -> Caller:
    """A browser that refuses cookies gets a conversation that lasts until it reloads."""
    cookie = st.context.cookies.get(VISITOR_COOKIE, "")
    if len(cookie) < 32:
        cookie = st.session_state.setdefault("visitor", secrets.token_urlsafe(32))
    caller = Caller.browser(cookie, network_of(st.context.ip_address), dispatcher().settings)
    return replace(caller, language=browser_language())


def browser_language() -> str:
    language = (st.context.locale or "").partition("-")[0].lower()
    return language if language in LANGUAGES else ENGLISH


def in_this_language(function: Callable[Parameters, None]) -> Callable[Parameters, None]:
    """For a callback, a dialog or a fragment, which Streamlit runs outside the page's `speaking`."""
    return speaking(current_language())(function)


def is_staff(session: Session) -> bool:
    return access.is_staff(session, st.context.cookies.get(STAFF_COOKIE), dispatcher().clock())


@contextmanager
def staff_reading() -> Iterator[Session]:
    with dispatcher().database.read() as session:
        if not is_staff(session):
            raise SignedOut
        yield session


def staff_action(
    action: Callable[Concatenate[Session, Parameters], object], *args: Parameters.args, **kwargs: Parameters.kwargs
) -> bool:
    """Run a change in one transaction, if the browser is still signed in. A refusal waits for `show_notice`."""
    try:
        with dispatcher().database.write() as session:
            if not is_staff(session):
                raise Refusal("You are signed out, so nothing was changed.")
            action(session, *args, **kwargs)
    except Refusal as refusal:
        st.session_state["notice"] = str(refusal)
        return False
    except SQLAlchemyError as error:
        logs.crash("staff_action_failed", error)
        st.session_state["notice"] = "The database did not answer, so nothing was changed. Please try again."
        return False
    return True


def on_tap(
    action: Callable[Concatenate[Session, Parameters], object], *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Callable[[], None]:
    """A `staff_action` as a widget's callback, with the arguments that held when the widget was drawn."""

    def callback() -> None:
        staff_action(action, *args, **kwargs)

    return callback


def show_notice(*, as_toast: bool = False) -> None:
    if notice := st.session_state.pop("notice", None):
        st.toast(inert(notice), duration="long") if as_toast else st.error(inert(notice))
