"""The direct path over the Responses API, without which OpenAI's reasoning models may take no tools."""

from collections.abc import Iterator
from typing import Any, cast

from openai import OpenAI, omit

from orderbot.engines.paths.dialects import Dialect
from orderbot.engines.paths.echo import NO_WORDS, answered, mended_items
from orderbot.engines.paths.exchange import Prompt, Proposal
from orderbot.engines.paths.reading import calls_and_words, is_unfinished, read_call


class Responses:
    def __init__(self, client: OpenAI, model: str, dialect: Dialect) -> None:
        self._responses, self._model, self._dialect = client.responses, model, dialect

    def __call__(self, prompt: Prompt, seconds: float) -> Proposal:
        # Strict is this API's default, and would have the model fill in every optional argument.
        tools: list[Any] = [{"type": "function", **tool["function"], "strict": False} for tool in prompt.tools]
        response = self._responses.create(
            model=self._model,
            input=list(_items(prompt)),
            tools=tools or omit,
            reasoning=cast(Any, {"effort": self._dialect.effort} if self._dialect.effort else omit),
            max_output_tokens=prompt.most_tokens + self._dialect.thinking_tokens,
            store=False,  # so the reasoning comes to us, encrypted, and we send it back
            include=["reasoning.encrypted_content"],
            timeout=seconds,
        )
        if response.error:
            raise ValueError(response.error)
        output, usage = response.output, response.usage
        calls = [read_call(item.name, item.arguments) for item in output if item.type == "function_call"]
        refused = any(part.type == "refusal" for item in output if item.type == "message" for part in item.content)
        return Proposal(
            *calls_and_words(prompt, calls, response.output_text),
            input_tokens=(usage and usage.input_tokens) or 0,
            output_tokens=(usage and usage.output_tokens) or 0,
            cached_tokens=(usage and usage.input_tokens_details and usage.input_tokens_details.cached_tokens) or 0,
            is_cut_off=is_unfinished(response.status) or refused,
            original=[item.to_dict(exclude_none=True, warnings=False) for item in output],
        )


def _items(prompt: Prompt) -> Iterator[Any]:
    yield {"role": "system", "content": prompt.instructions}
    yield {"role": "user", "content": prompt.earlier + prompt.message}
    for step, each in enumerate(prompt.rounds):
        original = each.proposal.original or []
        ids = [item.get("call_id") for item in original if item["type"] == "function_call"]
        calls = answered(step, each, ids)
        yield from mended_items(original, calls) or [{"role": "assistant", "content": each.proposal.text or NO_WORDS}]
        yield from ({"type": "function_call", "call_id": call.id, **call.function} for call in calls[len(ids) :])
        yield from ({"type": "function_call_output", "call_id": call.id, "output": call.result} for call in calls)
        if each.remark:
            yield {"role": "user", "content": each.remark}
