"""Send a reply back as the server sent it, mending only what would get the next request refused."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

from orderbot.engines.paths.exchange import Round

NO_WORDS = "…"  # servers refuse an assistant's message that has neither words nor calls


@dataclass(frozen=True)
class Answered:
    id: str
    name: str
    arguments: dict[str, Any]
    result: str

    @property
    def function(self) -> dict[str, str]:
        return {"name": self.name, "arguments": json.dumps(self.arguments, ensure_ascii=False)}


def answered(step: int, round_: Round, ids: Sequence[object]) -> list[Answered]:
    """A call that came with no id of its own gets one of nine letters and digits, the only form that Mistral takes."""
    given, calls = chain(ids, repeat(None)), list[Answered]()
    for position, (call, result) in enumerate(zip(round_.proposal.calls, round_.results, strict=True)):
        own = next(given)
        calls.append(
            Answered(
                own if own and isinstance(own, str) and ids.count(own) == 1 else f"call{step:02}{position:03}",
                call.name if re.fullmatch(r"[\w-]{1,64}", call.name, re.ASCII) else "unknown",
                call.arguments if isinstance(call.arguments, dict) else {},
                result or "Done.",
            )
        )
    return calls


def with_extras(message: dict[str, Any], original: dict[str, Any]) -> dict[str, Any]:
    """For Chat Completions. DeepSeek wants its `reasoning_content` back, and Gemini a call's `thought_signature`."""
    extras = {key: part for key, part in original.items() if part and key not in ("tool_calls", "refusal")}
    originals: Iterator[dict[str, Any]] = chain(original.get("tool_calls") or (), repeat({}))
    calls = [next(originals) | call for call in message.get("tool_calls", ())]
    chunks = {"content": extras["content"]} if isinstance(extras.get("content"), list) else {}  # Mistral's thinking
    return extras | message | chunks | ({"tool_calls": calls} if calls else {})


def mended_items(items: Sequence[Any], calls: Sequence[Answered]) -> list[Any]:
    """For the Responses API, whose reply is a list of reasoning, messages and calls."""
    left, mended = list(calls), []
    for item in items:
        if not isinstance(item, dict) or item.get("type") != "function_call":
            mended.append(item)
        elif left:
            call = left.pop(0)
            mended.append(item | {"call_id": call.id, **call.function})
    while mended and isinstance(mended[-1], dict) and mended[-1].get("type") == "reasoning":
        mended.pop()  # it is refused without the item that it led to
    return mended
