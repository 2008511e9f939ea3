"""Check calls, and run them in order on a visit."""

from collections.abc import Iterable

from pydantic import ValidationError

from orderbot.dispatcher.answers import CallRecord
from orderbot.ordering.refusal import Refusal, explain
from orderbot.tools import TOOLS
from orderbot.tools.registry import Call, for_models
from orderbot.tools.visit import Visit


def fault_in(call: Call) -> str | None:
    """Why a model's call cannot be run, in words that let it try again."""
    if not isinstance(call.arguments, dict):
        return "Error: the arguments are not a complete JSON object. Send the call again."
    if call.name not in for_models():
        return f"Error: unknown function. Use one of: {', '.join(for_models())}."
    try:
        TOOLS[call.name].arguments.model_validate(call.arguments)
    except ValidationError as error:
        return f"Error: bad arguments. {explain(error)}. Send the call again."
    return None


def run_calls(visit: Visit, calls: Iterable[Call]) -> tuple[list[CallRecord], Refusal | None]:
    """A refused call is reported, and the others still run."""
    records, refusal = [], None
    for call in calls:
        tool, known_problems = TOOLS[call.name], len(visit.problems)
        try:
            result = tool.function(visit, **dict(tool.arguments.model_validate(call.arguments)))
        except Refusal as refused:
            result, refusal = str(refused), refused
        result = "\n".join(filter(None, [*visit.problems[known_problems:], result]))
        records.append(CallRecord(name=call.name, arguments=call.arguments, result=result))
    return records, refusal
