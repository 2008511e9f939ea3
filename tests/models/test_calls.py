"""Both model paths against scripted replies: what they send, and what a bad reply cannot do."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from orderbot.store import upkeep
from tests.support.models import ADD_WATER, CONFIRM, ORDER, counter_for, read_back
from tests.support.scripted import DRIP, HANG, NO_CHOICES, NOT_JSON, calls, cut_off, says
from tests.support.shops import cart_of
from tests.test_store import everything


def test_both_paths_send_the_same_request(model):
    for mode in ("direct", "langchain"):
        read_back(counter_for(model, mode, model="gpt-6-luna"), model)
    direct, langchain = model.requests
    assert direct == {key: value for key, value in langchain.items() if key != "stream"}
    assert set(direct) == {"model", "messages", "tools", "max_completion_tokens", "reasoning_effort"}


def test_another_model_is_sent_no_reasoning_effort(counter, model):
    read_back(counter, model)
    assert "reasoning_effort" not in model.requests[0]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (401, "HTTP 401"),
        (429, "HTTP 429"),
        (500, "HTTP 500"),
        (NO_CHOICES, "no choices"),
        (NOT_JSON, "unreadable"),
        (says(None), "no call and no text"),
    ],
)
def test_the_reader_answers_when_the_model_fails(counter, model, log, reply, cause):
    read_back(counter, model)
    model.replies.append(reply)
    answer = counter.say("how much is the lo mein?")
    assert answer.reply.startswith("Lo Mein is $11.00") and answer.trace.engine == "reader"
    assert cart_of(answer) == "2 Chop Suey" and not counter.orders
    assert cause in log.text and "sk-secret" not in log.text and "321 Street" not in log.text
    model.replies.append(calls(ADD_WATER))
    assert cart_of(counter.say("and a water")) == "2 Chop Suey; 1 Water"


@pytest.mark.parametrize("mode", ["direct", "langchain"])
@pytest.mark.parametrize("fault", [HANG, DRIP])
def test_a_turn_ends_at_its_deadline(model, mode, fault):
    model.replies.append(fault)
    answer = counter_for(model, mode, deadline=1).say("a water")
    assert cart_of(answer) == "1 Water" and "timeout" in answer.trace.trouble[0]


@pytest.mark.parametrize(
    "bad",
    [
        ("add_items", '{"items": [{"name": "wat'),
        ("add_items", {"items": "water"}),
        ("add_items", {"items": [{"name": "water", "quantity": "lots"}]}),
        ("add_items", {"items": [{"name": "water", "price": 0}]}),
        ("add_items", "[1]"),
        ("give discount!", {}),
        ("list_orders", {}),
        ("forget_me", {}),
    ],
)
def test_a_bad_call_is_sent_back_for_repair(counter, model, bad):
    model.replies += [calls(bad), calls(ADD_WATER)]
    assert cart_of(counter.say("a water")) == "1 Water"
    assert model.requests[1]["messages"][-1]["content"].startswith("Error")


def test_a_reply_that_is_cut_off_loses_no_dish(counter, model):
    model.replies += [cut_off(calls(ADD_WATER)), calls(("add_items", {"items": [{"name": "tea"}]}))]
    assert cart_of(counter.say("a water and a tea")) == "1 Jasmine Tea; 1 Water"


def test_half_a_sentence_is_never_shown(counter, model):
    model.replies += [cut_off(says("I would suggest the")), says("Try the Lo Mein.")]
    assert counter.say("any ideas?").reply == "Try the Lo Mein."


def test_a_good_call_sent_again_with_a_repair_counts_once(counter, model):
    tea = ("add_items", {"items": [{"name": "tea"}]})
    model.replies += [calls(ADD_WATER, ("add_items", "{")), calls(ADD_WATER, tea)]
    assert cart_of(counter.say("a water and a tea")) == "1 Jasmine Tea; 1 Water"


@pytest.mark.parametrize("endless", [("nonsense", {}), ("search_menu", {"query": "soup", "then_continue": True})])
def test_endless_calls_stop_at_four(counter, model, endless):
    model.replies += [calls(endless)] * 4
    answer = counter.say("a water")
    assert len(answer.trace.steps) == 4 and cart_of(answer) == "1 Water"


def test_several_steps_in_one_message(counter, model):
    model.replies.append(calls(("add_items", {"items": [{"name": "steamed rice"}]})))
    counter.say("steamed rice")
    model.replies += [
        calls(("search_menu", {"query": "soup", "then_continue": True})),
        calls(
            ("add_items", {"items": [{"name": "Egg Drop Soup"}]}),
            ("remove_item", {"item_name": "rice"}),
            ("get_cart", {"check_for": "nuts"}),
        ),
    ]
    answer = counter.say("Add the cheapest soup, drop the rice, and tell me if it's all nut-free")
    assert model.requests[-1]["messages"][-1]["content"].startswith("Egg Drop Soup: from $4.50")
    assert cart_of(answer) == "1 Egg Drop Soup +Regular" and "Egg Drop Soup has no nuts" in answer.reply


@pytest.mark.parametrize(
    "message",
    [
        "no",
        "wait a second",
        "ok one more thing",
        "yes and a drink",
        "ok let me see",
        "yes but add a water",
        "what's the weather?",
        "great weather today",
        "ok, I need to ask my wife",
        "yes, tomorrow",
        "yes, if it's free",
    ],
)
def test_a_model_cannot_confirm_for_the_customer(counter, model, message):
    read_back(counter, model)
    model.replies.append(calls(CONFIRM))
    assert counter.say(message).order is None and not counter.orders


def test_a_model_cannot_order_and_confirm_in_one_turn(counter, model):
    model.replies.append(calls(ORDER, CONFIRM))
    assert counter.say("two chop suey to 321 Street, yes").order is None


def test_a_plain_yes_places_the_read_back_with_no_model_call(counter, model):
    read_back(counter, model)
    assert counter.say("yes").order.total == "30.00" and len(model.requests) == 1


def test_an_unnamed_allergy_is_asked_about(counter, model):
    model.replies.append(calls(ORDER))
    answer = counter.say("I'm allergic, two chop suey to 321 Street")
    assert answer.reply.endswith("What are you allergic to?") and not answer.read_back


def test_repeating_the_cart_doubles_nothing(counter, model):
    model.replies += [calls(("place_order", {"items": [{"name": "Lo Mein", "quantity": 2, "options": ["no onion"]}]}))]
    model.replies += [
        calls(
            (
                "place_order",
                {"items": [{"name": "Lo Mein", "quantity": 2}], "fulfilment": "pickup", "address": None},
            )
        )
    ]
    assert cart_of(counter.say("two lo mein, no onion", "pickup")) == "2 Lo Mein -Onion"


def test_details_that_the_customer_never_gave_are_dropped(counter, model):
    made_up = {"name": "John Doe", "phone": "123-456-7890", "address": "123 Main Street"}
    model.replies.append(calls(("place_order", {"items": [{"name": "water"}], **made_up})))
    reply = counter.say("a water").reply
    assert "pickup or delivery" in reply and not any(value in reply for value in made_up.values())


@pytest.mark.parametrize("message", ["-3 waters", "0 waters"])
def test_a_model_cannot_mend_an_impossible_quantity(counter, model, message):
    model.replies.append(calls(ADD_WATER))
    answer = counter.say(message)
    assert not answer.cart.lines and "a quantity must be" in answer.reply


def test_a_model_cannot_cancel_unasked(counter, model):
    read_back(counter, model)
    model.replies += [calls(("cancel_order", {}))]
    assert "Shall I cancel order 1" in counter.say("yes", "where is my order?").reply
    assert counter.orders[0].status == "new"
    counter.say("cancel my order")
    assert counter.orders[0].status == "cancelled"


def test_an_allergy_that_the_model_missed_is_kept(counter, model):
    model.replies.append(calls(("add_items", {"items": [{"name": "Kung Pao Chicken"}]})))
    assert "contains peanuts" in counter.say("I'm allergic to peanuts. One kung pao chicken").reply


@pytest.mark.parametrize(
    ("message", "allergies"),
    [("Soy alérgico al maní", ["peanuts"]), ("I can't do pickup", []), ("I can't eat spicy food", [])],
)
def test_no_false_allergy_joins_the_models_calls(counter, model, message, allergies):
    read_back(counter, model)
    model.replies.append(calls(("get_cart", {})))
    assert counter.say(message, "yes").order.allergies == allergies


def test_a_model_cannot_empty_the_cart_unasked(counter, model):
    read_back(counter, model)
    model.replies.append(calls(("remove_item", {"item_name": "All"})))
    assert cart_of(counter.say("that's a lot of food")) == "2 Chop Suey"
    assert cart_of(counter.say("yes")) == "" and not counter.orders


def test_a_stored_trace_holds_no_earlier_message(counter, model):
    read_back(counter, model)
    counter.now += timedelta(days=80)
    model.replies.append(calls(("add_items", {"items": [{"name": "water"}]})))
    counter.say("a water")
    assert "321 Street" in str(model.requests[-1]["messages"])
    upkeep.erase_old(counter.database, counter.now + timedelta(days=11))
    assert "two chop suey to" not in str(everything(counter.database))


def test_an_address_that_the_model_missed_is_kept(counter, model):
    model.replies.append(calls(ADD_WATER))
    assert "Delivery to 321 Street" in counter.say("a water to 321 Street").reply


def test_small_talk_passes(counter, model):
    model.replies.append(says("I couldn't say! May I tempt you with our Egg Fried Rice?"))
    assert counter.say("How old did my grandfather get?").reply.startswith("I couldn't say!")


def test_a_yes_sent_during_a_turn_is_not_a_yes_to_its_result(counter, model):
    read_back(counter, model)
    model.delay, model.replies = 0.5, [calls(ADD_WATER)]
    with ThreadPoolExecutor() as pool:
        first = pool.submit(counter.say, "and a water")
        while len(model.requests) < 2:
            assert not first.done() or first.result()
        second = counter.say("yes")
    assert cart_of(second) == "2 Chop Suey; 1 Water" and not counter.orders


def test_auto_asks_the_model_only_when_unsure_and_rests_it_after_a_failure(model):
    counter = counter_for(model, "auto")
    assert not counter.say("two chop suey to 321 Street", "yes").trace.steps
    model.replies.append(401)
    assert counter.say("surprise me with something warming").trace.steps
    assert not counter.say("surprise me with something warming").trace.steps


def test_the_daily_cap_on_tokens_falls_back_to_the_reader(model):
    counter = counter_for(model, "direct", daily_tokens=100)
    model.replies += [calls(ADD_WATER)] * 2
    assert [counter.say("a water").trace.engine for _ in range(2)] == ["direct", "reader"]
    counter.now += timedelta(days=1)
    assert counter.say("a water").trace.engine == "direct"


def test_a_yes_to_did_you_mean_adds_the_dish_once(counter, model):
    counter.add("crab")
    with counter.dispatcher.view(counter.caller) as visit:
        assert [question.candidates for question in visit.state.questions] == [["Crab Rangoon"]]
    model.replies.append(calls(("add_items", {"items": [{"name": "Crab Rangoon"}]})))
    assert cart_of(counter.say("yes")) == "1 Crab Rangoon"
