"""Read a reply's calls and words, whichever server wrote them and however badly."""

import json
import re
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from orderbot.engines.paths.exchange import Prompt
from orderbot.ordering.words import storable
from orderbot.tools.calls import Call

_MOST_CHARACTERS = 40_000  # more than the limit on tokens allows
# Some chat templates open the tag themselves, and a reply that is cut off never closes it.
_THOUGHT = re.compile(r"<(think|thought)>.*?(</\1>|\Z)|\A((?!<think>).)*?</think>", re.DOTALL)
_MARKUP = r"<[|｜/]?(tool|function|python_tag)|\[TOOL_CALLS\]|```(json|tool)|(```\s?)?(\[\s{0,9})?\{\s*[\"']"
_NAME_BEFORE = re.compile(r"(\w{1,64})(\[ARGS\]|[>(\s]{1,9})?\Z")
_UNFINISHED = re.compile(
    "length|max_|context_window|incomplete|filter|safety|refusal|prohibited|blocklist|recitation|spii|malformed|error"
    "|insufficient",
    re.IGNORECASE,
)


def is_unfinished(reason: object) -> bool:
    """Each provider has its own reasons for stopping early, such as "length", "max_tokens" and "SAFETY"."""
    return bool(_UNFINISHED.search(str(reason)))


def read_call(name: object, arguments: object) -> Call:
    """Arguments that are no JSON object stay text, for the model to repair. This parser also bounds their nesting."""
    name = storable(str(name))
    written = (arguments if isinstance(arguments, str) else json.dumps(arguments or {})).strip() or "{}"
    with suppress(ValueError, TypeError):
        parsed = from_json(written)
        json.dumps(parsed, allow_nan=False)
        if isinstance(parsed, dict | None):
            return Call(name, parsed or {})
    return Call(name, storable(written)[:2000])


def calls_and_words(prompt: Prompt, calls: list[Call], text: str) -> tuple[list[Call], str]:
    """A small model may think aloud, or write a call as text. What follows such a call is a result that it imagined."""
    text = _THOUGHT.sub("", storable(text[:_MOST_CHARACTERS]))
    names = [tool["function"]["name"] for tool in prompt.tools]
    named = rf"(```\w*\s|[`\[])?\b({'|'.join(map(re.escape, names))})(\(|\s?\{{)"
    start = re.search(f"{_MARKUP}|{named}", text) if names else None
    if not start:
        return calls, text.strip()
    written = text[start.start() :]
    return calls or _written_calls(written, names) or [Call("unknown", written[:2000])], text[: start.start()].strip()


def _written_calls(text: str, names: list[str]) -> list[Call]:
    """All or none: half of an order is worse than a repair."""
    calls, position = list[Call](), 0
    while (start := text.find("{", position)) >= 0:
        before = _NAME_BEFORE.search(text, max(position, start - 80), start)
        try:
            value, position = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            return []
        calls += [read_call(before[1], value)] if before and before[1] in names else _calls_in(value)
    return calls


def _calls_in(value: Any) -> list[Call]:
    match value:
        case {"tool_calls": [*several]}:
            return [call for each in several for call in _calls_in(each)]
        case {"function": {"name": _} as inner}:
            return _calls_in(inner)
        case {"name": name, "arguments": arguments} | {"name": name, "parameters": arguments}:
            return [read_call(name, arguments)]
        case {"name": name} if len(value) == 1:
            return [read_call(name, {})]
    return []
