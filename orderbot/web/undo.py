"""The kitchen's taps, and the button that takes them back one by one."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Concatenate

import streamlit as st
from sqlmodel import Session

from orderbot.store.changes import Change
from orderbot.web.context import Parameters, dispatcher, staff_action

_LASTS = timedelta(minutes=5)


@dataclass(frozen=True)
class Tap:
    label: str
    at: datetime
    change: Change


def recent_taps() -> list[Tap]:
    """This tab's, oldest first."""
    taps: list[Tap] = st.session_state.setdefault("taps", [])
    taps[:] = [tap for tap in taps if dispatcher().clock() - tap.at < _LASTS]
    return taps


def undoable(
    label: str,
    action: Callable[Concatenate[Change, Session, Parameters], None],
    *args: Parameters.args,
    **kwargs: Parameters.kwargs,
) -> Callable[[], None]:
    """A widget's callback, like `on_tap`."""

    def callback() -> None:
        taps, change = recent_taps(), Change()  # now: Streamlit may stop a script at any later use of its state
        if not staff_action(lambda session: action(change, session, *args, **kwargs)):
            return
        if change.earlier or change.calls:
            still_valid = [tap for tap in taps if tap.change.numbers.isdisjoint(change.numbers)]
            taps[:] = [*still_valid, Tap(label, dispatcher().clock(), change)]
        _report(change.conflicts)

    return callback


def undo_button() -> None:
    for tap in recent_taps()[-1:]:
        st.button(f"Undo: {tap.label}", key=f"undo-{tap.at.timestamp()}", on_click=_undo, args=(tap,))


def _undo(tap: Tap) -> None:
    taps, reversal = recent_taps(), Change()
    if tap in taps and staff_action(reversal.undo, tap.change):
        taps.remove(tap)
        _report(reversal.conflicts)


def _report(conflicts: list[str]) -> None:
    if conflicts:
        more = f" {len(conflicts) - 1} more had changed too." if conflicts[1:] else ""
        st.session_state["notice"] = conflicts[0] + more
