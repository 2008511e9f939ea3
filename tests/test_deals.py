"""Set meals and deals, from the cart to the kitchen and the books."""

import csv
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from orderbot.ordering.dishes import OptionId
from orderbot.owner import editing
from orderbot.owner.orders_csv import export_orders
from orderbot.store import orders, sales
from orderbot.web.ticket import ticket
from tests.support.shops import cart_of

FEAST = "1 Family Feast [1 Pizza +Family +Salami +Tomato, 1 Focaccia, 1 Iced Tea +Litre]"
MAKINGS = [
    {"name": "Pizza", "options": ["family", "salami"]},
    {"name": "Focaccia"},
    {"name": "Iced Tea", "options": ["litre"]},
]


def parts(*names):
    return [name if isinstance(name, dict) else {"name": name} for name in names]


@pytest.mark.parametrize(
    "item",
    [
        {"parts": MAKINGS},
        {"parts": MAKINGS[::-1]},
        {"parts": parts("iced tea"), "options": ["salami"]},
        {"options": ["salami", "iced tea"]},
    ],
)
def test_ways_to_ask_for_one_deal(trattoria, item):
    answer = trattoria.call("add_items", items=[{"name": "Family Feast", **item}])
    assert (cart_of(answer), answer.cart.total, answer.problems) == (FEAST, "18.00", [])


@pytest.mark.parametrize(
    ("name", "options", "total"),
    [
        ("Family Feast", ["orangeade", "salami", "capers"], "20.25"),
        ("Family Feast", ["orangeade", "salami", "half capers"], "20.25"),
        ("Family Feast", ["orangeade", "extra salami", "salad"], "20.25"),
        ("Supper for Two", ["bean stew", "crab ravioli"], "19.50"),
        ("Supper for Two", ["crab ravioli", "crab ravioli"], "22.00"),
        ("Bucket", ["mild", "fiery", "2 aioli"], "11.60"),
    ],
)
def test_what_a_deal_costs(trattoria, name, options, total):
    assert trattoria.add(name, *options).cart.total == total


def test_only_a_part_with_a_real_choice_is_asked_about(trattoria):
    asked = trattoria.add("Family Feast", "salami").reply
    assert asked == "For the Drink in your Family Feast, would you like Orangeade or Iced Tea?"
    assert cart_of(trattoria.say("iced tea")) == FEAST


@pytest.mark.parametrize(
    ("answers", "cart"),
    [
        (["two bean stew"], "1 Supper for Two [2 Bean Stew]"),
        (["the stew", "stew"], "1 Supper for Two [2 Bean Stew]"),
        (["risotto and the crab"], "1 Supper for Two [1 Mushroom Risotto, 1 Crab Ravioli]"),
        (["three bean stew"], "1 Bean Stew; 1 Supper for Two [2 Bean Stew]"),
        (["a focaccia", "2 stews"], "1 Focaccia; 1 Supper for Two [2 Bean Stew]"),
        (["never mind"], ""),
    ],
)
def test_answers_to_which_part(trattoria, answers, cart):
    trattoria.add("Supper for Two")
    assert cart_of(trattoria.say(*answers)) == cart


def test_two_deals_are_asked_about_one_at_a_time(trattoria):
    trattoria.add("Family Feast", "salami", quantity=2)
    assert cart_of(trattoria.call("answer_question", choice="Iced Tea")) == FEAST
    answer = trattoria.call("answer_question", choice="Orangeade")
    assert cart_of(answer) == f"{FEAST}; {FEAST.replace('Iced Tea', 'Orangeade')}"
    assert trattoria.call("answer_question", choice="Orangeade").refusal


def test_each_dish_of_a_part_gets_its_own_required_choice(trattoria):
    assert "For the Heat of your Drumsticks" in trattoria.add("Bucket").reply
    trattoria.call("answer_question", choice="Fiery")
    assert cart_of(trattoria.say("mild")) == "1 Bucket [1 Drumsticks +Fiery, 1 Drumsticks +Mild]"


def test_placing_the_same_deal_again_doubles_nothing(trattoria):
    for items in (
        [{"name": "Supper for Two", "parts": parts("Bean Stew")}],
        [{"name": "Family Feast", "parts": MAKINGS}],
    ):
        first, again = (trattoria.call("place_order", items=items) for _ in range(2))
        assert first.reply == again.reply


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ({"item_name": "focaccia", "swap_for": "salad"}, "Focaccia", "Rocket Salad"),
        ({"item_name": "Family Feast", "options": ["rocket salad"]}, "Focaccia", "Rocket Salad"),
        ({"item_name": "pizza", "options": ["no salami"]}, " +Salami", ""),
        ({"item_name": "#1", "options": ["pesto"]}, "+Salami +Tomato", "+Pesto +Salami"),
        ({"item_name": "#1", "quantity": 2}, "1 Family", "2 Family"),
    ],
)
def test_changing_a_deal(trattoria, change, old, new):
    trattoria.add("Family Feast", parts=MAKINGS)
    assert cart_of(trattoria.call("change_item", **change)) == FEAST.replace(old, new)


