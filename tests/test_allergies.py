"""What a known allergy does: warnings, lists of safe dishes, notes and forms, and orders that are already placed."""

import json
from datetime import timedelta

import pytest

from orderbot.owner import editing
from orderbot.store import conversations, orders
from orderbot.tools.calls import Call
from orderbot.tools.visit import Consent
from tests.support.shops import cart_of


def act(counter, name, **arguments):
    return counter.dispatcher.act(counter.caller, Call(name, arguments))


def test_each_reply_lists_all_that_are_known(sample):
    assert "allergy to peanuts, egg and soy" in sample.say("allergic to peanuts and egg", "and soy too").reply
    assert "allergy to peanuts and soy," in sample.say("sorry, I'm not allergic to egg").reply


@pytest.mark.parametrize("question", ["which mains are safe?", "what can I eat?", "anything without egg?"])
def test_safe_is_safe_from_all_of_them_and_mains_come_first(sample, question):
    rows = sample.say("I have a peanut and a sesame allergy", question).reply.splitlines()
    assert "peanut" in rows[0] and "sesame" in rows[0] and rows[1].startswith("Mains: Chop Suey")
    assert not any(dish in row for dish in ("Kung Pao", "Crispy Duck", "Lo Mein", "Satay") for row in rows)


def test_a_dish_is_not_cleared_of_one_allergen_while_it_holds_another(sample):
    reply = sample.say("allergic to sesame", "does the lo mein have nuts?").reply
    assert "contains sesame" in reply and "has no" not in reply


@pytest.mark.parametrize("question", ["is the satay safe", "is the chicken satay safe for me?"])
def test_a_dish_that_is_asked_about_is_the_one_judged(sample, question):
    assert sample.say("allergic to peanuts", question).reply.startswith("Chicken Satay contains peanuts")


@pytest.mark.parametrize("aside", ["my 2 kids are allergic to sesame", "my daughter Ellie has a sesame allergy"])
def test_an_allergy_is_no_answer_to_another_question(sample, aside):
    sample.set_rules(contact=["name"])
    order = sample.say("a water for delivery", aside, "4 Mill St L39 5AB, egg allergy", aside, "Jo", "yes").order
    assert (order.address, order.name, order.allergies) == ("4 Mill St L39 5AB", "Jo", ["sesame", "egg"])


def test_an_extra_that_is_asked_about_is_warned_of_first(sample):
    assert sample.say("allergic to nuts", "is chop suey with cashews safe?").reply.startswith("⚠ With cashews")


def test_an_allergen_in_words_that_are_not_understood_gets_a_question(sample):
    assert 'please say "allergic to cashews"' in sample.say("my nan had a funny turn after cashews once").reply


@pytest.mark.parametrize("wish", ["so an almond milk latte", "a latte, but make it almond milk", "so oat milk latte"])
def test_what_is_asked_for_instead_is_no_allergy(sample, wish):
    milks = {"name": "Milks", "max": 1, "options": [{"name": "Almond Milk"}, {"name": "Oat Milk"}]}
    menu = {"option_groups": [milks], "items": [{"name": "Latte", "price": 3, "option_groups": ["Milks"]}]}
    sample.load("menu.json", json.dumps(menu).encode())
    answer = sample.say(f"I'm allergic to dairy {wish}")
    assert cart_of(answer).endswith(" Milk") and "your allergy to dairy, for" in answer.reply


def test_what_cannot_be_checked_is_said_beside_the_list(sample):
    reply = sample.say("allergic to lemon and peanuts", "which mains are safe?").reply
    assert "Chop Suey" in reply and "Lemon Chicken" not in reply and "can't check our dishes for lemon" in reply


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("place_order", {"note": "Severe peanut allergy!"}),
        ("place_order", {"address": "4 Mill Lane (peanut allergy)"}),
        ("set_details", {"details": {"note": "my son can't have peanut"}}),
        ("add_items", {"items": [{"name": "Water", "options": ["peanut allergy"]}]}),
        ("change_item", {"item_name": "#1", "options": ["allergic to peanut"]}),
    ],
)
def test_an_allergy_in_a_note_or_a_form_is_recorded_and_checked(sample, name, arguments):
    sample.say("kung pao chicken for pickup")
    assert "⚠ Kung Pao Chicken. Allergy to peanut: this contains peanuts" in act(sample, name, **arguments).reply
    assert sample.say("yes").order.allergies == ["peanut"]


