"""Both model paths against replies recorded from a real model. docs/development.md says how to record again."""

import json
import re

import pytest

from orderbot.dispatcher import Caller
from orderbot.engines.waiter import prompt
from orderbot.settings import Settings
from orderbot.store.schema import open_database
from tests.support.shops import Counter, cart_of

pytestmark = [pytest.mark.vcr, pytest.mark.parametrize("mode", ["direct", "langchain"])]


def without_headers(response):
    return {**response, "headers": {"content-type": ["application/json"]}}


def only_the_prompt(request):
    """What is stored and matched: the same on any server, and with no key."""
    body = json.loads(request.body)
    request.uri, request.headers = "http://model.invalid/v1/chat/completions", {}
    request.body = json.dumps({"messages": body["messages"], "tools": body["tools"]}, sort_keys=True).encode()
    return request


@pytest.fixture
def vcr_config():
    return {
        "match_on": ["raw_body"],
        "before_record_request": only_the_prompt,
        "before_record_response": without_headers,
        "decode_compressed_response": True,
    }


@pytest.fixture
def counter(mode, record_mode, sqlite_url):
    replaying = Settings(_env_file=None, openai_base_url="http://model.invalid/v1", model="recorded")
    return Counter(open_database(sqlite_url), replaying if record_mode == "none" else Settings(deadline=900), mode)


def ask(counter, message):
    answer = counter.say(message)
    assert (answer.trace.engine, answer.trace.trouble, len(answer.trace.steps)) == (counter.mode, [], 1)
    return answer


def test_price(counter):
    answer = ask(counter, "How much does the chop suey cost?")
    assert "$15.00" in answer.reply
    assert answer.trace.calls[0].name == "get_item_info"


def test_order(counter):
    answer = ask(counter, "I want to order two chop suey to 321 Street")
    assert cart_of(answer) == "2 Chop Suey"
    assert "$30.00" in answer.reply and not counter.orders
    assert counter.say("yes").order.number == 1
    assert [(row.total, row.address, row.name, row.phone) for row in counter.orders] == [(3000, "321 Street", "", "")]


def test_not_on_the_menu(counter):
    answer = ask(counter, "a pepperoni pizza")
    assert "isn't on our menu" in answer.reply and not answer.cart.lines


def test_off_topic(counter):
    answer = counter.say("How old did my grandfather get?")
    assert (answer.trace.engine, answer.trace.trouble, answer.trace.calls) == (counter.mode, [], [])
    assert answer.reply == answer.trace.talk and re.search(r"\b(order|menu|eat)\b", answer.reply)
    assert not answer.cart.lines and not counter.orders


def test_only_the_recorded_prompt_is_replayed(counter, monkeypatch, record_mode):
    if record_mode == "none":
        with monkeypatch.context() as changed:
            changed.setattr(prompt, "INSTRUCTIONS", prompt.INSTRUCTIONS + " Be brief.")
            assert counter.say("How much is the lo mein?", caller=Caller("another")).trace.trouble
    assert "$11.00" in ask(counter, "How much is the lo mein?").reply
