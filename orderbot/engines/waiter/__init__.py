"""A model as an engine, on either path. It may look things up, call and speak, and code checks all that it does."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic

from orderbot import logs
from orderbot.engines.engine import Plan, Request, Trouble
from orderbot.engines.model_client import ModelFailure, Prompt, Proposal, Round
from orderbot.engines.trace import CallRecord, Step, Trace
from orderbot.engines.waiter.ending import plan_of, records_for
from orderbot.engines.waiter.grounding import Heard
from orderbot.engines.waiter.prompt import prompt_for, shortened
from orderbot.engines.waiter.second_reading import with_what_code_read
from orderbot.engines.waiter.talk import ADVICE, Talk, checked
from orderbot.ordering.bill import Bill
from orderbot.ordering.words import storable
from orderbot.store.database import Database
from orderbot.tools import TOOLS
from orderbot.tools.calls import Call, fault_in, run_calls
from orderbot.tools.cart import WouldCost
from orderbot.tools.registry import THEN_CONTINUE
from orderbot.tools.review import SoFar
from orderbot.tools.signals import SHOW_CART

MOST_STEPS = 4
_MOST_CALLS = 20
_ON_ORDERS = ("confirm_order", "cancel_order")  # the only calls of a model's that write more than the state
_CUT_OFF = "Your reply was cut off. Send only what is missing, and be brief."

Ask = Callable[[Prompt, float], Proposal]


class Waiter:
    def __init__(self, path: str, ask: Ask, database: Database, budget: int) -> None:
        self.path, self.ask, self.database, self.budget = path, ask, database, budget

    def propose(self, request: Request) -> Plan:
        return _Turn(self, request).plan()


class _Turn:
    """The model is asked again only to go on from a look-up, or to mend a reply. If it fails, the fallback stands."""

    def __init__(self, waiter: Waiter, request: Request) -> None:
        self._waiter, self._request, self._heard = waiter, request, Heard(request)
        self._trace, self._budget = Trace(engine=waiter.path), waiter.budget
        self._rounds: list[Round] = []
        self._calls: list[Call] = []
        self._look_ups: list[Call] = []  # the latest, which are shown if the model then has nothing to say
        self._quoted: list[Bill] = []
        self._has_faulty_call = False
        self._refused: Talk | None = None

    def plan(self) -> Plan:
        for _ in range(MOST_STEPS):
            try:
                if plan := self._take(self._step()):
                    return plan
            except ModelFailure as failure:
                self._report(str(failure))
                if failure.about != "too_long":
                    return self._giving_up()
                self._budget //= 4
        self._report(f"still calling after {MOST_STEPS} steps")
        return self._giving_up()

    def _step(self) -> Proposal:
        prompt = replace(prompt_for(self._request, self._budget), rounds=tuple(self._rounds))
        step, started = Step.of(prompt), monotonic()
        self._trace.steps.append(step)
        try:
            proposal = self._waiter.ask(prompt, self._request.deadline - started)
        finally:
            step.seconds = monotonic() - started
        step.text, step.input_tokens = storable(proposal.text)[:4000], proposal.input_tokens
        step.output_tokens, step.cached_tokens = proposal.output_tokens, proposal.cached_tokens
        step.calls = [CallRecord(name=c.name, arguments=c.arguments, by="model") for c in proposal.calls[:_MOST_CALLS]]
        return proposal

    def _take(self, proposal: Proposal) -> Plan | None:
        """The turn's plan, or None if the model is to be asked again."""
        if proposal.is_cut_off:
            self._report("the reply was cut off")
        if proposal.calls:
            return self._take_calls(proposal)
        if proposal.is_cut_off:
            self._rounds.append(Round(proposal, (), f"[{_CUT_OFF}]"))
            return None
        if self._has_faulty_call or not (proposal.text.strip() or self._calls or self._look_ups):
            self._report("gave up on a faulty call" if self._has_faulty_call else "no call and no text")
            return self._giving_up()
        talk = self._checked(proposal.text, beside_calls=bool(self._calls))
        code_can_say_it = (
            self._calls or self._look_ups or (talk.faults == ["allergens"] and records_for(self._request, talk))
        )
        if not talk.faults or code_can_say_it or self._refused:
            return self._finished(talk)
        self._refused = talk
        advice = "; and they ".join(ADVICE[fault] for fault in talk.faults)
        self._rounds.append(
            Round(proposal, (), f"[The customer has not seen that. Your words {advice}. Answer again.]")
        )
        return None

    def _take_calls(self, proposal: Proposal) -> Plan | None:
        faults = [fault_in(_bare(call)) for call in proposal.calls[:_MOST_CALLS]]
        faults += ["Error: too many calls."] * len(proposal.calls[_MOST_CALLS:])
        for fault in dict.fromkeys(filter(None, faults)):
            self._report(fault.removeprefix("Error: ").partition(".")[0])
        sound = {at: call for at, call in enumerate(proposal.calls) if not faults[at]}
        calls = {at: self._heard.grounded(_bare(call)) for at, call in sound.items()}
        self._look_ups = [
            calls[at] for at, call in sound.items() if call.arguments.get(THEN_CONTINUE) in (True, "true")
        ]
        # A call that is sent again along with a repair must not count twice.
        self._calls += [call for call in calls.values() if call not in (*self._calls, *self._look_ups)]
        self._has_faulty_call = any(faults)
        if not (self._look_ups or self._has_faulty_call or proposal.is_cut_off):
            return self._finished(self._checked(proposal.text, beside_calls=True))
        results = self._rehearsed()
        answers = [fault or _result_of(calls[at], results) for at, fault in enumerate(faults)]
        for record, answer in zip(self._trace.steps[-1].calls, answers, strict=False):
            record.result = answer
        answers[-1] += f"\n{_CUT_OFF}" * proposal.is_cut_off
        self._rounds.append(Round(proposal, [shortened(answer, self._budget // 8) for answer in answers]))
        return None

    def _rehearsed(self) -> list[CallRecord]:
        """On a copy of the state, in memory."""
        seen, calls = self._request.visit, [*self._calls, *self._look_ups]
        with self._waiter.database.read() as session:
            copy = replace(seen, session=session, state=seen.state.model_copy(deep=True))
            copy.state.allergies += self._request.allergies
            results = run_calls(copy, (call for call in calls if call.name not in _ON_ORDERS))
            self._quoted += [each.bill for result in results for each in result.outcomes if isinstance(each, WouldCost)]
            for result in results:
                result.outcomes += [SoFar(copy.bill)] if SHOW_CART in result.outcomes else []
            return [CallRecord.of(result) for result in results]

    def _checked(self, text: str, *, beside_calls: bool) -> Talk:
        talk = checked(self._request, text, self._quoted, beside_calls=beside_calls)
        for fault in talk.faults:
            self._report(f"its words gave way: {fault}")
        return talk

    def _finished(self, talk: Talk) -> Plan:
        calls = [*self._calls, *(self._look_ups if talk.faults or not talk.text else ())]
        return plan_of(self._request, self._trace, calls, talk, self._heard.not_caught)

    def _giving_up(self) -> Plan:
        reading = self._request.fallback
        if self._refused:
            return self._finished(self._refused)
        if all(TOOLS[call.name].read_only for call in self._calls):
            return replace(reading, trace=self._trace.model_copy(update={"engine": reading.trace.engine}))
        return Plan(self._trace, with_what_code_read(self._calls, reading), [Trouble("partly_followed")])

    def _report(self, cause: str) -> None:
        self._trace.trouble.append(cause)
        logs.event("model_trouble", logging.WARNING, engine=self._trace.engine, cause=cause)


def _bare(call: Call) -> Call:
    is_a_look_up = call.name in TOOLS and TOOLS[call.name].read_only and isinstance(call.arguments, dict)
    arguments = {k: v for k, v in call.arguments.items() if k != THEN_CONTINUE} if is_a_look_up else call.arguments
    return Call(call.name, arguments, "model")


def _result_of(call: Call, records: Sequence[CallRecord]) -> str:
    return next((each.result for each in records if Call(each.name, each.arguments) == call), "") or "Done."
