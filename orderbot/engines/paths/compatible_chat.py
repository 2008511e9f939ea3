"""`ChatOpenAI` for Chat Completions on any server."""

from typing import Any

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, InvalidToolCall, ToolCall
from langchain_core.messages.tool import invalid_tool_call, tool_call
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from openai import BaseModel

from orderbot.engines.paths.echo import with_extras
from orderbot.engines.paths.reading import read_call


class CompatibleChat(ChatOpenAI):
    """`ChatOpenAI` drops the fields that other providers add to a reply, and need back. This keeps them."""

    use_responses_api: bool | None = False

    def _create_chat_result(
        self, response: dict[str, Any] | BaseModel, generation_info: dict[str, Any] | None = None
    ) -> ChatResult:
        body: Any = response if isinstance(response, dict) else response.to_dict(warnings=False)
        original = body["choices"][0]["message"]
        # It would also drop the whole reply for one call whose arguments are no object, so the calls are read here.
        body["choices"][0]["message"] = original | {"role": "assistant", "tool_calls": None}
        result = super()._create_chat_result(body, generation_info)
        reply = result.generations[0].message
        assert isinstance(reply, AIMessage)
        calls = [_call(sent) for sent in original.get("tool_calls") or ()]
        reply.tool_calls = [call for call in calls if call["type"] == "tool_call"]
        reply.invalid_tool_calls = [call for call in calls if call["type"] == "invalid_tool_call"]
        reply.additional_kwargs |= {"original": original, "calls_in_order": calls}
        return result

    def _get_request_payload(
        self, input_: LanguageModelInput, *, stop: list[str] | None = None, **kwargs: Any
    ) -> dict[str, Any]:
        payload = super()._get_request_payload(input_, stop=stop, **kwargs)
        originals = [each.additional_kwargs.get("original", {}) for each in self._convert_input(input_).to_messages()]
        return payload | {"messages": list(map(with_extras, payload["messages"], originals))}


def _call(sent: dict[str, Any]) -> ToolCall | InvalidToolCall:
    call = read_call(sent["function"].get("name"), sent["function"].get("arguments"))
    make = tool_call if isinstance(call.arguments, dict) else invalid_tool_call
    return make(name=call.name, args=call.arguments, id=sent.get("id"))
