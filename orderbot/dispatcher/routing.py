"""Decide who reads a message: the safeguards alone, the reader, or a model."""

import logging
from threading import BoundedSemaphore

from orderbot import logs
from orderbot.dispatcher.answers import Trace
from orderbot.dispatcher.planning import Plan, Planner, Rehearse
from orderbot.dispatcher.screening import allergy_calls, asking_first, settled
from orderbot.engines.prompt import HISTORY_TURNS
from orderbot.engines.reader import Reading, read, read_yes
from orderbot.ordering.words import listed
from orderbot.safeguards.allergies import Noticed, notice
from orderbot.safeguards.consent import is_plain_yes, is_yes
from orderbot.settings import Mode, Settings
from orderbot.store import conversations, limits
from orderbot.store.database import Database
from orderbot.store.limits import DAY, Limit
from orderbot.tools.visit import Visit

MOST_MODEL_WAITS = 200  # turns at once; the reader answers any more
_SAVING_SECONDS = 3  # of a deadline, for that many to be answered by the reader and saved


class Router:
    def __init__(self, planner: Planner, settings: Settings, database: Database, token_ledger: Database) -> None:
        self._planner, self._settings, self._database, self._ledger = planner, settings, database, token_ledger
        self._token_limit = [Limit("tokens", settings.daily_tokens, DAY)]
        self._seats = BoundedSemaphore(MOST_MODEL_WAITS)

    def plan(self, seen: Visit, message: str, shown: str, mode: Mode, started: float, rehearse: Rehearse) -> Plan:
        if plan := settled(seen, message, shown):
            return plan
        noticed = notice(seen.menu, seen.state, message)
        reading = _read(seen, message, noticed)
        reader_keeps_it = mode == "offline" or (mode == "auto" and (reading.sure or self._planner.resting))
        if reader_keeps_it or not self._settings.has_model or not message.strip():
            plan = Plan.of_reader(reading)
        elif not self._seats.acquire(blocking=False):
            plan = Plan.of_reader(reading, Trace(engine="", trouble=["too many turns are waiting for the model"]))
        else:
            try:
                plan = self._ask_model(seen, message, reading, mode, started, rehearse)
            finally:
                self._seats.release()
        plan.calls = [*allergy_calls(noticed), *asking_first(seen, message, plan.calls)]
        if noticed.mentioned and plan.not_understood:
            plan.remarks = [
                *plan.remarks,
                f'If that is an allergy, please say "allergic to {listed(noticed.mentioned)}".',
            ]
        return plan

    def _ask_model(
        self, seen: Visit, message: str, reading: Reading, mode: Mode, started: float, rehearse: Rehearse
    ) -> Plan:
        with self._ledger.read() as session:
            if limits.reached(session, self._token_limit, seen.now):
                logs.event("daily_tokens_used_up", logging.WARNING)
                return Plan.of_reader(reading, Trace(engine="", trouble=["the daily cap on tokens is reached"]))
        with self._database.read() as session:
            turns = conversations.turns(session, seen.conversation, HISTORY_TURNS, seen.state.since)
        history, seconds = [(turn.message, turn.reply) for turn in turns], self._settings.deadline
        deadline = started + max(seconds * 0.75, seconds - _SAVING_SECONDS)
        engine = "langchain" if mode == "langchain" else "direct"
        plan = self._planner.ask_model(engine, seen, history, message, reading, rehearse, deadline)
        if plan.trace.tokens:
            with self._ledger.write() as session:
                limits.spend(session, self._token_limit, seen.now, plan.trace.tokens)
        return plan


def _read(seen: Visit, message: str, noticed: Noticed) -> Reading:
    only_agrees = is_plain_yes if seen.state.discussed else is_yes  # "I'll take it" orders the dish just discussed
    if not seen.state.questions and only_agrees(message):  # before a dish such as "OK Sauce" can claim its words
        return read_yes(seen.state)
    known = {"allergies": [*noticed.allergies, *seen.state.allergies], "noted_allergy": bool(noticed.allergies)}
    try:
        return read(seen.menu, seen.state.model_copy(update=known), message, noticed.spans)
    except Exception as error:
        logs.crash("reader_failed", error)
        return Reading(remarks=["Sorry, I didn't follow that. Could you say it another way?"], sure=False)