@pytest.mark.parametrize(
    ("function", "arguments", "told"),
    [
        ("change_item", {"item_name": "pizza", "options": ["personal"]}, "Pizza is always Family"),
        ("change_item", {"item_name": "focaccia", "swap_for": "gelato"}, "can't be part of Family Feast"),
        ("change_item", {"item_name": "focaccia", "swap_for": "orangeade"}, "in place of Focaccia"),
        ("change_item", {"item_name": "focaccia", "quantity": 2}, "is part of your Family Feast"),
        ("remove_item", {"item_name": "focaccia"}, "is part of your Family Feast"),
    ],
)
def test_what_a_deal_cannot_become_leaves_it_as_it_was(trattoria, function, arguments, told):
    trattoria.add("Family Feast", parts=MAKINGS)
    answer = trattoria.call(function, **arguments)
    assert told in answer.reply and cart_of(answer) == FEAST


def test_a_swap_that_could_be_for_either_dish_is_not_guessed(trattoria):
    before = cart_of(trattoria.add("Supper for Two", "bean stew", "mushroom risotto"))
    answer = trattoria.call("change_item", item_name="#1", options=["crab ravioli"])
    assert "Bean Stew or Mushroom Risotto" in answer.reply and cart_of(answer) == before


def test_a_default_is_not_slipped_in_for_a_dish_that_was_refused(trattoria):
    answer = trattoria.add("Family Feast", parts=parts("Gelato", "Iced Tea"))
    assert "Focaccia or Rocket Salad?" in answer.reply and not answer.cart.lines


@pytest.mark.parametrize(
    ("change", "told", "cart"),
    [
        ((editing.save_dish, "Focaccia", {"available": False}), "Focaccia is sold out", ("Focaccia", "Rocket Salad")),
        ((editing.stock_option, OptionId("Toppings", "Salami"), False), "Salami is sold out", (" +Salami", "")),
        ((editing.save_dish, "Pizza", {"available": False}), "no Pizza for it", (FEAST, "")),
        ((editing.stock_option, OptionId("Size", "Family"), False), "no Pizza for it", (FEAST, "")),
    ],
)
def test_a_part_that_sells_out_after_the_read_back(trattoria, change, told, cart):
    trattoria.call("place_order", items=[{"name": "Family Feast", "parts": MAKINGS}], fulfilment="pickup")
    trattoria.change(*change)
    answer = trattoria.say("yes")
    assert told in answer.reply and cart_of(answer) == FEAST.replace(*cart) and not trattoria.orders


def test_a_waiting_deal_follows_the_menu(trattoria):
    trattoria.add("Supper for Two", "bean stew")
    trattoria.change(editing.save_dish, "Bean Stew", None)
    assert "Mushroom Risotto or Crab Ravioli?" in trattoria.call("get_cart").reply
    assert trattoria.say("two risotto").cart.total == "17.00"


def test_a_deal_for_pickup_is_not_delivered(trattoria):
    trattoria.add("Supper for Two", "bean stew", "bean stew")
    assert "only for pickup" in trattoria.say("deliver to 4 Mill Lane", "yes").reply and not trattoria.orders
    assert trattoria.say("pickup", "yes").order.total == "17.00"


def test_a_deal_has_the_allergens_of_its_parts(trattoria):
    assert "in Crab Ravioli" in trattoria.say("does the supper for two have shellfish?").reply
    trattoria.say("I'm allergic to shellfish")
    assert "⚠" not in trattoria.add("Supper for Two", "bean stew", "bean stew").reply
    assert "contains crustaceans, in Crab Ravioli" in trattoria.add("Supper for Two", "stew", "ravioli").reply


def test_an_allergy_told_after_ordering_marks_a_deal(trattoria):
    trattoria.add("Family Feast", parts=MAKINGS)
    trattoria.say("pickup", "yes", "I'm allergic to gluten")
    assert "in Pizza and Focaccia" in orders.bill_of(trattoria.orders[0]).lines[0].warning


def test_an_allergy_written_on_a_part_is_recorded(trattoria):
    trattoria.add("Supper for Two", parts=[{"name": "Bean Stew", "quantity": 2, "options": ["allergic to sesame"]}])
    assert trattoria.say("pickup", "yes").order.allergies == ["sesame"]


def test_a_cheaper_deal_is_pointed_out_once_and_taken_only_if_asked(trattoria):
    answer = trattoria.call(
        "add_items",
        items=[*MAKINGS, {"name": "Bean Stew"}],
    )
    assert "As Family Feast, your Pizza, Focaccia and Iced Tea would cost $4.25 less" in answer.reply
    answer = trattoria.say("pickup")
    assert "Family Feast" not in answer.reply and answer.cart.total == "31.25"
    assert cart_of(trattoria.say("swap to Family Feast")) == f"1 Bean Stew; {FEAST}"


