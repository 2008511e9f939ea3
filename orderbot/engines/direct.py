"""The model, straight through the openai SDK."""

from typing import Any, cast

from openai import OpenAI, omit

from orderbot.engines.model_client import Prompt, Proposal, client_options, messages_of, read_call
from orderbot.settings import Settings


class Direct:
    def __init__(self, settings: Settings) -> None:
        self._client = OpenAI(**client_options(settings))
        self._settings = settings

    def __call__(self, prompt: Prompt, seconds: float) -> Proposal:
        completion = self._client.chat.completions.create(
            model=self._settings.model,
            messages=cast(Any, messages_of(prompt)),
            tools=cast(Any, prompt.tools or omit),
            max_completion_tokens=prompt.most_tokens,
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
