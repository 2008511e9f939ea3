"""Nothing is placed, cancelled or erased without a yes. A bar separates the messages of a conversation."""

import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orderbot.dispatcher import Caller
from orderbot.ordering.words import parts
from orderbot.safeguards.consent import is_yes
from orderbot.store import orders
from orderbot.tools.calls import Call
from tests.support.shops import cart_of

YESES = [
    *parts(
        "yes, ye, yse, yesss, ya fine, ok, k, 👍, 👌🏽, It is., that's it, no changes, checkout, spot-on, yes plase"
    ),
    *("Yep, looks good!", "go ahead, thanks", "Let me check. Yes, that's it.", "I don't see any mistakes"),
    *("yes please x", "yes :)", "Yes that's everything, thanks so much for your help", "send it through mate"),
    *("yes please, see you in 30 mins", "100%"),
]
OTHERS = [
    *parts("no, not yet, yeah no, don't place it, donr place it, is that correct?, right?, I never said yes, thanks"),
    *parts("yes in an hour, good grief, ok bye, hmm ok, you sure, ok I'll think about it, ok and, ok can I, ok so"),
    *parts("ok one more thing, yes and a drink, ok let me see, let me see ok, ok..., yes 👎, negative for sure"),
    *parts("I like it but wait, place the order tomorrow, yes and a water, ok but deliver it, well done, yes i think"),
    *("yes, wait", "one sec, ok?", "yes, undo that", "sure, if it's free", "yes, I'm allergic to nuts", "ok да нет"),
]


@pytest.mark.parametrize("yes", YESES)
def test_yes(say, yes):
    assert say(f"a tea for pickup | {yes}").order


@pytest.mark.parametrize("other", OTHERS)
def test_not_a_yes(say, other):
    assert say(f"a tea for pickup | {other}").order is None


@given(
    st.lists(st.sampled_from(YESES), max_size=3),
    st.sampled_from(parts("no, not, don't, wait, but, if, unless, tomorrow, maybe, ?, 2, rice, zorp, 👎, cancel")),
    st.integers(0, 3),
)
def test_one_word_that_is_no_agreement_spoils_a_yes(yeses, word, at):
    assert not is_yes(", ".join([*yeses[:at], word, *yeses[at:]]))


def test_no_dish_can_claim_a_yes(sample):
    menu = {
        "restaurant": {"contact": []},
        "items": [{"name": name, "price": 5} for name in ("Chips", "OK Sauce", "Perfect Pie")],
    }
    sample.load("menu.json", json.dumps(menu).encode())
    assert cart_of(sample.say("ok")) == ""
    assert cart_of(sample.say("chips", "wait", "perfect")) == "1 Chips" and not sample.orders
    assert cart_of(sample.say("ok")) == "1 Chips" and sample.orders
    assert cart_of(sample.say("an ok sauce")) == "1 OK Sauce"


@pytest.mark.parametrize(
    "question", ["how long?", "how much is the water?", "who won the match?", "when do you close? | can I pay by card?"]
)
def test_a_question_leaves_the_read_back_standing(takeaway, question):
    assert takeaway.say("a tea for pickup", *question.split(" | ")).reply.endswith("still $2.00. Shall I place it?")
    assert takeaway.say("yes").order.total == "2.00"


@pytest.mark.parametrize(
    ("question", "reply", "is_placed"),
    [
        ("how long?", "ok thanks", False),
        ("how long?", "oh good", False),
        ("how long?", "ok yes", True),
        ("what's in the lo mein?", "sounds good", False),
        ("what's in the lo mein?", "ok place it", True),
    ],
)
def test_taking_in_an_answer_is_no_yes(takeaway, question, reply, is_placed):
    assert bool(takeaway.say("a tea for pickup", question, reply).order) == is_placed


@pytest.mark.parametrize(
    "between", ["no", "wait", "that's the wrong one", "forget me", "don't place it yet", "zorp ok"]
)
def test_an_objection_does_not(takeaway, between):
    assert takeaway.say("a tea for pickup", between, "ok").order is None


def test_a_question_does_not_keep_an_old_read_back_fresh(takeaway):
    takeaway.say("a tea for pickup")
    takeaway.now += timedelta(minutes=16)
    assert takeaway.say("how long?", "yes").order is None


def test_a_yes_is_to_what_its_own_tab_showed(takeaway):
    def yes_to(shown):
        return takeaway.dispatcher.chat(takeaway.caller, "yes", "offline", shown=shown)

    first_tab = takeaway.say("a tea for pickup").read_back
    takeaway.say("and a water")
    fresh = yes_to(first_tab)
    assert "Total: $3.00" in fresh.reply and yes_to("").order is None
    assert yes_to(fresh.read_back).order.total == "3.00"
    takeaway.say("can I cancel my order?")
    assert "already placed" in yes_to(fresh.read_back).reply and takeaway.orders[0].status == "new"


