"""The one place that decides who reads a message: the safeguards alone, the reader, or a model."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from threading import BoundedSemaphore

from orderbot import logs
from orderbot.dispatcher.models import SPENT, Models
from orderbot.dispatcher.screening import allergy_calls, asking_first, settled
from orderbot.engines.engine import Engine, Plan, Request
from orderbot.engines.reader import Reader
from orderbot.engines.waiter import Waiter
from orderbot.engines.waiter.mentions import mentions
from orderbot.engines.waiter.prompt import MOST_TURNS
from orderbot.ordering.outcome import Outcome
from orderbot.safeguards import second_key
from orderbot.safeguards.allergies import notice
from orderbot.safeguards.consent import is_plain_yes, is_yes
from orderbot.settings import Mode, Settings
from orderbot.store import conversations
from orderbot.store.database import Database
from orderbot.tools import TOOLS
from orderbot.tools.calls import Call
from orderbot.tools.visit import Consent, Visit

MOST_MODEL_WAITS = 200  # turns at once; the reader answers any more
_SAVING_SECONDS = 3  # of a deadline, for that many to be answered by the reader and saved


class MayBeAnAllergy(Outcome):
    foods: Sequence[str]


class Router:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings, self._database = settings, database
        self._reader: Engine = Reader()
        self.models = Models(settings, database)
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
        if mode in self.models.clients and message.strip() and (mode != "auto" or self._is_worth_asking(request, plan)):
            plan = self._within_limits(mode, replace(request, fallback=plan), started)
        plan.calls = [*allergy_calls(noticed), *asking_first(seen, message, plan.calls)]
        plan.consent = _loose_consent(seen, message, shown, plan.calls)
        if noticed.mentioned and plan.not_understood:
            plan.remarks.append(MayBeAnAllergy(noticed.mentioned))
        return plan

    def _is_worth_asking(self, request: Request, reading: Plan) -> bool:
        """Advice, another language, and an answer such as "yes please" to the model's own words are the model's."""
        state = request.visit.state
        is_advice = any(call.name == "recommend" for call in reading.calls)
        is_an_answer = state.model_asked and not mentions(request.visit.menu, request.message)
        is_for_the_model = not reading.is_sure or is_advice or is_an_answer or state.language != "en"
        return is_for_the_model and not self.models.is_resting("auto")

    def _within_limits(self, mode: Mode, request: Request, started: float) -> Plan:
        seen, seconds = request.visit, self._settings.deadline
        if self.models.are_spent(seen.now):
            logs.event("daily_tokens_used_up", logging.WARNING)
            request.fallback.trace.trouble.append(SPENT)
            return request.fallback
        with self._database.read() as session:
            turns = conversations.turns(session, seen.conversation, MOST_TURNS, seen.state.since)
        history = [(turn.message, turn.reply) for turn in turns]
        deadline = started + max(seconds * 0.75, seconds - _SAVING_SECONDS)
        if not self._seats.acquire(blocking=False):
            request.fallback.trace.trouble.append("too many turns are waiting for the model")
            return request.fallback
        try:
            ask = partial(self.models.ask, mode, now=seen.now)
            waiter: Engine = Waiter(self.models.clients[mode].path, ask, self._database, self._settings.budget)
            return waiter.propose(replace(request, history=history, deadline=deadline))
        finally:
            self._seats.release()


def _loose_consent(seen: Visit, message: str, shown: str, calls: Sequence[Call]) -> Consent | None:
    """Two keys: a model confirms and changes nothing, and code finds a yes with no doubt in it."""
    read_back, changes = seen.state.read_back, {call.name for call in calls if not TOOLS[call.name].read_only}
    if read_back is None or changes != {"confirm_order"}:
        return None
    return Consent(shown or None) if second_key.turns(seen.menu, message, firm=read_back.needs_firm_yes) else None


def _is_only_a_yes(seen: Visit, message: str) -> bool:
    only_agrees = is_plain_yes if seen.state.discussed else is_yes  # "I'll take it" orders the dish just discussed
    return not seen.state.questions and only_agrees(message)
