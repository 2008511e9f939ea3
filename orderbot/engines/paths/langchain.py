"""The model, through a LangChain prompt template, `bind_tools` and LangChain's own messages."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import ceil
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.messages.tool import tool_call
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
from langsmith import tracing_context
from pydantic import ValidationError

from orderbot.engines.paths.chat_models import chat_model
from orderbot.engines.paths.echo import NO_WORDS, answered, mended_items
from orderbot.engines.paths.exchange import MOST_OUTPUT_TOKENS, Prompt, Proposal
from orderbot.engines.paths.reading import calls_and_words, is_unfinished, read_call
from orderbot.settings import Settings
from orderbot.tools.calls import Call

_CACHED = [{"type": "text", "text": "{instructions}", "cache_control": {"type": "ephemeral"}}]
_REASONS = ("finish_reason", "normalized_finish_reason", "stop_reason", "done_reason", "status")


class LangChain:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # Not every provider takes a limit or a timeout with each call, so there is a model for each pair in use.
        self._model = lru_cache(maxsize=8)(partial(chat_model, settings))
        self.model = self._model(MOST_OUTPUT_TOKENS, ceil(settings.deadline))
        system = _CACHED if settings.provider == "anthropic" else "{instructions}"  # the others cache unasked
        self._template = ChatPromptTemplate(
            [("system", system), ("human", "{earlier}{message}"), MessagesPlaceholder("rounds")]
        )

    def __call__(self, prompt: Prompt, seconds: float) -> Proposal:
        model = self._model(prompt.most_tokens, ceil(max(seconds, self._settings.deadline)))
        bound = model.bind_tools(prompt.tools) if prompt.tools else model
        # ChatOllama streams unasked, and then no timeout stops a model that runs on.
        chain = self._template | (bound.bind(stream=False) if self._settings.provider == "ollama" else bound)
        given = {
            "instructions": prompt.instructions,
            "earlier": prompt.earlier,
            "message": prompt.message,
            "rounds": list(_rounds(prompt)),
        }
        try:
            # LANGSMITH_TRACING may be left over from other work, and it sends the customer's words out.
            with tracing_context(enabled=None if self._settings.allow_langsmith else False):
                reply = chain.invoke(given)
        except ValidationError as error:
            if error.title != "AIMessage":
                raise
            return Proposal([Call("unknown", None)], "")  # a call's arguments were JSON, but no object
        usage: Any = reply.usage_metadata or {}
        calls = [read_call(call["name"], call["args"]) for call in _calls(reply)]
        return Proposal(
            *calls_and_words(prompt, calls, reply.text),
            input_tokens=usage.get("input_tokens") or 0,
            output_tokens=usage.get("output_tokens") or 0,
            cached_tokens=usage.get("input_token_details", {}).get("cache_read") or 0,
            is_cut_off=any(is_unfinished(reply.response_metadata.get(key)) for key in _REASONS),
            original=reply,
        )


def _calls(reply: AIMessage) -> list[Any]:
    """LangChain keeps the broken ones apart. This is the order in which the model wrote them all."""
    calls: list[Any] = reply.additional_kwargs.get("calls_in_order") or [*reply.tool_calls, *reply.invalid_tool_calls]
    ids = [block.get("call_id") for block in reply.content if isinstance(block, dict)]
    return sorted(calls, key=lambda call: ids.index(call["id"]) if call["id"] in ids else 0)


def _rounds(prompt: Prompt) -> Iterator[BaseMessage]:
    for step, each in enumerate(prompt.rounds):
        reply: AIMessage = each.proposal.original or AIMessage("")
        calls = answered(step, each, [call["id"] for call in _calls(reply)])
        blocks = mended_items(reply.content, calls) if isinstance(reply.content, list) else []  # some are signed
        yield reply.model_copy(
            update={
                "content": blocks or each.proposal.text or ("" if calls else NO_WORDS),
                "tool_calls": [tool_call(name=call.name, args=call.arguments, id=call.id) for call in calls],
                "invalid_tool_calls": [],
            }
        )
        yield from (ToolMessage(call.result, tool_call_id=call.id, name=call.name) for call in calls)
        if each.remark:
            yield HumanMessage(each.remark)
