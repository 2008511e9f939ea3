"""The direct path over Chat Completions, which nearly every server speaks."""

from collections.abc import Iterator
from typing import Any, cast

from openai import OpenAI, omit

from orderbot.engines.paths.dialects import Dialect
from orderbot.engines.paths.echo import NO_WORDS, answered, with_extras
from orderbot.engines.paths.exchange import Prompt, Proposal
from orderbot.engines.paths.reading import calls_and_words, is_unfinished, read_call


class ChatCompletions:
    def __init__(self, client: OpenAI, model: str, dialect: Dialect) -> None:
        self._completions, self._model, self._dialect = client.chat.completions, model, dialect

    def __call__(self, prompt: Prompt, seconds: float) -> Proposal:
        limit: dict[str, Any] = {self._dialect.limit_name: prompt.most_tokens + self._dialect.thinking_tokens}
        completion = self._completions.create(
            model=self._model,
            messages=list(_messages(prompt)),
            tools=cast(Any, list(prompt.tools) or omit),
            reasoning_effort=cast(Any, self._dialect.effort or omit),
            timeout=seconds,
            **limit,
        )
        choice, usage = completion.choices[0], completion.usage
        reply = choice.message.to_dict(warnings=False)
        functions = [call["function"] for call in reply.get("tool_calls") or ()]
        calls = [read_call(function.get("name"), function.get("arguments")) for function in functions]
        return Proposal(
            *calls_and_words(prompt, calls, _text(reply.get("content"))),
            input_tokens=(usage and usage.prompt_tokens) or 0,
            output_tokens=(usage and usage.completion_tokens) or 0,
            cached_tokens=(usage and usage.prompt_tokens_details and usage.prompt_tokens_details.cached_tokens) or 0,
            is_cut_off=is_unfinished(choice.finish_reason) or bool(reply.get("refusal")),
            original=reply,
        )


def _text(content: object) -> str:
    if isinstance(content, list):  # Mistral's reasoning models send chunks
        return "".join(chunk["text"] for chunk in content if chunk.get("type") == "text")
    return content if isinstance(content, str) else ""


def _messages(prompt: Prompt) -> Iterator[Any]:
    yield {"role": "system", "content": prompt.instructions}
    yield {"role": "user", "content": prompt.earlier + prompt.message}
    for step, each in enumerate(prompt.rounds):
        original, text = each.proposal.original or {}, each.proposal.text
        calls = answered(step, each, [call.get("id") for call in original.get("tool_calls") or ()])
        functions = [{"id": call.id, "type": "function", "function": call.function} for call in calls]
        reply = {"content": text or None, "tool_calls": functions} if calls else {"content": text or NO_WORDS}
        yield with_extras({"role": "assistant", **reply}, original)
        yield from ({"role": "tool", "tool_call_id": call.id, "content": call.result} for call in calls)
        if each.remark:
            yield {"role": "user", "content": each.remark}
