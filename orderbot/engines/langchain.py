"""The model, through a LangChain prompt and `bind_tools`."""

from langchain.chat_models import init_chat_model
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
from pydantic import ValidationError

from orderbot.engines.model_client import MOST_OUTPUT_TOKENS, Message, Proposal, client_options, read_call
from orderbot.settings import Settings
from orderbot.tools.calls import Call
from orderbot.tools.registry import for_models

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

    def __call__(self, messages: list[Message], seconds: float) -> Proposal:
        chain = _PROMPT | self.model.bind_tools([tool.model_schema for tool in for_models().values()], timeout=seconds)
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