@pytest.mark.parametrize(
    ("items", "way"),
    [
        ([*MAKINGS[:2], {"name": "Iced Tea"}], "pickup"),  # not the deal's size
        (parts("Bean Stew", "Mushroom Risotto"), "delivery"),
    ],
)
def test_a_deal_that_does_not_fit_is_not_pointed_out(trattoria, items, way):
    assert "would cost" not in trattoria.call("place_order", items=items, fulfilment=way).reply
    assert trattoria.call("swap_to_deal").refusal


def test_a_deal_takes_the_dishes_that_save_most(trattoria):
    trattoria.call("add_items", items=[{"name": "Bean Stew", "quantity": 2}, {"name": "Crab Ravioli"}])
    assert cart_of(trattoria.call("swap_to_deal")) == "1 Bean Stew; 1 Supper for Two [1 Crab Ravioli, 1 Bean Stew]"


@pytest.fixture
def ordered(trattoria):
    pizza = {"name": "Pizza", "options": ["salami", "right half capers", "well done"]}
    trattoria.add("Family Feast", quantity=2, parts=parts(pizza, "Iced Tea"))
    read_back = trattoria.say("pickup").reply
    assert "    1 × Pizza (Family, Salami, Capers on the right half, Tomato) +$2.25\n" in read_back
    assert "not a promise: well done" in read_back and trattoria.say("yes").order.total == "40.50"
    return trattoria


def test_the_ticket_counts_what_to_cook(ordered):
    printed = ticket(ordered.orders[0], ZoneInfo("UTC")).striptags()
    assert all(text in printed for text in ("2 × Pizza (No. 1)", "Capers on the right half", "Note: well done"))


def test_sales_count_a_deal_and_its_dishes(ordered):
    def sold():
        return dict(ordered.change(sales.best_sellers, date.min, 10))

    assert sold() == dict.fromkeys(("Family Feast", "Pizza", "Focaccia", "Iced Tea"), 2)
    ordered.say("cancel my order")
    assert sold() == {}


def test_the_export_has_one_row_for_a_deal(ordered):
    (row,) = csv.DictReader("".join(ordered.change(lambda session: list(export_orders(session)))).splitlines())
    assert (row["code"], row["line_total"]) == ("F1", "40.50")
    assert row["parts"].endswith("+$2.25 [well done]; 1 × Focaccia; 1 × Iced Tea (Litre)")


def test_my_usual_is_the_whole_deal(ordered):
    assert ordered.say("my usual").cart.lines[0].parts == ordered.say("where is my order?").orders[0].lines[0].parts


def test_forgetting_erases_a_request_on_a_part(ordered):
    ordered.say("my usual", "forget me")
    ordered.change(orders.move, 1, "completed")
    assert "well done" not in ordered.orders[0].bill + cart_of(ordered.call("get_cart"))


def add_deal(counter, *courses):
    counter.change(editing.save_dish, None, {"name": "Pizza Party", "price": "20", "parts": list(courses)})


def test_each_pizza_gets_the_seat_of_its_size(trattoria):
    add_deal(trattoria, *({"name": size, "from": ["Pizza"], "with": [size]} for size in ("Family", "Personal")))
    pizzas = [{"name": "Pizza", "options": options} for options in (["personal", "salami"], ["family"])]
    cart = "1 Pizza Party [1 Pizza +Family +Tomato, 1 Pizza +Personal +Salami +Tomato]"
    assert cart_of(trattoria.add("Pizza Party", parts=pizzas)) == cart
    assert trattoria.call("change_item", item_name="Pizza", swap_for="Gelato").refusal  # the deal is not "Pizza"


def test_a_dish_leaves_a_default_alone_if_another_seat_needs_it(trattoria):
    add_deal(
        trattoria,
        {"name": "Side", "from": ["Sides"], "default": "Focaccia"},
        {"name": "Any", "from": ["Sides", "Mains"]},
    )
    assert cart_of(trattoria.add("Pizza Party", "rocket salad")) == "1 Pizza Party [1 Focaccia, 1 Rocket Salad]"


def test_a_dish_keeps_its_options_on_the_way_into_a_deal_and_out(trattoria):
    before = cart_of(trattoria.add("Pizza", "family", "salami", "no oregano"))
    trattoria.call("change_item", item_name="pizza", swap_for="Family Feast")
    assert "+Salami +Tomato (no oregano)" in cart_of(trattoria.add("Iced Tea"))
    assert cart_of(trattoria.call("change_item", item_name="feast", swap_for="Pizza")) == before


def test_one_of_two_deals_can_be_changed(trattoria):
    trattoria.add("Family Feast", parts=MAKINGS, quantity=2)
    answer = trattoria.call("change_item", item_name="pizza", quantity=1, options=["no salami"])
    assert cart_of(answer) == f"{FEAST}; {FEAST.replace(' +Salami', '')}"
