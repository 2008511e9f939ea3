"""Decide a turn's calls: the reader's, or a model's over one or more steps."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from threading import Lock
from time import monotonic

from orderbot import logs
from orderbot.dispatcher.answers import CallRecord, Step, Trace
from orderbot.dispatcher.guards import grounded, safe_prose, vet_calls
from orderbot.dispatcher.running import fault_in
from orderbot.engines.model import Message, ModelFailure, ModelPath, Proposal, within
from orderbot.engines.prompt import messages_for, step_messages
from orderbot.engines.reader import Reading
from orderbot.ordering.words import storable
from orderbot.settings import Settings
from orderbot.tools import TOOLS
from orderbot.tools.registry import THEN_CONTINUE, Call
from orderbot.tools.visit import Consent, Visit

MOST_STEPS = 4
_MOST_CALLS = 20
_REST_SECONDS = 60

Rehearse = Callable[[Sequence[Call]], list[CallRecord]]  # runs calls and keeps nothing


@dataclass
class Plan:
    trace: Trace
    calls: list[Call] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)
    only_asks: bool = False  # the message was a question, which leaves a read-back standing
    consent: Consent | None = None

    @staticmethod
    def of_reader(reading: Reading, trace: Trace | None = None) -> "Plan":
        trace = (trace or Trace(engine="")).model_copy(update={"engine": "reader"})
        return Plan(trace, reading.calls, reading.remarks, reading.not_understood, reading.only_asks)


class Planner:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._paths: dict[str, ModelPath] = {}
        self._failed_at: float | None = None
        self._importing = Lock()

    @property
    def resting(self) -> bool:
        """After a failure, auto mode leaves the model alone for a while, so that turns do not wait out timeouts."""
        return self._failed_at is not None and monotonic() - self._failed_at < _REST_SECONDS

    def path(self, engine: str) -> ModelPath:
        """Imported on first use, because that takes seconds."""
        with self._importing:
            if engine not in self._paths and engine == "langchain":
                from orderbot.engines.langchain import LangChain

                self._paths[engine] = LangChain(self._settings)
            elif engine not in self._paths:
                from orderbot.engines.direct import Direct

                self._paths[engine] = Direct(self._settings)
            return self._paths[engine]

    def ask_model(
        self,
        engine: str,
        seen: Visit,
        history: Sequence[tuple[str, str]],
        message: str,
        reading: Reading,
        rehearse: Rehearse,
        deadline: float,
    ) -> Plan:
        """It is asked again only to repair a call, or to go on from a search. If it fails, the reader answers."""
        trace, calls, searches, faults = Trace(engine=engine), list[Call](), list[Call](), False
        messages = messages_for(seen.menu, seen.rules, seen.state, history, message)
        said = " ".join(
            [*(earlier for earlier, _ in history), message, *filter(None, seen.state.details.model_dump().values())]
        )
        for number in range(MOST_STEPS):
            try:
                proposal = self._step(engine, messages, trace, deadline)
            except ModelFailure as failure:
                self._failed_at = monotonic()
                _report(trace, str(failure))
                break
            if not proposal.calls:
                prose = safe_prose(seen.menu, proposal.text)
                if not faults and (prose or searches):
                    vetted = vet_calls([*calls, *searches], reading)
                    return Plan(trace, vetted, [] if vetted or not prose else [prose])
                unfit = (
                    "prose with a number, an allergen or a claim" if proposal.text.strip() else "no call and no text"
                )
                _report(trace, "gave up on a faulty call" if faults else unfit)
                break
            fresh, searches, faults = _sort(proposal.calls, trace)
            # A call that is sent again along with a repair must not count twice.
            calls += [call for call in (grounded(each, said, reading) for each in fresh) if call not in calls]
            if not searches and not faults:
                return Plan(trace, vet_calls(calls, reading))
            rehearsed = rehearse(
                [*(call for call in calls if call.name not in ("confirm_order", "cancel_order")), *searches]
            )
            for call, record in zip(proposal.calls, trace.steps[-1].calls, strict=False):
                record.result = fault_in(_bare(call)) or _result(grounded(_bare(call), said, reading), rehearsed)
            results = [
                (call, record.result) for call, record in zip(proposal.calls, trace.steps[-1].calls, strict=False)
            ]
            messages = [*messages, *step_messages(number, results)]
        else:
            _report(trace, f"still calling after {MOST_STEPS} steps")
        if all(TOOLS[call.name].read_only for call in calls):
            return Plan.of_reader(reading, trace)
        return Plan(trace, vet_calls(calls, reading), ["I may have missed part of that, so please check your order."])

    def _step(self, engine: str, messages: list[Message], trace: Trace, deadline: float) -> Proposal:
        step, started = Step(sent=messages), monotonic()
        trace.steps.append(step)
        try:
            proposal = within(deadline - started, partial(self._ask, engine, messages, deadline - started))
        finally:
            step.seconds = monotonic() - started
        step.text, step.input_tokens, step.output_tokens = (
            storable(proposal.text)[:4000],
            proposal.input_tokens,
            proposal.output_tokens,
        )
        step.calls = [CallRecord(name=call.name, arguments=call.arguments) for call in proposal.calls[:_MOST_CALLS]]
        return proposal

    def _ask(self, engine: str, messages: list[Message], seconds: float) -> Proposal:
        return self.path(engine)(messages, seconds)


def _sort(proposed: Sequence[Call], trace: Trace) -> tuple[list[Call], list[Call], bool]:
    """The calls to keep, the searches that the model will go on from, and whether any call was faulty."""
    fresh, searches, faults = [], [], False
    for position, call in enumerate(proposed):
        bare = _bare(call)
        if fault := "Error: too many calls." if position == _MOST_CALLS else fault_in(bare):
            _report(trace, fault.removeprefix("Error: ").partition(".")[0])
            faults = True
        elif bare is not call and call.arguments[THEN_CONTINUE] in (True, "true"):
            searches.append(bare)
        else:
            fresh.append(bare)
        if position == _MOST_CALLS:
            break
    return fresh, searches, faults


def _bare(call: Call) -> Call:
    can_be_step = call.name in TOOLS and TOOLS[call.name].can_be_step
    if can_be_step and isinstance(call.arguments, dict) and THEN_CONTINUE in call.arguments:
        return Call(call.name, {key: value for key, value in call.arguments.items() if key != THEN_CONTINUE})
    return call


def _result(call: Call, records: Sequence[CallRecord]) -> str:
    return next((record.result for record in records if Call(record.name, record.arguments) == call), "")


def _report(trace: Trace, cause: str) -> None:
    trace.trouble.append(cause)
    logs.event("model_trouble", logging.WARNING, engine=trace.engine, cause=cause)
