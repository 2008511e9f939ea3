"""The rules of an order."""

import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orderbot.dispatcher import Caller
from orderbot.ordering import allergens, money
from orderbot.ordering.cart import Cart, Line
from orderbot.ordering.dishes import OptionId
from orderbot.ordering.hours import read_shift
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.rules import Rules
from orderbot.owner import editing
from orderbot.store import orders
from orderbot.tools.calls import Call
from orderbot.tools.visit import Consent
from tests.support.shops import cart_of


def test_from_price_to_order_and_a_second_one(sample):
    assert "$15.00" in sample.say("How much does the chop suey cost?").reply
    assert "Total: $30.00" in sample.say("I want to order two chop suey to 321 Street").reply
    answer = sample.say("yes")
    assert "Order 1" in answer.reply and "30 minutes" in answer.reply and not answer.cart.lines
    assert sample.say("yes").order is None
    assert sample.say("two chop suey", "yes").order.number == 2


@pytest.mark.parametrize(
    ("wish", "total"), [("with", "16.50"), ("light", "16.50"), ("extra", "18.00"), ("no", "15.00")]
)
def test_what_an_option_costs(takeaway, wish, total):
    assert takeaway.say(f"chop suey {wish} cashews").cart.total == total


def test_a_yes_needs_the_read_back_just_before_and_recent(takeaway):
    assert takeaway.say("a tea for pickup", "the address is wrong", "yes").order is None
    takeaway.now += timedelta(minutes=16)
    assert takeaway.say("yes").order is None
    assert takeaway.say("yes").order


def test_the_button_places_the_cart_on_the_screen_and_no_other(takeaway):
    def press(read_back):
        return takeaway.dispatcher.act(
            takeaway.caller, Call("confirm_order"), consent=Consent(read_back, on_screen=True)
        )

    old, new = takeaway.say("a tea for pickup").read_back, takeaway.say("and a water").read_back
    assert press(old).order is None
    takeaway.say("how much is the water?")
    assert press(new).order and "already placed" in press(new).reply
    assert len(takeaway.orders) == 1


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ((editing.save_dish, "Lo Mein", {"price": "12.00"}), "$13.00"),
        ((editing.save_dish, "Lo Mein", {"available": False}), "Lo Mein is sold out"),
        ((editing.save_dish, "Lo Mein", None), "no longer on the menu"),
        ((editing.stock_option, OptionId("Extras", "Mushroom"), False), "Mushroom is sold out"),
        ((editing.save_group, "Extras", None), "no longer offer Mushroom"),
        ((editing.save_settings, {"tax_percent": "10"}), "Tax: $1.40"),
        ((editing.save_settings, {"ready_minutes": 60}), "60 minutes"),
        ((editing.save_settings, {"fulfilment": ["delivery"]}), "address"),
        ((editing.pause, True), "paused"),
    ],
)
def test_a_change_after_the_read_back_is_told_and_asked_again(takeaway, change, told):
    takeaway.say("lo mein with mushrooms and a tea for pickup")
    takeaway.change(*change)
    answer = takeaway.say("yes")
    assert told in answer.reply and not takeaway.orders


def test_an_order_keeps_its_names_and_prices(takeaway):
    takeaway.say("a tea for pickup", "yes")
    takeaway.change(editing.save_dish, "Tea", {"name": "Chai", "price": "9"})
    assert [(line.dish, line.unit_price) for line in orders.bill_of(takeaway.orders[0]).lines] == [("Tea", 200)]


def test_the_limit_on_quantity_covers_what_is_already_in_the_cart(takeaway):
    answer = takeaway.say("30 teas", "add 30 teas and a water")
    assert cart_of(answer) == "30 Tea; 1 Water" and "1 to 50" in answer.reply


def test_a_dropped_question_leaves_the_line_it_would_have_replaced(takeaway):
    assert cart_of(takeaway.say("two teas", "swap that for the chicken", "never mind")) == "2 Tea"


