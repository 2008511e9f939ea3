"""Items that answer a waiting question, as a model or an API client sends them."""

import pytest

from orderbot.owner import editing
from tests.support.shops import cart_of


def item(name, *options, parts=(), **more):
    return {"name": name, "options": list(options), "parts": [part(each) for each in parts], **more}


def part(given):
    name, *options = given.split(", ")
    return {"name": name, "options": options}


def play(counter, function, *calls):
    return [counter.call(function, items=items) for items in calls][-1]


@pytest.mark.parametrize("function", ["add_items", "place_order"])
@pytest.mark.parametrize(
    ("calls", "cart"),
    [
        (
            [[item("Pizza", "salami"), item("Pizza", "capers")], [item("Pizza", "capers", "family")]],
            "1 Pizza +Capers +Family +Tomato",
        ),
        (
            [[item("Pizza", "salami"), item("Pizza", "family")], [item("Pizza", "salami", "personal")]],
            "1 Pizza +Family +Tomato; 1 Pizza +Personal +Salami +Tomato",
        ),
        (
            [[item("Drumsticks", "aioli", "aioli")], [item("Drumsticks", "aioli", "aioli", "mild")]],
            "1 Drumsticks +Aioli*2 +Mild",
        ),
        (
            [
                [item("Bucket")],
                [item("Bucket", parts=["Drumsticks, mild"])],
                [item("Bucket", parts=["Drumsticks, fiery"])],
            ],
            "1 Bucket [1 Drumsticks +Mild, 1 Drumsticks +Fiery]",
        ),
        (
            [
                [item("Bucket", parts=["Drumsticks, mild, aioli"])],
                [item("Bucket", parts=["Drumsticks, fiery", "Drumsticks, mild, aioli"])],
            ],
            "1 Bucket [1 Drumsticks +Aioli +Mild, 1 Drumsticks +Fiery]",
        ),
        (
            [[item("Family Feast", parts=["drink, no ice"])], [item("Family Feast", parts=["Iced Tea"])]],
            "1 Family Feast [1 Pizza +Family +Tomato, 1 Focaccia, 1 Iced Tea +Litre (no ice)]",
        ),
    ],
)
def test_an_answer_goes_to_its_own_dish(trattoria, function, calls, cart):
    assert cart_of(play(trattoria, function, *calls)) == cart


def test_the_same_dish_can_fill_a_second_seat(trattoria):
    supper = [item("Supper for Two", parts=["Bean Stew"])]
    assert cart_of(play(trattoria, "add_items", supper, supper)) == "1 Supper for Two [2 Bean Stew]"


@pytest.mark.parametrize(
    "calls",
    [
        [[item("Pizza", "family", "capers"), item("Pizza", "salami")]],
        [[item("Pizza", "salami", quantity=2)], [item("Pizza", "family")]],
        [[item("Supper for Two", parts=["Bean Stew"])], [item("Supper for Two", parts=["Crab Ravioli"])]],
    ],
)
def test_place_order_can_be_retried_around_a_question(trattoria, calls):
    assert play(trattoria, "place_order", *calls).reply == play(trattoria, "place_order", calls[-1]).reply


def test_a_yes_answers_a_question_with_one_candidate(sample):
    assert "would you like Crab Rangoon?" in sample.add("crab", quantity=2).reply
    assert cart_of(sample.say("yes")) == "2 Crab Rangoon"


def test_one_of_a_dish_listed_twice_is_two(trattoria):
    assert cart_of(play(trattoria, "place_order", *[[item("Focaccia")] * 2] * 2)) == "2 Focaccia"


def test_a_waiting_dish_can_be_changed_and_dropped(trattoria):
    trattoria.add("Family Feast")
    trattoria.call("change_item", item_name="feast", quantity=2)
    assert trattoria.add("Iced Tea", quantity=2).cart.total == "36.00"
    trattoria.add("Supper for Two")
    assert "left out Supper for Two" in trattoria.call("remove_item", item_name="supper").reply


@pytest.mark.parametrize(
    ("name", "change", "reply"),
    [
        ("drinks", (editing.save_dish, "Iced Tea", {"name": "Cold Tea"}), "Orangeade or Cold Tea?"),
        ("Drumsticks", (editing.save_group, "Heat", None), "1 × Drumsticks"),
        ("Supper for Two", (editing.save_dish, "Bean Stew", {"available": False}), "Risotto or Crab Ravioli?"),
    ],
)
def test_a_question_follows_the_menu(trattoria, name, change, reply):
    trattoria.add(name)
    trattoria.change(*change)
    assert reply in trattoria.call("get_cart").reply
