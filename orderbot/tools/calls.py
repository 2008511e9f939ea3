"""Check calls, and run them in order on a visit."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import ValidationError

from orderbot.ordering.outcome import Said
from orderbot.ordering.refusal import Refusal, explain
from orderbot.tools.registry import TOOLS, for_models
from orderbot.tools.visit import Visit


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Any = field(default_factory=dict)  # a dict, unless a model got it wrong
    by: Literal["model", "code"] = field(default="code", compare=False)


@dataclass
class Result:
    call: Call
    outcomes: list[Said] = field(default_factory=list)
    refusal: Refusal | None = None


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


def run_calls(visit: Visit, calls: Iterable[Call]) -> list[Result]:
    """A refused call is reported, and the others still run."""
    return [_run(visit, call) for call in calls]


def _run(visit: Visit, call: Call) -> Result:
    tool, result = TOOLS[call.name], Result(call)
    try:
        given = tool.function(visit, **dict(tool.arguments.model_validate(call.arguments)))
        for outcome in [given] if isinstance(given, Said) else given:  # one by one, to keep those before a refusal
            result.outcomes.append(outcome)
    except Refusal as refusal:
        result.outcomes += refusal.args
        result.refusal = refusal
    return result
