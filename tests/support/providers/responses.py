"""OpenAI's Responses API."""

from tests.support.providers.base import CACHED, INPUT, OUTPUT, Provider, as_text, check_call, require


class OpenAIResponses(Provider):
    model, endpoint, more_settings = "gpt-6-astra", "/v1/responses", (("openai_api", "responses"),)

    def check(self, request):
        items = request["input"]
        require(request["store"] is False and "reasoning.encrypted_content" in request["include"], "it would be stored")
        require(request["reasoning"]["effort"] in ("low", "medium", "high"), "this model has no such reasoning.effort")
        require({key for key in request if key.startswith("max_")} == {"max_output_tokens"}, "an unknown parameter")
        for tool in request.get("tools", ()):
            require("name" in tool and tool.get("strict") is False, "a tool is flat, and strict unless it says not")
        calls = [item for item in items if item.get("type") == "function_call"]
        results = [item["call_id"] for item in items if item.get("type") == "function_call_output"]
        require([call["call_id"] for call in calls] == results, "no tool output found for a function call")
        for call in calls:
            check_call(call["name"], call["arguments"])
        for reasoning, *led_to in self.sent:
            if led_to and led_to[0]["type"] == "function_call":
                require(reasoning in items, "a function_call came without its reasoning item")
                require(items[items.index(reasoning) + 1].get("id") == led_to[0]["id"], "reasoning is out of place")
            require(led_to or reasoning not in items, "reasoning came without its following item")

    def render(self, reply):
        step, done = len(self.sent), {"status": "completed"}
        output = [{"type": "reasoning", "id": f"rs_{step}", "summary": [], "encrypted_content": f"sealed-{step}"}]
        words = [{"type": "output_text", "text": reply.text, "annotations": []}] if reply.text else []
        words += [{"type": "refusal", "refusal": "I can't help."}] if reply.end == "filter" else []
        if words:
            output.append({"type": "message", "id": f"msg_{step}", "role": "assistant", "content": words, **done})
        for at, (name, given) in enumerate(reply.calls):
            ids = {"id": f"fc_{step}_{at}", "call_id": f"call_{step}_{at}"}
            output.append({"type": "function_call", **ids, "name": name, "arguments": as_text(given), **done})
        self.sent.append(output)
        if reply.end == "length":
            done = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
        usage = {
            "input_tokens": INPUT,
            "input_tokens_details": {"cached_tokens": CACHED},
            "output_tokens": OUTPUT,
            "output_tokens_details": {"reasoning_tokens": 10},
            "total_tokens": INPUT + OUTPUT,
        }
        return {"id": "resp_1", "object": "response", "model": self.model, "output": output, "usage": usage, **done}
