"""What the side panel says of a turn."""

import json
import re

import pytest
from markupsafe import Markup

from orderbot.store.schema import open_database
from orderbot.web.traces import schemas_html, trace_html
from tests.support.scripted import calls
from tests.support.shops import Counter


@pytest.fixture(params=["direct", "langchain"])
def counter(request, model):
    return Counter(open_database("sqlite://"), model.settings(), request.param)


def makers(answer):
    return re.findall(r"(\w+): (\w+)\(", trace_html("", answer.trace).replace(Markup("</div>"), " ").striptags())


def test_the_model_is_credited_with_its_own_calls_only(counter, model):
    model.replies += [calls(("add_items", {"items": [{"name": "Water", "quantity": 1}]})), 401]
    assert makers(counter.say("I'm allergic to peanuts. A water")) == [("code", "note_allergy"), ("model", "add_items")]
    stood_in = counter.say("a chop suey")
    assert makers(stood_in) == [("code", "add_items")]
    assert "reader, in the model's place" in trace_html("", stood_in.trace).striptags()


def test_the_schemas_that_are_shown_are_those_that_are_sent(counter, model):
    model.replies.append(calls(("get_cart", {})))
    counter.say("what have I got so far")
    shown = re.findall(r'<div class="code">(.*?)</div>', schemas_html(), re.DOTALL)
    assert [json.loads(Markup(each).unescape()) for each in shown] == model.requests[0]["tools"]
