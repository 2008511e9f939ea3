"""The kitchen's poll: it redraws the page when something has changed, and feeds kitchen.js."""

import secrets
from collections.abc import Iterator
from itertools import count

import streamlit as st
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from orderbot import logs
from orderbot.ordering.rules import Rules
from orderbot.store import backlog, shop
from orderbot.store.access import digest
from orderbot.store.backlog import Backlog
from orderbot.web.context import SignedOut, staff_reading
from orderbot.web.undo import recent_taps

_POLL_SECONDS = 1.5

View = tuple[Rules, Backlog, int]


def view(session: Session) -> View:
    """All that the page's look depends on. The last part changes when an undo lapses."""
    return shop.load(session).rules, backlog.load(session), len(recent_taps())


def watch(drawn: View) -> None:
    """Call it last: a beat says that the page is drawn and up to date."""
    _poll(drawn, " ".join(digest(alarm)[:10] for alarm in _alarms(drawn[1])), count())


@st.fragment(run_every=_POLL_SECONDS)
def _poll(drawn: View, alarms: str, polls: Iterator[int]) -> None:
    if next(polls):  # the first is part of the drawing
        try:
            with staff_reading() as session:
                now = view(session)
        except SignedOut:
            st.rerun()
        except SQLAlchemyError as error:  # the tickets stay on the screen, and the missing beat raises the notice
            return logs.crash("kitchen_poll_failed", error)
        if now != drawn:
            st.rerun()
    st.html(f'<div class="pulse" data-beat="{secrets.token_hex(4)}" data-alarms="{alarms}"></div>')


def _alarms(waiting: Backlog) -> Iterator[str]:
    """Each rings once in a tab, on whichever page of a column it is."""
    for order in waiting.orders:
        reasons = ["new", *order.allergies] if order.status == "new" else order.allergies
        yield from (f"{order.number} {order.placed_at} {reason}" for reason in reasons)
    for call in waiting.calls:
        yield f"{call.id} {call.help_asked_at} {call.help_is_for_allergy}"
