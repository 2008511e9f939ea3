"""What the two model paths share: the request, the shape of a reply, the deadline and the failures."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Thread
from typing import Any, Protocol

from pydantic_core import from_json

from orderbot.ordering.words import storable
from orderbot.settings import Settings
from orderbot.tools.calls import Call

Message = dict[str, Any]  # in the form of Chat Completions
MOST_OUTPUT_TOKENS = 800


@dataclass(frozen=True)
class Proposal:
    calls: list[Call]
    text: str
    input_tokens: int
    output_tokens: int


class ModelPath(Protocol):
    def __call__(self, messages: list[Message], seconds: float) -> Proposal: ...


class ModelFailure(Exception):
    """Its text names the cause for the operator, and quotes nothing that the server said."""


def client_options(settings: Settings) -> dict[str, Any]:
    key = settings.openai_api_key.get_secret_value() if settings.openai_api_key else "none"
    return {"api_key": key, "base_url": settings.openai_base_url, "max_retries": 0}


def read_call(name: object, arguments: object) -> Call:
    """Arguments that are not JSON stay text, for the dispatcher to send back. This parser also bounds their nesting."""
    name = storable(str(name))
    try:
        parsed = from_json(arguments or "{}") if isinstance(arguments, str) else from_json(json.dumps(arguments or {}))
    except (ValueError, TypeError):
        return Call(name, storable(str(arguments))[:2000])
    return Call(name, parsed)


def within(seconds: float, ask: Callable[[], Proposal]) -> Proposal:
    """A client's timeout is for each read, so a server that drips bytes could outlast it. This is for the whole."""
    outcome: Future[Proposal] = Future()

    def run() -> None:
        try:
            outcome.set_result(ask())
        except Exception as error:
            outcome.set_exception(error)

    if seconds > 0:
        Thread(target=run, daemon=True).start()
    try:
        return outcome.result(seconds)
    except ModelFailure:
        raise
    except Exception as error:
        raise ModelFailure(_cause(error)) from error


def _cause(error: Exception) -> str:
    kind = type(error).__name__
    if "Timeout" in kind:
        return "timeout: no answer before the deadline"
    if status := getattr(error, "status_code", None):
        hint = {
            400: "the request was refused",
            401: "the API key was refused",
            404: "no such model",
            429: "rate limit or quota",
        }
        return f"HTTP {status}: {hint.get(status, 'the server failed')}"
    return (
        "the server cannot be reached"
        if "Connection" in kind
        else f"the reply had no choices or was unreadable ({kind})"
    )
