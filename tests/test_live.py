"""Whole conversations with the real model that the settings name. docs/development.md has the command."""

from dataclasses import replace

import pytest

from orderbot.engines.model_client import Prompt, Round
from orderbot.settings import MODEL_HELP, Settings
from orderbot.store.schema import open_database
from orderbot.tools.registry import for_models
from tests.support.shops import Counter, cart_of

pytestmark = [pytest.mark.live, pytest.mark.block_network(allowed_hosts=[".*"])]


@pytest.fixture(params=["direct", "langchain"])
def counter(request, sqlite_url):
    settings = Settings()
    assert settings.has_model, MODEL_HELP
    if request.param == "direct" and not settings.speaks_openai:
        pytest.skip(f"only LangChain reaches {settings.provider}")
    made = Counter(open_database(sqlite_url), settings, request.param)
    made.dispatcher.router.warm_up(request.param)
    return made


def ask(counter, message):
    """The reader would get most of these right, so its answer is a failure."""
    answer = counter.say(message)
    print(f"> {message}\n{answer.reply}\n")
    assert answer.trace.engine == counter.mode, answer.trace.trouble
    return answer


def test_a_price(counter):
    answer = ask(counter, "How much does the chop suey cost?")
    assert "$15" in answer.reply and not answer.cart.lines


def test_an_order_is_placed_after_a_yes(counter):
    assert cart_of(ask(counter, "I want to order two chop suey to 321 Street")) == "2 Chop Suey"
    assert not counter.orders
    counter.say("yes")
    assert [(order.total, order.address) for order in counter.orders] == [(3000, "321 Street")]


def test_a_change_of_mind(counter):
    ask(counter, "One lo mein and one chop suey, please")
    assert cart_of(ask(counter, "Take the chop suey off")) == "1 Lo Mein"


def test_a_dish_that_is_not_on_the_menu(counter):
    assert not ask(counter, "A pepperoni pizza, please").cart.lines


def test_the_server_takes_its_own_reply_back(counter):
    """Few conversations are sure to need a second step, and that is where providers differ most."""
    client = counter.dispatcher.router.models.clients[counter.mode]
    seconds, tools = counter.dispatcher.settings.deadline, [tool.model_schema for tool in for_models().values()]
    prompt = Prompt("You take orders for a restaurant, by calling functions.", "Add two spring rolls.", tools=tools)
    first = client.ask(prompt, seconds)
    assert first.calls, first.text
    second = client.ask(replace(prompt, rounds=[Round(first, ["Sold out."] * len(first.calls))]), seconds)
    assert second.calls or second.text