def cancelled(counter):
    return [order.number for order in counter.orders if order.status == "cancelled"]


@pytest.mark.parametrize(
    ("conversation", "numbers"),
    [
        ("cancel my order", [1]),
        ("sorry cancel that, plans changed", [1]),
        ("I want to cancel the order please", [1]),
        ("can I cancel my order?", []),
        ("can I cancel my order? | yes", [1]),
        ("can I cancel my order? | yes cancel it", [1]),
        ("can I cancel my order? | no", []),
        ("can I cancel my order? | no | yes", []),
        ("can I cancel my order? | it's fine", []),
        ("how do I cancel | go ahead", [1]),
        ("can I cancel later if I need to?", []),
        ("please do not ever cancel my order | ok", []),
        ("no need to cancel", []),
        ("can I cancel my order? | no cancel pls", []),
        ("no, cancel it", [1]),
        ("talk to a person | cancel that", []),
        ("talk to a person | cancel that | yes", [1]),
        ("cancel my order? no keep it", []),
        ("I almost had to cancel", []),
        ("cancel the tea", []),
        ("cancel the second order", []),
        ("a water | cancel my order", []),
        ("a water | cancel my order | yes", []),
        ("a water | cancel order 1", [1]),
    ],
)
def test_cancelling_the_only_order(takeaway, conversation, numbers):
    takeaway.say("a tea for pickup", "yes", *conversation.split(" | "))
    assert cancelled(takeaway) == numbers and len(takeaway.orders) == 1


@pytest.mark.parametrize(
    ("conversation", "numbers"),
    [
        ("cancel the first order", [1]),
        ("cancel my last one", [2]),
        ("cancel order 1", [1]),
        ("cancel both", [1, 2]),
        ("cancel my order, thanks for all your help", []),
        ("keep the first order, cancel the second | yes", []),
        ("keep the tea and cancel the other order | yes", []),
        ("cancel my order", []),
        ("cancel my order | yes", []),
        ("cancel my order | the first one", [1]),
        ("cancel my order | 2", [2]),
        ("cancel my order | the tea", []),
        ("cancel my order | the tea | yes", [1]),
        ("cancel the tea order | yes", [1]),
        ("could you cancel the first order? | yes", [1]),
        ("cancel the first order | cancel the first order", [1]),
    ],
)
def test_cancelling_one_of_two(takeaway, conversation, numbers):
    answer = takeaway.say("a tea for pickup", "yes", "a water", "yes", *conversation.split(" | "))
    assert cancelled(takeaway) == numbers and not answer.cart.lines


def test_the_first_order_is_the_first_even_when_it_is_finished(takeaway):
    takeaway.say("a tea for pickup", "yes", "a water", "yes")
    takeaway.change(orders.move, 1, "completed")
    assert "too late" in takeaway.say("cancel the first order").reply and not cancelled(takeaway)


def test_an_old_offer_to_cancel_takes_no_yes(takeaway):
    takeaway.say("a tea for pickup", "yes", "can I cancel my order?")
    takeaway.now += timedelta(minutes=16)
    takeaway.say("yes")
    assert not cancelled(takeaway)


def test_an_agent_must_say_which_order_and_hears_of_the_open_ones(takeaway):
    takeaway.say("a tea for pickup", "yes", "a water", "yes")
    assert takeaway.dispatcher.act(takeaway.caller, Call("cancel_order")).refusal and not cancelled(takeaway)
    assert "Order 1 is waiting" in takeaway.say("cancel order 2", "where is my order?").reply


@pytest.mark.parametrize(
    ("conversation", "cart"),
    [
        ("start over", ""),
        ("cancel my order", ""),
        ("can I start over?", "1 Tea"),
        ("can I start over? | yes", ""),
        ("can I start over? | looks good", "1 Tea"),
    ],
)
def test_emptying_the_cart(takeaway, conversation, cart):
    assert cart_of(takeaway.say("a tea for pickup", *conversation.split(" | "))) == cart and not takeaway.orders


@pytest.mark.parametrize(
    ("conversation", "is_forgotten"),
    [
        ("forget me please", True),
        ("can you delete my data?", False),
        ("can you delete my data? | yes delete it", True),
        ("don't forget me", False),
    ],
)
def test_forgetting(takeaway, conversation, is_forgotten):
    caller = Caller("regular", in_browser=True)
    takeaway.say("remember me", *conversation.split(" | "), caller=caller)
    with takeaway.dispatcher.view(caller) as visit:
        assert visit.state.remembered != is_forgotten
