"""Prices by size, halves, free and repeated choices, and dishes that are sold only at some hours."""

from datetime import UTC, datetime

import pytest

from orderbot.owner import editing
from tests.support.shops import cart_of

LEFT, RIGHT = ({"name": "Salami", "side": side} for side in ("left", "right"))


@pytest.mark.parametrize(
    ("name", "options", "line", "total"),
    [
        ("Pizza", ["personal", "salami"], "+Personal +Salami +Tomato", "8.75"),
        ("Pizza", ["salami", "family"], "+Family +Salami +Tomato", "15.25"),
        ("Pizza", ["family", "extra salami"], "++Salami +Family +Tomato", "17.50"),
        ("Pizza", ["family", LEFT], "+Family +Salami/left +Tomato", "14.13"),
        ("Pizza", ["family", LEFT, RIGHT], "+Family +Salami +Tomato", "15.25"),
        ("Pizza", ["family", "half salami", "half capers"], "+Capers/right +Family +Salami/left +Tomato", "15.26"),
        ("Pizza", ["family", "capers on the right side"], "+Capers/right +Family +Tomato", "14.13"),
        ("Pizza", ["family", "Capers (left half)"], "+Capers/left +Family +Tomato", "14.13"),
        ("Pizza", ["personal", "left half pesto"], "+Personal +Pesto/left +Tomato/right", "8.50"),
        ("Drumsticks", ["mild", "aioli"], "+Aioli +Mild", "6.00"),
        ("Drumsticks", ["mild", "aioli", "marinara"], "+Aioli +Marinara +Mild", "6.80"),
        ("Drumsticks", ["mild", "three aioli"], "+Aioli*3 +Mild", "7.60"),
        ("Drumsticks", ["mild", "aioli x2"], "+Aioli*2 +Mild", "6.80"),
        ("Drumsticks", ["mild", "aioli", "aioli"], "+Aioli*2 +Mild", "6.80"),
        ("Drumsticks", ["mild", {"name": "Aioli", "count": 2}], "+Aioli*2 +Mild", "6.80"),
        ("Gelato", ["2 x lemon", "hazelnut"], "+Hazelnut +Lemon*2", "4.50"),
    ],
)
def test_what_choices_cost(trattoria, name, options, line, total):
    answer = trattoria.add(name, *options)
    assert (cart_of(answer), answer.cart.total, answer.problems) == (f"1 {name} {line}", total, [])


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("left half salami", "+Salami/left"),
        ("no salami on the left", "+Salami/right"),
        ("extra salami on the left", "++Salami/left +Salami/right"),
    ],
)
def test_a_change_to_one_half(trattoria, change, line):
    trattoria.add("Pizza", "family", "salami")
    answer = trattoria.call("change_item", item_name="pizza", options=[change])
    assert cart_of(answer).replace(" +Family", "") == f"1 Pizza {line} +Tomato"


def test_toppings_follow_a_change_of_size(trattoria):
    assert trattoria.say("a personal pizza with salami", "make it family").cart.total == "15.25"


def test_the_reader_keeps_halves_and_counts_when_it_copies_a_line(trattoria):
    trattoria.add("Pizza", "family", LEFT, quantity=2)
    before = cart_of(trattoria.add("Drumsticks", "mild", "3 aioli"))
    assert cart_of(trattoria.say("remove the pizza and the drumsticks", "undo that")) == before


@pytest.mark.parametrize(
    ("name", "option", "told"),
    [
        ("Drumsticks", {"name": "Aioli", "side": "left"}, "Aioli can't go on just one half"),
        ("Pizza", {"name": "Salami", "count": 2}, "Salami can be chosen only once"),
        ("Drumsticks", {"name": "Aioli", "count": 5}, "at most 4 of Dips, not 5"),
    ],
)
def test_what_a_group_does_not_allow_is_told(trattoria, name, option, told):
    assert told in trattoria.add(name, "mild" if name == "Drumsticks" else "family", option).problems[0]


def test_a_required_group_with_repeats_is_asked_until_it_is_full(trattoria):
    assert "Lemon or Hazelnut?" in trattoria.add("Gelato", "lemon").reply
    assert not trattoria.call("answer_question", choice="Lemon").cart.lines
    assert cart_of(trattoria.call("answer_question", choice="Hazelnut")) == "1 Gelato +Hazelnut +Lemon*2"