def test_defaults_apply_until_the_customer_chooses(sample):
    assert cart_of(sample.say("wonton soup")) == "1 Wonton Soup +Regular"
    assert sample.say("make it large").cart.total == "8.45"


def test_a_long_message_is_refused_kindly(takeaway):
    answer = takeaway.say("a tea", "water " * 400)
    assert "2,000" in answer.reply and cart_of(answer) == "1 Tea"


def test_only_ones_own_order_can_be_seen_or_cancelled_and_only_until_accepted(takeaway):
    takeaway.say("a tea for pickup", "yes")
    assert "no order 1" in takeaway.say("cancel order 1", caller=Caller("another")).reply
    takeaway.change(orders.move, 1, "accepted")
    assert "too late" in takeaway.say("cancel my order").reply
    assert takeaway.orders[0].status == "accepted"


def test_delivery_rules_and_contact_details(takeaway):
    takeaway.set_rules(postcodes=["E1", "10115"], delivery_fee="2.50", delivery_minimum="10", contact=["name", "phone"])
    steps = [
        ("a tea to 10115 Mill Lane", "postcodes E1 and 10115"),
        ("4 Mill Lane E16 1AA", "postcodes"),
        ("Flat E1, 4 Mill Lane", "postcodes"),
        ("4 Mill Lane e16an", "add $8.00 more"),
        ("and a lo mein", "name"),
        ("a chicken madras", "isn't on our menu"),
        ("it's sam", "phone"),
        ("12", "doesn't look like a phone"),
        ("07700 900123", "Total: $15.50"),
        ("how much is delivery?", "$2.50"),
    ]
    for message, wanted in steps:
        assert wanted in takeaway.say(message).reply
    order = takeaway.say("yes").order
    assert (order.name, order.phone, order.address) == ("sam", "07700 900123", "4 Mill Lane e16an")


@pytest.mark.parametrize("parts", [("E1 6QR", "3 Fournier Street"), ("3 Fournier Street", "E1 6QR")])
def test_street_and_postcode_in_either_order(takeaway, parts):
    takeaway.set_rules(postcodes=["E1"])
    assert takeaway.say("a tea for delivery", *parts, "yes").order.address == "3 Fournier Street, E1 6QR"


@pytest.mark.parametrize(("words", "code"), [("{}", "W1A 1AA"), ("it's {}", "N1 9AT"), ("sorry, {} thanks", "E1 6AN")])
def test_a_postcode_that_spells_words(takeaway, words, code):
    takeaway.set_rules(postcodes=["E1", "N1", "W1A"])
    assert takeaway.say("a tea to 3 Mill Lane", words.format(code), "yes").order.address == f"3 Mill Lane, {code}"


def test_asking_about_delivery_changes_nothing(takeaway):
    takeaway.set_rules(postcodes=["E1"])
    assert "We deliver to E1" in takeaway.say("a tea for pickup", "Do you deliver to E2?").reply
    assert takeaway.say("yes").order.fulfilment == "pickup"


def test_a_note_goes_with_one_order(takeaway):
    order = takeaway.say("a tea to 4 Mill Lane", "note for the driver: no bell, 2 knocks", "yes").order
    assert (order.note, len(order.lines)) == ("no bell, 2 knocks", 1)
    assert takeaway.say("a tea", "yes").order.note == ""


@pytest.mark.parametrize(
    ("typed", "shift"),
    [
        ("5-11pm", "17:00-23:00"),
        ("11-2.30PM", "11:00-14:30"),
        ("noon to midnight", "12:00-00:00"),
        ("6-1am", "18:00-01:00"),
    ],
)
def test_shifts_as_owners_type_them(typed, shift):
    assert Rules(hours={"mon": [typed]}).hours == {"mon": (shift,)}


def test_dine_in_needs_a_table(takeaway):
    takeaway.set_rules(fulfilment=["pickup", "dine_in"])
    assert "table" in takeaway.say("a tea for here").reply
    assert takeaway.say("7", "yes").order.table == "7"


