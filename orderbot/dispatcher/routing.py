"""The one place that decides who reads a message: the safeguards alone, the reader, or a model."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from threading import BoundedSemaphore

from orderbot import logs
from orderbot.dispatcher.models import Models
from orderbot.dispatcher.screening import allergy_calls, asking_first, settled
from orderbot.engines.engine import Engine, Plan, Request
from orderbot.engines.model_engine import ModelEngine
from orderbot.engines.prompt import HISTORY_TURNS
from orderbot.engines.reader import Reader
from orderbot.ordering.outcome import Outcome
from orderbot.safeguards.allergies import notice
from orderbot.safeguards.consent import is_plain_yes, is_yes
from orderbot.settings import Mode, Settings
from orderbot.store import conversations, limits
from orderbot.store.database import Database
from orderbot.store.limits import DAY, Limit
from orderbot.tools.visit import Visit

MOST_MODEL_WAITS = 200  # turns at once; the reader answers any more
_SAVING_SECONDS = 3  # of a deadline, for that many to be answered by the reader and saved


class MayBeAnAllergy(Outcome):
    foods: Sequence[str]


class Router:
    def __init__(self, settings: Settings, database: Database, token_ledger: Database) -> None:
        self._settings, self._database, self._ledger = settings, database, token_ledger
        self._reader: Engine = Reader()
        self.models = Models(settings, token_ledger)
        self._models = {mode: ModelEngine(client, database) for mode, client in self.models.clients.items()}
        self._token_limit = [Limit("tokens", settings.daily_tokens, DAY)]
        self._seats = BoundedSemaphore(MOST_MODEL_WAITS)

    def warm_up(self, mode: Mode) -> None:
        if client := self.models.clients.get(mode):
            client.connect()

    def plan(self, seen: Visit, message: str, shown: str, mode: Mode, started: float) -> Plan:
        if plan := settled(seen, message, shown):
            return plan
        noticed = notice(seen.menu, seen.state, message)
        request = Request(seen, message, _is_only_a_yes(seen, message), noticed.allergies, noticed.spans)
        plan = self._reader.propose(request)
        model = self._models.get(mode)
        if model and message.strip() and not (mode == "auto" and (plan.is_sure or model.is_resting)):
            plan = self._within_limits(model, replace(request, fallback=plan), started)
        plan.calls = [*allergy_calls(noticed), *asking_first(seen, message, plan.calls)]
        if noticed.mentioned and plan.not_understood:
            plan.remarks.append(MayBeAnAllergy(noticed.mentioned))
        return plan

    def _within_limits(self, model: Engine, request: Request, started: float) -> Plan:
        seen, seconds = request.visit, self._settings.deadline
        with self._ledger.read() as session:
            if limits.reached(session, self._token_limit, seen.now):
                logs.event("daily_tokens_used_up", logging.WARNING)
                request.fallback.trace.trouble.append("the daily cap on tokens is reached")
                return request.fallback
        with self._database.read() as session:
            turns = conversations.turns(session, seen.conversation, HISTORY_TURNS, seen.state.since)
        history = [(turn.message, turn.reply) for turn in turns]
        deadline = started + max(seconds * 0.75, seconds - _SAVING_SECONDS)
        if not self._seats.acquire(blocking=False):
            request.fallback.trace.trouble.append("too many turns are waiting for the model")
            return request.fallback
        try:
            plan = model.propose(replace(request, history=history, deadline=deadline))
        finally:
            self._seats.release()
        if plan.trace.tokens:
            with self._ledger.write() as session:
                limits.spend(session, self._token_limit, seen.now, plan.trace.tokens)
        return plan


def _is_only_a_yes(seen: Visit, message: str) -> bool:
    only_agrees = is_plain_yes if seen.state.discussed else is_yes  # "I'll take it" orders the dish just discussed
    return not seen.state.questions and only_agrees(message)
