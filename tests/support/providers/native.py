"""The APIs that only LangChain reaches. Their calls' arguments are always objects."""

import json

from tests.support.providers.base import CACHED, INPUT, KEY, OUTPUT, Provider, check_call, require


class Native(Provider):
    paths = ("langchain",)

    def settings(self, **more):
        return super().settings(provider_key=KEY, provider_url=self.url.removesuffix("/v1"), **more)


class Anthropic(Native):
    model, endpoint = "anthropic:claude-haiku-4-5", "/v1/messages"

    def check(self, request):
        messages = request["messages"]
        require(request["model"] == "claude-haiku-4-5" and request["max_tokens"], "model and max_tokens are required")
        require([each["role"] for each in messages] == ["user", "assistant"] * (len(messages) // 2) + ["user"], "roles")
        require(all("input_schema" in tool for tool in request.get("tools", ())), "input_schema is required")
        self.is_marked = "cache_control" in request["system"][-1]
        waiting = []
        for message in messages:
            require(message["content"], "a message must not be empty")
            blocks = message["content"] if isinstance(message["content"], list) else []
            require([b["tool_use_id"] for b in blocks if b["type"] == "tool_result"] == waiting, "no tool_result")
            uses = [block for block in blocks if block["type"] == "tool_use"]
            waiting = [use["id"] for use in uses]
            for use in uses:
                check_call(use["name"], json.dumps(use["input"]))
            require(not uses or blocks[0] in self.sent, "a thinking block and its signature must come back unchanged")

    def render(self, reply):
        step = len(self.sent)
        self.sent.append({"type": "thinking", "thinking": "They are hungry.", "signature": f"signed-{step}"})
        content = [self.sent[-1], *([{"type": "text", "text": reply.text}] if reply.text else [])]
        for at, (name, given) in enumerate(reply.calls):
            content.append({"type": "tool_use", "id": f"toolu_{step}{at}", "name": name, "input": given})
        end = {"done": "tool_use" if reply.calls else "end_turn", "length": "max_tokens", "filter": "refusal"}
        cached = CACHED if self.is_marked else 0
        usage = {"input_tokens": INPUT - cached, "cache_read_input_tokens": cached, "output_tokens": OUTPUT}
        head = {"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-haiku-4-5"}
        return {**head, "content": content, "stop_reason": end[reply.end], "usage": usage}


class Ollama(Native):
    """It would cut a prompt that outgrows `num_ctx` in silence, not refuse it."""

    model, endpoint, cached = "ollama:llama3.2:3b", "/api/chat", 0

    def check(self, request):
        options = request["options"]
        require(request["model"] == "llama3.2:3b" and request["messages"][0]["role"] == "system", "model not found")
        require(request["stream"] is False, "this script does not stream")
        require(not request.get("think"), "this model does not support thinking")
        tokens = len(json.dumps([request["messages"], request.get("tools")], ensure_ascii=False).encode()) // 3
        require(tokens + options["num_predict"] <= options.get("num_ctx", 4096), "the prompt would be cut")
        for message in request["messages"]:
            for call in message.get("tool_calls", ()):
                check_call(call["function"]["name"], json.dumps(call["function"]["arguments"]))

    def render(self, reply):
        calls = [{"function": {"name": name, "arguments": given}} for name, given in reply.calls]
        return {
            "model": "llama3.2:3b",
            "message": {"role": "assistant", "content": reply.text, "tool_calls": calls},
            "done": True,
            "done_reason": "length" if reply.end == "length" else "stop",
            "prompt_eval_count": INPUT,
            "eval_count": OUTPUT,
        }