def test_an_answer_that_repeats_the_item_adds_no_dip(trattoria):
    trattoria.add("Drumsticks", "aioli")
    assert cart_of(trattoria.add("Drumsticks", "aioli", "fiery")) == "1 Drumsticks +Aioli +Fiery"


def test_an_allergen_on_one_half_is_warned_of(trattoria):
    trattoria.say("I'm allergic to fish")
    assert "this contains fish" in trattoria.add("Pizza", "family", "right half anchovies").reply


def test_a_half_that_is_no_longer_offered_is_told(trattoria):
    trattoria.add("Pizza", "family", LEFT)
    rows = [{"name": option.name} for option in trattoria.shop.menu.groups["Toppings"].options]
    trattoria.change(editing.save_group, "Toppings", {"halves": False, "options": rows})
    answer = trattoria.call("get_cart")
    assert "Salami can't go on just one half" in answer.reply and answer.cart.total == "13.00"


def friday(time):
    return datetime.fromisoformat(f"2027-01-08T{time}").replace(tzinfo=UTC)


@pytest.mark.parametrize(("time", "is_sold"), [("10:40", False), ("11:10", True), ("14:40", True), ("14:41", False)])
def test_a_dish_is_sold_if_the_order_is_due_in_its_hours(trattoria, time, is_sold):
    trattoria.now = friday(time)
    answer = trattoria.say("a panini for pickup", "yes")
    assert bool(answer.order) == is_sold


def test_a_dish_out_of_its_hours_says_when_it_is_sold(trattoria):
    assert "11:30-15:00 on Friday" in trattoria.say("a panini").reply


def test_a_delivery_that_would_be_due_too_late_offers_pickup(trattoria):
    trattoria.now = friday("14:30")
    answer = trattoria.say("a panini to 4 Mill Lane", "yes")
    assert "or choose pickup" in answer.reply and not trattoria.orders
    assert trattoria.say("pickup", "yes").order


def test_a_dish_whose_hours_end_before_the_yes_is_not_ordered(trattoria):
    trattoria.now = friday("14:35")
    trattoria.say("a panini and a focaccia for pickup")
    trattoria.now = friday("14:45")
    assert "Panini is only for orders" in trattoria.say("yes").reply and not trattoria.orders


def test_a_dish_that_was_not_added_is_named_again_at_the_read_back(trattoria):
    trattoria.say("a panini and a focaccia")
    assert "couldn't add it: Panini." in trattoria.say("pickup").reply
    assert "Panini" not in trattoria.say("yes", "a focaccia").reply


@pytest.mark.parametrize(
    ("zone", "phone", "is_taken"),
    [
        ("Europe/London", "07700 900123", True),
        ("Europe/London", "07700 9001234", False),
        ("Europe/London", "+1 312 555 0100", True),
        ("America/Chicago", "555-0100", True),
        ("America/Chicago", "312 555 010", False),
        ("UTC", "0151 23456789", True),
        ("UTC", "1234", False),
    ],
)
def test_a_phone_number_must_be_one_that_could_be_dialled(trattoria, zone, phone, is_taken):
    trattoria.set_rules(time_zone=zone)
    assert (not trattoria.call("place_order", phone=phone).problems) == is_taken


@pytest.mark.parametrize("refusal", ["no salami or capers", "hold the salami and capers", "no salami, no capers"])
def test_several_refusals_in_one(trattoria, refusal):
    assert cart_of(trattoria.add("Pizza", "family", refusal)) == "1 Pizza +Family +Tomato -Capers -Salami"


def test_a_renamed_group_keeps_its_choices_in_the_cart(trattoria):
    before = cart_of(trattoria.add("Pizza", "family", LEFT))
    rows = [{"name": option.name} for option in trattoria.shop.menu.groups["Toppings"].options]
    trattoria.change(editing.save_group, "Toppings", {"name": "On top", "options": rows})
    answer = trattoria.call("get_cart")
    assert (cart_of(answer), answer.problems) == (before, [])
