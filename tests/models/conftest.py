import json

import pytest

from tests.support.models import counter_for


@pytest.fixture(params=["direct", "langchain"])
def counter(request, model):
    yield counter_for(model, request.param)
    for sent in model.requests:
        assert_well_formed(sent["messages"])


def assert_well_formed(messages):
    asked = [call for message in messages for call in message.get("tool_calls") or ()]
    assert [call["id"] for call in asked] == [m["tool_call_id"] for m in messages if m["role"] == "tool"]
    assert all(isinstance(json.loads(call["function"]["arguments"]), dict) for call in asked)
    assert messages[0]["role"] == "system" and messages[-1]["role"] in ("user", "tool")
