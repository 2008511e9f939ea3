"""The reader, as an engine."""

from orderbot import logs
from orderbot.engines.engine import Plan, Request, Trouble
from orderbot.engines.reader import read, read_yes
from orderbot.engines.trace import Trace


class Reader:
    def propose(self, request: Request) -> Plan:
        state, trace = request.visit.state, Trace(engine="reader")
        known = {"allergies": [*request.allergies, *state.allergies], "noted_allergy": bool(request.allergies)}
        try:
            if request.is_a_yes:  # before a dish with "OK" in its name can claim the word
                reading = read_yes(state)
            else:
                reading = read(request.visit.menu, state.model_copy(update=known), request.message, request.taken)
        except Exception as error:
            logs.crash("reader_failed", error)
            return Plan(trace, remarks=[Trouble("not_followed")], is_sure=False)
        return Plan(trace, reading.calls, [*reading.remarks], reading.not_understood, reading.only_asks, reading.sure)
