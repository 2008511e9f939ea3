"""The model, straight through the openai SDK."""

from typing import Any, cast

from openai import OpenAI, omit

from orderbot.engines.model_client import MOST_OUTPUT_TOKENS, Message, Proposal, client_options, read_call
from orderbot.settings import Settings
from orderbot.tools.registry import for_models


class Direct:
    def __init__(self, settings: Settings) -> None:
        self._client = OpenAI(**client_options(settings))
        self._settings = settings

    def __call__(self, messages: list[Message], seconds: float) -> Proposal:
        completion = self._client.chat.completions.create(
            model=self._settings.model,
            messages=cast(Any, messages),
            tools=cast(Any, [tool.model_schema for tool in for_models().values()]),
            max_completion_tokens=MOST_OUTPUT_TOKENS,
            reasoning_effort=cast(Any, self._settings.effort or omit),
            timeout=seconds,
        )
        reply, usage = completion.choices[0].message, completion.usage
        functions = [call.function for call in reply.tool_calls or () if call.type != "custom"]
        return Proposal(
            calls=[read_call(function.name, function.arguments) for function in functions],
            text=reply.content if isinstance(reply.content, str) else "",
            input_tokens=(usage and usage.prompt_tokens) or 0,
            output_tokens=(usage and usage.completion_tokens) or 0,
        )
