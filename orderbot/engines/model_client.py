"""What the two model paths share: the request, the shape of a reply, the deadline and the failures."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Lock, Thread
from typing import Any, Literal, Protocol

from pydantic_core import from_json

from orderbot.ordering.words import storable
from orderbot.settings import Settings
from orderbot.tools.calls import Call

Path = Literal["direct", "langchain"]
MOST_OUTPUT_TOKENS = 1500


@dataclass(frozen=True)
class Proposal:
    calls: list[Call]
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0  # of the input
    is_cut_off: bool = False  # so calls or words may be missing
    original: Any = None  # as the server sent it, for the same path to send back


@dataclass(frozen=True)
class Round:
    """A reply of this turn, and our answer to it."""

    proposal: Proposal
    results: Sequence[str]  # one for each call
    remark: str = ""  # what was wrong with a reply that had no call


@dataclass(frozen=True)
class Prompt:
    instructions: str
    message: str
    history: Sequence[tuple[str, str]] = ()  # as plain text, so that trimming never parts a call from its result
    tools: Sequence[dict[str, Any]] = ()  # in the form of Chat Completions
    rounds: Sequence[Round] = ()
    most_tokens: int = MOST_OUTPUT_TOKENS


class ModelPath(Protocol):
    def __call__(self, prompt: Prompt, seconds: float) -> Proposal: ...


class ModelFailure(Exception):
    """Its text names the cause for the operator, and quotes nothing that the server said.

    It is about the `server` if the next customer's request would fail too, and otherwise about this `request`, which
    may be `too_long`.
    """

    def __init__(self, cause: str, about: Literal["server", "request", "too_long"] = "server") -> None:
        super().__init__(cause)
        self.about = about


class ModelClient:
    def __init__(self, path: Path, settings: Settings) -> None:
        self.path, self._settings = path, settings
        self._client: ModelPath | None = None
        self._importing = Lock()

    def connect(self) -> ModelPath:
        """Imported on first use, because that takes seconds."""
        with self._importing:
            if self._client is None and self.path == "langchain":
                from orderbot.engines.langchain import LangChain

                self._client = LangChain(self._settings)
            elif self._client is None:
                from orderbot.engines.direct import Direct

                self._client = Direct(self._settings)
            return self._client

    def ask(self, prompt: Prompt, seconds: float) -> Proposal:
        """Raises nothing but `ModelFailure`."""
        return within(seconds, lambda: self.connect()(prompt, seconds))


def messages_of(prompt: Prompt) -> list[dict[str, Any]]:
    messages: list[dict[str, Any]] = [{"role": "system", "content": prompt.instructions}]
    for said, answer in prompt.history:
        messages += [{"role": "user", "content": said}, {"role": "assistant", "content": answer}]
    messages.append({"role": "user", "content": prompt.message})
    for step, each in enumerate(prompt.rounds):
        calls, answers = [], []
        for position, (call, result) in enumerate(zip(each.proposal.calls, each.results, strict=True)):
            call_id = f"call_{step}_{position}"
            arguments = json.dumps(call.arguments if isinstance(call.arguments, dict) else {})
            name = call.name if call.name.isidentifier() and call.name.isascii() else "unknown"
            calls.append({"id": call_id, "type": "function", "function": {"name": name[:64], "arguments": arguments}})
            answers.append({"role": "tool", "tool_call_id": call_id, "content": result})
        reply: dict[str, Any] = {"role": "assistant", "content": each.proposal.text or None}
        messages += [reply | {"tool_calls": calls}, *answers] if calls else [reply]
        messages += [{"role": "user", "content": each.remark}] if each.remark else []
    return messages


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
