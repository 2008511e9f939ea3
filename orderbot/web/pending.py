"""Run a visitor's turns in threads of their own. A click or a reload stops Streamlit's script, but not these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Lock, Thread

import streamlit as st

from orderbot import wording
from orderbot.dispatcher import Caller
from orderbot.ordering.refusal import Refusal
from orderbot.settings import Mode
from orderbot.tools.calls import Call
from orderbot.tools.visit import Consent
from orderbot.web.context import dispatcher, visitor

_MOST_WAITING = 5


@dataclass(eq=False)
class Job:
    said: str
    thread: Thread


_jobs: dict[str, list[Job]] = {}
_lock = Lock()


def running(caller: Caller) -> list[Job]:
    with _lock:
        return list(_jobs.get(caller.conversation, ()))


def errors() -> list[str]:
    """Why this tab's messages were not taken. Those have no place in the saved conversation."""
    found: list[str] = st.session_state.setdefault("turn_errors", [])
    return found


def replies() -> list[str]:
    """To this tab's buttons, since it was last drawn."""
    found: list[str] = st.session_state.setdefault("button_replies", [])
    return found


def say(message: str, mode: Mode | None, shown: str) -> None:
    caller = visitor()
    _start(caller, message, partial(dispatcher().chat, caller, message, mode, shown=shown))


def press(said: str, *calls: Call, consent: Consent | None = None) -> None:
    caller, show = visitor(), replies().append
    _start(caller, said, lambda: show(f"{said}\n{dispatcher().act(caller, *calls, said=said, consent=consent).gist}"))


def set_language(language: str) -> None:
    caller = visitor()
    _start(caller, "", partial(dispatcher().set_language, caller, language))


def _start(caller: Caller, said: str, turn: Callable[[], object]) -> None:
    report = errors().append

    def run() -> None:
        try:
            turn()
        except Refusal as refusal:
            report(str(refusal))
        finally:
            with _lock:
                _jobs[caller.conversation].remove(job)
                if not _jobs[caller.conversation]:
                    del _jobs[caller.conversation]

    job = Job(said[:2000], Thread(target=run))
    with _lock:
        if len(_jobs.get(caller.conversation, ())) >= _MOST_WAITING:
            with wording.speaking(st.session_state.get("spoken", caller.language)):
                report(wording.message("page.busy", said=said[:40]))
            return
        _jobs.setdefault(caller.conversation, []).append(job)
        job.thread.start()