@pytest.mark.parametrize(("time", "placed"), [("22:30", True), ("22:37", False), ("16:59", False)])
def test_a_last_order_must_be_ready_by_closing(takeaway, time, placed):
    takeaway.set_rules(hours={"fri": ["17:00-23:00"]}, ready_minutes=30)
    takeaway.now = datetime.fromisoformat(f"2027-01-08T{time}Z")
    answer = takeaway.say("a tea for pickup", "yes")
    assert bool(answer.order) == placed and (placed or "We open again on Friday at 17:00" in answer.reply)


@pytest.mark.parametrize(
    ("utc", "is_open"),
    [
        ("2027-01-09T13:00", True),
        ("2027-01-09T15:00", False),  # between the shifts
        ("2027-01-10T02:15", True),  # Saturday's shift, after midnight
        ("2027-01-17T01:00", False),  # the shift of a closed date
        ("2027-03-28T00:45", True),  # the clocks go forward at 01:00, so 03:00 comes at 02:00
        ("2027-03-28T01:45", False),
        ("2027-10-31T02:15", True),  # they go back, and the night is an hour longer
        ("2027-10-31T02:45", False),
    ],
)
def test_split_shifts_midnight_closed_dates_and_daylight_saving(utc, is_open):
    rules = Rules(
        time_zone="Europe/London", hours={"Saturday": ["12pm-2pm", "18:00-03:00"]}, closed_dates=["2027-01-16"]
    )
    assert (rules.why_closed(datetime.fromisoformat(utc).replace(tzinfo=UTC)) is None) == is_open


@pytest.mark.parametrize("shift", ["5-10", "25:00-26:00", "17:00", "5pm-23:00", "13pm-2pm", "evenings"])
def test_an_unclear_shift_is_refused(shift):
    with pytest.raises(ValueError, match="not a shift"):
        read_shift(shift)


def test_a_currency_without_cents(sample):
    sample.load(
        "menu.json",
        b'{"restaurant": {"currency": "JPY", "tax_percent": 8}, "items": [{"name": "Ramen", "price": 985}]}',
    )
    answer = sample.say("a ramen")
    assert answer.cart.total == "1064" and "¥1,064" in answer.reply
    sample.change(editing.save_settings, {"currency": "usd", "tax_percent": 0})
    assert sample.say("what's my total?").cart.total == "985.00"


def test_a_change_of_currency_never_rounds_a_price(takeaway):
    with pytest.raises(Refusal, match="Kung Pao Chicken"):
        takeaway.change(editing.save_settings, {"currency": "JPY"})


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        ({"tax_percent": "10"}, "2.59"),
        ({"tax_percent": "8.875"}, "2.56"),
        ({"tax_percent": "20", "tax_included": True}, "2.35"),
    ],
)
def test_tax_rounds_half_up(takeaway, rules, total):
    takeaway.set_rules(**rules)
    assert takeaway.say("a spring roll").cart.total == total


@pytest.mark.parametrize(
    ("allergy", "order", "warning"),
    [
        ("nuts", "kung pao chicken", "contains peanuts"),
        ("nuts", "lo mein with cashews", "contains tree nuts"),
        ("wheat", "a spring roll", "contains gluten"),
        ("egg", "egg fried rice, no egg", "contains egg"),
        ("dairy", "mapo tofu", "ask the staff"),
        ("shellfish", "lo mein with mushrooms", "not known for Mushroom"),
        ("cabbage", "chop suey", "contains cabbage"),
        ("kiwi", "a tea", "ask the staff"),
    ],
)
def test_an_allergy_warns_and_reaches_the_ticket(takeaway, allergy, order, warning):
    assert warning in takeaway.say(f"I'm allergic to {allergy}", f"{order} for pickup").reply
    assert takeaway.say("yes").order.allergies == [allergy]
    assert warning in orders.bill_of(takeaway.orders[0]).lines[0].warning


