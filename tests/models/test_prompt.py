"""What a model is shown."""

import json
from datetime import timedelta

import pytest

from orderbot.api.gateway import offered
from orderbot.dispatcher import Caller
from orderbot.engines.model_client import ModelFailure, Proposal
from orderbot.owner import editing
from orderbot.store import shop
from orderbot.tools.registry import flat_schema, for_models
from tests.support.models import ADD_WATER, counter_for
from tests.support.scripted import calls, says
from tests.support.shops import cart_of, large_menu


def prefix(request):
    return json.dumps([request["tools"], request["messages"][0]])


@pytest.mark.parametrize("mode", ["direct", "langchain"])
def test_300_dishes_fit_whole_in_a_prefix_that_never_changes(model, mode):
    counter, menu = counter_for(model, mode, openai_api_key="key"), large_menu(300)
    counter.change(shop.save_menu, menu)
    counter.set_rules(hours={"fri": ["10:00-23:00"]})
    first = next(iter(menu.dishes))
    model.replies += [calls(("add_items", {"items": [{"name": first}]})), says("Hello!"), says("¡Hola!")]
    counter.say(f"I'm allergic to soy, one {first}")
    counter.now += timedelta(minutes=7)
    counter.say("hi")
    counter.say("Hola, ¿qué me recomiendas para cenar?", caller=Caller("another"))
    assert len({prefix(request) for request in model.requests}) == 1
    shown = model.requests[0]["messages"][0]["content"]
    assert all(
        f"{dish.name} = {dish.price / 100:.2f} | {dish.description} | allergens: soy | options: Extras" in shown
        for dish in menu.dishes.values()
    )
    assert "Extras (optional): Onion +0.50" in shown


def test_it_sees_numbers_tags_parts_and_what_is_sold_out(model):
    counter = counter_for(model, "direct", prompt_budget=50_000)
    counter.change(editing.save_dish, "Water", {"available": False})
    model.replies.append(says("Hello!"))
    counter.say("hi")
    shown = model.requests[0]["messages"][0]["content"]
    for part in (
        "No. 40 Water = 1.00 SOLD OUT",
        "tags: popular, spicy",
        "3 x Main from Mains",
        "Regular*, Large +2.50",
    ):
        assert part in shown


def test_it_sees_the_whole_visit(counter, model):
    mode, counter.mode = counter.mode, "offline"
    counter.say("my wife always has the lemon chicken", *["another water"] * 12)
    counter.mode, model.replies = mode, [calls(ADD_WATER)]
    counter.say("and add my wife's")
    sent = model.requests[0]["messages"][-1]["content"]
    assert "my wife always has the lemon chicken" in sent and "12 x Water" in sent


@pytest.mark.parametrize("size", [150, 2000])
def test_past_its_budget_it_gets_what_the_talk_touches(model, size):
    counter, menu = counter_for(model, "offline"), large_menu(size)
    counter.change(shop.save_menu, menu)
    *others, last = menu.dishes.values()
    counter.say("I'm allergic to sesame", *(f"one {dish.name} with no onion" for dish in others[:40]))
    counter.mode, model.replies = "direct", [calls(("add_items", {"items": [{"name": last.name}]}))]
    answer = counter.say(f"and one {last.name.lower()} please")
    sent = [message["content"] for message in model.requests[0]["messages"]]
    assert sum(map(len, sent)) < counter.dispatcher.settings.budget + 4000  # the instructions
    assert last.description in sent[-1] and "sesame" in sent[-1] and len(answer.cart.lines) == 41


def test_a_prompt_that_is_too_long_for_the_server_is_sent_again_shorter(model, monkeypatch):
    counter = counter_for(model, "direct", prompt_budget=24_000)

    def small_server(prompt, seconds):
        if "Good news inside" in prompt.instructions:
            raise ModelFailure("the prompt is too long", "too_long")
        return Proposal([], "Hello!")

    monkeypatch.setattr(counter.dispatcher.router.models.clients["direct"], "ask", small_server)
    assert counter.say("hi").reply == "Hello!"


def arguments_of(schema):
    for name, part in schema.get("properties", {}).items():
        yield name, part
        yield from arguments_of(part)
    for inner in [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]:
        yield from arguments_of(inner)


def test_every_argument_is_described_with_an_example():
    schemas = [tool.model_schema["function"]["parameters"] for tool in for_models().values()]
    schemas += [flat_schema(tool.arguments) for tool in offered().values()]
    assert [name for each in schemas for name, part in arguments_of(each) if ", like " not in part["description"]] == []


def test_it_may_look_before_it_speaks(counter, model):
    items = [{"name": "Chop Suey", "quantity": 2}, {"name": "Steamed Rice"}]
    counter.set_rules(tax_percent=10)
    model.replies += [calls(("get_quote", {"items": items, "then_continue": True})), says("That comes to $36.30.")]
    answer = counter.say("can I feed two for under 40?")
    assert all(amount in model.requests[1]["messages"][-1]["content"] for amount in ("$33.00", "Total: $36.30"))
    assert answer.reply == "That comes to $36.30." and not answer.cart.lines


def test_a_quote_changes_nothing(counter, model):
    counter.add("Water")
    model.replies.append(calls(("get_quote", {"items": [{"name": "Chop Suey", "quantity": 2}], "with_cart": True})))
    answer = counter.say("what would it be with two chop suey?")
    assert "Total: $31.00" in answer.reply and cart_of(answer) == "1 Water"


def test_a_quote_gives_no_total_while_a_choice_is_open(sample):
    answer = sample.call("get_quote", items=[{"name": "Cola"}, {"name": "Water"}])
    assert "Small or Large" in answer.reply and "$" not in answer.reply
