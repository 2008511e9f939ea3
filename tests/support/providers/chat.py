"""Chat Completions, as five providers speak it."""

import re

from tests.support.providers.base import CACHED, INPUT, OUTPUT, Provider, as_text, check_call, require


class OpenAIChat(Provider):
    model, limit = "gpt-5.6-luna", "max_completion_tokens"

    def check(self, request):
        messages = request["messages"]
        require(messages[0]["role"] == "system" and messages[-1]["role"] in ("user", "tool"), "roles are out of order")
        require(request.get("tools") != [] and None not in request.values(), "an empty parameter")
        require({key for key in request if key.startswith("max_")} == {self.limit}, f"the limit is {self.limit}")
        waiting = []
        for message in messages:
            if message["role"] == "tool":
                require(waiting and waiting.pop(0) == message["tool_call_id"], "a result answers no call")
                continue
            calls = message.get("tool_calls", ())
            require(not waiting, "a call has no result")
            require(calls != [] and (message["content"] or calls), "an empty message")
            waiting = [call["id"] for call in calls]
            require(all(waiting) and len(set(waiting)) == len(waiting), "each call needs an id of its own")
            for call in calls:
                check_call(**call["function"])
        require(not waiting, "a call has no result")
        self.check_own(request, list(zip([m for m in messages if "tool_calls" in m], self.sent, strict=False)))

    def check_own(self, request, returned):
        require("tools" not in request or request.get("reasoning_effort") == "none", "tools need reasoning_effort none")
        for back, sent in returned:
            require(_ids(back) == _ids(sent), "the ids are not those that were sent")

    def render(self, reply):
        calls = [
            {"id": self.call_id(at), "type": "function", "function": {"name": name, "arguments": as_text(given)}}
            for at, (name, given) in enumerate(reply.calls)
        ]
        message = self.dress({"role": "assistant", "content": reply.text or None, "tool_calls": calls or None})
        self.sent += [message] if calls else []
        end = {"done": "tool_calls" if calls else "stop", "length": "length", "filter": "content_filter"}[reply.end]
        usage = {"prompt_tokens": INPUT, "completion_tokens": OUTPUT, "total_tokens": INPUT + OUTPUT}
        details = {"prompt_tokens_details": {"cached_tokens": CACHED}} if self.cached else {}
        choices = [{"index": 0, "finish_reason": end, "message": message}]
        return {
            "id": "c",
            "object": "chat.completion",
            "model": self.model,
            "choices": choices,
            "usage": usage | details,
        }

    def call_id(self, position):
        return f"call_Zq{len(self.sent)}x{position}"

    def dress(self, message):
        return message | {"refusal": None, "annotations": []}


def _ids(message):
    return [call["id"] for call in message["tool_calls"]]


class Gemini(OpenAIChat):
    model, limit = "gemini-3-flash", "max_tokens"
    keywords = (
        *("type", "format", "title", "description", "nullable", "enum", "items", "properties", "required", "anyOf"),
        *("minItems", "maxItems", "minLength", "maxLength", "minimum", "maximum", "pattern", "example", "default"),
    )

    def check_own(self, request, returned):
        for tool in request.get("tools", ()):
            self.check_schema(tool["function"]["parameters"])
        for back, sent in returned:
            first = back["tool_calls"][0]
            require(first.get("extra_content") == sent["tool_calls"][0]["extra_content"], "no thought_signature")

    def check_schema(self, schema):
        require(not (unknown := set(schema) - set(self.keywords)), f"function_declarations: unknown name {unknown}")
        require(schema.get("type") != "array" or "items" in schema, "function_declarations: items is missing")
        require(all(each and isinstance(each, str) for each in schema.get("enum", ())), "an enum holds only words")
        for part in filter(None, [schema.get("items"), *schema.get("properties", {}).values()]):
            self.check_schema(part)

    def call_id(self, position):
        return ""

    def dress(self, message):
        for first in (message["tool_calls"] or ())[:1]:
            first["extra_content"] = {"google": {"thought_signature": f"signed-{len(self.sent)}"}}
        return message


class Mistral(OpenAIChat):
    model, limit, cached = "mistral-small-latest", "max_tokens", 0

    def check_own(self, request, returned):
        require(
            set(request) <= {"model", "messages", "tools", "max_tokens", "stream"}, "extra inputs are not permitted"
        )
        roles = " ".join(message["role"] for message in request["messages"])
        require("tool user" not in roles, "unexpected role 'user' after role 'tool'")
        for message in request["messages"]:
            require(set(message) <= {"role", "content", "tool_calls", "tool_call_id", "name"}, "extra inputs")
            require(
                re.fullmatch(r"[a-zA-Z0-9]{9}", message.get("tool_call_id", "D681PevKs")), "an id has a length of 9"
            )
        for back, sent in returned:
            require(_ids(back) == _ids(sent), "the ids are not those that were sent")

    def call_id(self, position):
        return f"D681Pev{len(self.sent)}{position}"

    def dress(self, message):
        thought = {"type": "thinking", "thinking": [{"type": "text", "text": "They are hungry."}]}
        return message | {
            "content": [thought, {"type": "text", "text": message["content"]}] if message["content"] else ""
        }


class DeepSeek(OpenAIChat):
    model, limit = "deepseek-reasoner", "max_tokens"

    def check_own(self, request, returned):
        for back, sent in returned:
            require(back.get("reasoning_content") == sent["reasoning_content"], "reasoning_content must be passed back")

    def dress(self, message):
        return message | {"content": message["content"] or "", "reasoning_content": f"Thought {len(self.sent)}."}


class OllamaCompatible(OpenAIChat):
    """It would ignore `max_completion_tokens`, not refuse it."""

    model, limit, cached = "llama3.2:3b", "max_tokens", 0

    def check_own(self, request, returned):
        require(request["model"] == self.model, "model not found")
        require("reasoning_effort" not in request, "this model does not support thinking")

    def dress(self, message):
        return message | {"content": f"<think>\n\n</think>\n\n{message['content'] or ''}"}