def test_allergen_answers_cover_defaults_the_cart_and_lists(takeaway):
    assert "contains tree nuts" in takeaway.say("chop suey with cashews", "does the chop suey have nuts?").reply
    asking = Call("get_item_info", {"item_name": "Lo Mein", "check_for": "gluten free, nut free"})
    assert "contains gluten" in takeaway.dispatcher.act_alone(asking).reply
    crunch = {"name": "Crunch", "default": True, "allergens": ["peanuts"]}
    takeaway.change(editing.save_group, None, {"name": "Top", "options": [crunch]})
    takeaway.change(editing.save_dish, "Tea", {"option_groups": ["Top"]})
    assert "contains peanuts" in takeaway.say("is the tea nut free?").reply
    assert "Crunch has peanuts" in takeaway.say("what allergens are in the tea?").reply


def test_an_allergy_stated_after_ordering_still_reaches_the_kitchen(takeaway):
    takeaway.say("lo mein for pickup", "yes", "oh, I'm allergic to sesame")
    assert takeaway.orders[0].allergies == ["sesame"]


@pytest.mark.parametrize(
    ("text", "majors"),
    [
        ("coconut milk", set()),
        ("peanut butter", {"peanuts"}),
        ("eggplant", set()),
        ("gluten-free bread", set()),
        ("Shellfish", {"crustaceans", "molluscs"}),
    ],
)
def test_allergen_words(text, majors):
    assert allergens.majors(text) == majors


@given(st.integers(0, 10**9), st.sampled_from(["USD", "JPY", "KWD"]))
def test_money_round_trips(minor, currency):
    assert money.to_minor(str(money.to_major(minor, currency)), currency) == minor


@given(st.integers(0, 10**9), st.decimals(0, 100, places=3), st.booleans())
def test_tax_is_within_half_a_unit(amount, percent, included):
    exact = amount * Fraction(percent) / (100 + Fraction(percent) * included)
    assert -Fraction(1, 2) < money.tax_on(amount, Decimal(percent), included=included) - exact <= Fraction(1, 2)


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.integers(1, 30))))
def test_a_cart_holds_just_what_it_accepted(additions):
    cart, accepted = Cart(), dict.fromkeys("ABC", 0)
    for dish, quantity in additions:
        if accepted[dish] + quantity <= 50:
            cart.put(Line(dish=dish, quantity=quantity), 50)
            accepted[dish] += quantity
        else:
            with pytest.raises(Refusal):
                cart.put(Line(dish=dish, quantity=quantity), 50)
    assert sorted((line.dish, line.quantity) for line in cart.lines) == [pair for pair in accepted.items() if pair[1]]
    assert len({line.id for line in cart.lines}) == len(cart.lines)


@pytest.mark.parametrize(
    ("first", "street"),
    [
        ("4 Mill Lane E16 1AA", "4 Mill Lane"),
        ("4 Mill Lane, 90210", "4 Mill Lane"),
        ("4 Mill Lane, flat B2", "4 Mill Lane, flat B2"),
        ("4 Mill Lane apt 1204", "4 Mill Lane apt 1204"),
    ],
)
def test_a_new_postcode_replaces_only_the_old_one(takeaway, first, street):
    takeaway.set_rules(postcodes=["E1"])
    assert takeaway.say(f"a tea to {first}", "E1 6AN", "yes").order.address == f"{street}, E1 6AN"


def test_a_quoted_price_has_the_defaults_and_the_cheapest_open_choice(sample):
    groups = [
        {"name": "Bun", "options": [{"name": "Brioche", "price": 1, "default": True}]},
        {"name": "Size", "min": 1, "max": 1, "options": [{"name": "Small", "price": 2}, {"name": "Large", "price": 3}]},
    ]
    menu = {"option_groups": groups, "items": [{"name": "Slider", "price": 5, "option_groups": ["Bun", "Size"]}]}
    sample.load("menu.json", json.dumps(menu).encode())
    assert "Slider is from $8.00" in sample.say("how much is a slider?").reply