def test_a_note_that_brings_a_warning_stops_the_order_that_it_came_with(sample):
    seen = Consent(sample.say("kung pao chicken for pickup").read_back, on_screen=True)
    calls = Call("set_details", {"details": {"note": "nut allergy"}}), Call("confirm_order")
    assert "contains peanuts" in sample.dispatcher.act(sample.caller, *calls, consent=seen).reply and not sample.orders


def test_a_menus_own_free_from_choices_are_ordered_and_hide_no_allergy(sample):
    menu = {
        "option_groups": [{"name": "Base", "options": [{"name": "Gluten Free Base"}]}],
        "items": [{"name": "Pizza", "price": 9, "option_groups": ["Base"]}, {"name": "Nut Free Brownie", "price": 3}],
    }
    sample.load("menu.json", json.dumps(menu).encode())
    answer = sample.say("a pizza, gluten free, and a nut free brownie")
    assert cart_of(answer) == "1 Nut Free Brownie; 1 Pizza +Gluten Free Base" and "allergy" not in answer.reply
    assert "allergy to gluten and nut," in sample.say("I'm gluten free", "we're nut free").reply


def test_warnings_and_what_was_left_out_stand_by_the_question(sample):
    reply = sample.say("allergic to peanuts", "kung pao chicken, a pizza, lo mein, char siu, a water for pickup").reply
    missing, warning, question = reply.splitlines()[-3:]
    assert "isn't on our menu" in missing and warning.startswith("⚠ Kung Pao") and question == "Shall I place it?"


def test_an_allergy_after_ordering_marks_its_line_and_is_told(stored):
    reply = stored.say("kung pao chicken and a water for pickup", "yes", "oh, I'm allergic to peanuts").reply
    assert "⚠ Kung Pao Chicken in order 1" in reply
    assert [bool(line.warning) for line in orders.bill_of(stored.orders[0]).lines] == [True, False]
    stored.say("I'm not allergic to peanuts")
    assert stored.orders[0].allergies == ["peanuts"]


def test_food_that_was_handed_over_or_has_left_the_menu_is_warned_of_too(sample):
    sample.say("kung pao chicken and a lo mein for pickup", "yes")
    sample.change(orders.move, 1, "completed")
    sample.change(editing.save_dish, "Lo Mein", None)
    reply = sample.say("I'm allergic to peanuts").reply
    assert "⚠ Kung Pao Chicken in order 1" in reply and "⚠ Lo Mein in order 1" in reply


def test_an_open_order_stays_the_customers_after_forget_me(sample):
    sample.say("kung pao chicken for pickup", "yes", "forget me", "I am allergic to peanuts")
    assert sample.orders[0].allergies == ["peanuts"]
    assert "Order 1 is cancelled" in sample.say("cancel my order").reply
    assert (sample.orders[0].allergies, sample.orders[0].conversation_id) == ([], None)


def test_an_allergy_that_is_never_named_still_reaches_the_ticket(sample):
    assert sample.say("a water for pickup, I have an allergy").reply.endswith("What are you allergic to?")
    assert sample.say("yes", "yes").order.allergies == ["something not yet named"]
    sample.say("it's sesame")
    assert sample.orders[0].allergies == ["sesame"]


def test_a_lapsed_allergy_is_owned_up_to_and_its_promise_is_no_longer_shown(sample):
    sample.say("I'm allergic to peanuts")
    sample.now += timedelta(hours=13)
    assert "no longer have your allergies" in sample.say("kung pao chicken").reply
    with sample.dispatcher.view(sample.caller) as visit:
        shown = conversations.turns(visit.session, visit.conversation, 40, visit.state.since)
    assert [turn.message for turn in shown] == ["kung pao chicken"]
    assert "no longer have" not in sample.say("pickup").reply
