"""The model, through a LangChain prompt and `bind_tools`."""

from langchain.chat_models import init_chat_model
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
from pydantic import ValidationError

from orderbot.engines.model_client import MOST_OUTPUT_TOKENS, Prompt, Proposal, client_options, messages_of, read_call
from orderbot.settings import Settings
from orderbot.tools.calls import Call

_PROMPT = ChatPromptTemplate([("system", "{instructions}"), MessagesPlaceholder("conversation")])


class LangChain:
    def __init__(self, settings: Settings) -> None:
        self.model = init_chat_model(
            settings.model,
            model_provider="openai",
            use_responses_api=False,
            max_completion_tokens=MOST_OUTPUT_TOKENS,
            reasoning_effort=settings.effort,
            **client_options(settings),
        )

    def __call__(self, prompt: Prompt, seconds: float) -> Proposal:
        model = self.model.bind_tools(prompt.tools) if prompt.tools else self.model
        chain, messages = _PROMPT | model.bind(timeout=seconds), messages_of(prompt)
        try:
            reply = chain.invoke({"instructions": messages[0]["content"], "conversation": messages[1:]})
        except ValidationError:  # LangChain drops the whole reply if a call's arguments are JSON but no object
            return Proposal([Call("unknown", None)], "", 0, 0)
        calls = [read_call(call["name"], call["args"]) for call in reply.tool_calls]
        calls += [read_call(call["name"], call["args"]) for call in reply.invalid_tool_calls]
        usage = reply.usage_metadata
        return Proposal(
            calls, reply.text, usage["input_tokens"] if usage else 0, usage["output_tokens"] if usage else 0
        )
