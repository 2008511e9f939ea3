"""A model as an engine, on either path: its calls over one or more steps."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from orderbot import logs
from orderbot.engines.engine import Plan, Request, Trouble
from orderbot.engines.guards import grounded, safe_prose, vet_calls
from orderbot.engines.model_client import ModelClient, ModelFailure, Prompt, Proposal, Round
from orderbot.engines.prompt import prompt_for
from orderbot.engines.trace import CallRecord, Step, Trace
from orderbot.ordering.words import storable
from orderbot.store.database import Database
from orderbot.tools import TOOLS
from orderbot.tools.calls import Call, fault_in, run_calls
from orderbot.tools.registry import THEN_CONTINUE
from orderbot.tools.visit import Visit

MOST_STEPS = 4
_MOST_CALLS = 20
_REST_SECONDS = 60
_ON_ORDERS = ("confirm_order", "cancel_order")  # the only calls of a model's that write more than the state


class ModelEngine:
    def __init__(self, client: ModelClient, database: Database) -> None:
        self._client, self._database = client, database
        self._failed_at: float | None = None

    @property
    def is_resting(self) -> bool:
        """After a failure, auto mode leaves the model alone for a while, so that turns do not wait out timeouts."""
        return self._failed_at is not None and monotonic() - self._failed_at < _REST_SECONDS

    def propose(self, request: Request) -> Plan:
        """It is asked again only to repair a call, or to go on from a search. If it fails, the fallback stands."""
        seen, history, reading = request.visit, request.history, request.fallback
        trace, calls, searches, faults = Trace(engine=self._client.path), list[Call](), list[Call](), False
        prompt = prompt_for(seen.menu, seen.rules, seen.state, history, request.message)
        details = filter(None, seen.state.details.model_dump().values())
        said = " ".join([*(earlier for earlier, _ in history), request.message, *details])
        for _ in range(MOST_STEPS):
            try:
                proposal = self._step(prompt, trace, request.deadline)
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
            rehearsed = self._rehearse(seen, [*calls, *searches])
            answered = list(zip(proposal.calls, trace.steps[-1].calls, strict=False))
            for call, record in answered:
                record.result = fault_in(_bare(call)) or _result(grounded(_bare(call), said, reading), rehearsed)
            results = [*(record.result or "Done." for _, record in answered), *["Error"] * len(proposal.calls)]
            prompt = replace(prompt, rounds=[*prompt.rounds, Round(proposal, results[: len(proposal.calls)])])
        else:
            _report(trace, f"still calling after {MOST_STEPS} steps")
        if all(TOOLS[call.name].read_only for call in calls):
            return replace(reading, trace=trace.model_copy(update={"engine": reading.trace.engine}))
        return Plan(trace, vet_calls(calls, reading), [Trouble("partly_followed")])

    def _rehearse(self, seen: Visit, calls: Sequence[Call]) -> list[CallRecord]:
        """On a copy of the state, in memory."""
        with self._database.read() as session:
            copy = replace(seen, session=session, state=seen.state.model_copy(deep=True))
            return [CallRecord.of(each) for each in run_calls(copy, (c for c in calls if c.name not in _ON_ORDERS))]

    def _step(self, prompt: Prompt, trace: Trace, deadline: float) -> Proposal:
        step, started = Step.of(prompt), monotonic()
        trace.steps.append(step)
        try:
            proposal = self._client.ask(prompt, deadline - started)
        finally:
            step.seconds = monotonic() - started
        step.text, step.input_tokens, step.output_tokens = (
            storable(proposal.text)[:4000],
            proposal.input_tokens,
            proposal.output_tokens,
        )
        step.calls = [CallRecord(name=call.name, arguments=call.arguments) for call in proposal.calls[:_MOST_CALLS]]
        return proposal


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
    can_be_step = call.name in TOOLS and TOOLS[call.name].read_only
    if can_be_step and isinstance(call.arguments, dict) and THEN_CONTINUE in call.arguments:
        return Call(call.name, {key: value for key, value in call.arguments.items() if key != THEN_CONTINUE})
    return call


def _result(call: Call, records: Sequence[CallRecord]) -> str:
    return next((record.result for record in records if Call(record.name, record.arguments) == call), "")


def _report(trace: Trace, cause: str) -> None:
    trace.trouble.append(cause)
    logs.event("model_trouble", logging.WARNING, engine=trace.engine, cause=cause)
