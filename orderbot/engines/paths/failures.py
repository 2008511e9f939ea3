"""Why a request failed, in our own words: a server's may quote the key or the customer."""

import re
from typing import Literal

About = Literal["server", "request", "too_long"]


class ModelFailure(Exception):
    """Its text names the cause for the operator, and quotes nothing that the server said.

    It is about the `server` if the next customer's request would fail too, and otherwise about this `request`, which
    may be `too_long`.
    """

    def __init__(self, cause: str, about: About = "server") -> None:
        super().__init__(cause)
        self.about = about


_BAD_KEY = "the API key was refused"
_NO_CREDIT = "the account is out of credit or quota"
_NO_MODEL = "no such model at this address; check ORDERBOT_MODEL, and that a base URL has its /v1"
_TOO_LONG = "the prompt is too long for the model; lower ORDERBOT_PROMPT_BUDGET, or raise the server's context"

# Providers disagree about statuses: Gemini's bad key, Anthropic's empty account and Mistral's unknown model are 400s.
_BY_WORDS: list[tuple[str, str, About]] = [
    (r"content.?(filter|policy|management)|moderation|flagged", "a content filter refused it", "request"),
    (r"tool_use_failed|(pars\w+|call) (a )?(tool|function)\b", "the model wrote a call that is unreadable", "request"),
    (r"context.?(length|window|size)|(prompt|input) (is )?too long|input token count", _TOO_LONG, "too_long"),
    (r"api key (not valid|expired)|incorrect api key", _BAD_KEY, "server"),
    (r"insufficient.(quota|balance)|credit balance", _NO_CREDIT, "server"),
    (r"invalid model|model not exist|not a valid model", _NO_MODEL, "server"),
    (r"not support (tools|function)|--jinja|auto-tool-choice", "this model or server takes no tools", "server"),
    (r"reasoning.effort", "the reasoning effort was refused; set ORDERBOT_REASONING_EFFORT", "request"),
    (r"v1/responses", "this model needs ORDERBOT_OPENAI_API=responses", "server"),
    (r"max_\w*tokens", "the limit on the reply's tokens was refused", "request"),
    (r"function_declarations|invalid schema|input_schema", "a function's schema was refused", "request"),
    (r"signature|reasoning_content|tool.?call.?id", "the reply that we sent back was refused", "request"),
]
_BY_STATUS: dict[int, tuple[str, About]] = {
    401: (_BAD_KEY, "server"),
    402: (_NO_CREDIT, "server"),
    403: ("this key may not use this model, or not from this country", "server"),
    404: (_NO_MODEL, "server"),
    405: (_NO_MODEL, "server"),
    408: ("timeout: the server gave up", "server"),
    413: (_TOO_LONG, "too_long"),
    429: ("the account's rate limit or quota is reached", "server"),
}


def failure_of(error: Exception) -> ModelFailure:
    if status := _status(error):
        cause, about = _explain(status, _words(error))
        return ModelFailure(f"HTTP {status}: {cause}", about)
    kinds = " ".join(kind.__name__ for kind in type(error).__mro__)  # each provider's client has its own classes
    if "Timeout" in kinds:
        return ModelFailure("timeout: no answer before the deadline, which ORDERBOT_DEADLINE sets")
    if re.search("Connect|Transport", kinds):
        return ModelFailure("the server cannot be reached")
    if "LangChainTracerV1" in str(error):
        return ModelFailure("LangChain will not run while LANGCHAIN_TRACING or LANGCHAIN_HANDLER is set")
    return ModelFailure(f"the reply had no choices or was unreadable ({type(error).__name__})")


def may_pass(error: Exception) -> bool:
    """A busy server often answers the same request a moment later. Anthropic says so with 529."""
    return _status(error) in (500, 502, 503, 504, 529) and failure_of(error).about == "server"


def _explain(status: int, words: str) -> tuple[str, About]:
    for pattern, cause, about in _BY_WORDS:
        if re.search(pattern, words, re.IGNORECASE) and (status not in (401, 402, 429) or about == "server"):
            return cause, about
    otherwise: tuple[str, About] = (
        ("the server failed", "server") if status >= 500 else ("the request was refused as invalid", "request")
    )
    return _BY_STATUS.get(status, otherwise)


def _status(error: BaseException | None) -> int | None:
    if error is None:
        return None
    response = getattr(error, "response", error)
    status = getattr(response, "status_code", None) or getattr(error, "code", None)
    return status if isinstance(status, int) and 400 <= status < 600 else _status(error.__cause__)


def _words(error: Exception) -> str:
    """Only the error's own code and message. Beside them, a body may repeat what the customer wrote."""
    body = getattr(error, "body", None) or str(error)
    if isinstance(body, list):  # Gemini's
        body = body[0]
    if isinstance(body, dict):
        body = body.get("error", body)
    parts = [body.get(key) for key in ("code", "type", "message")] if isinstance(body, dict) else [body]
    return " ".join(part for part in parts if isinstance(part, str))
