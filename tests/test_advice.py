"""What is recommended, and what is claimed for it."""

from datetime import timedelta

import pytest

from orderbot.ordering.dishes import Dish
from orderbot.ordering.menu import Menu
from orderbot.store import shop


def advise(counter, **arguments):
    """The reply, and the dishes that it is about."""
    reply = counter.call("recommend", **arguments).reply
    with counter.dispatcher.view(counter.caller) as visit:
        assert [offer.label for offer in visit.state.offers] == visit.state.discussed
        return reply, visit.state.discussed


@pytest.fixture
def untagged(sample):
    prices = {
        "Extra Portions": {"Gravy": 80, "Chips": 250},
        "Soft Drinks": {"Cola": 150, "Shake": 650},
        "Curry Sauce Dishes": {"Beef Curry": 700, "Lamb Curry": 900, "Pot of Curry": 100},
        "Grill": {"Steak": 1200, "Chops": 1200},
        "Set Meals": {"Set Meal for 4": 3000},
    }
    dishes = [Dish(name=n, price=price, category=c) for c, section in prices.items() for n, price in section.items()]
    sample.change(shop.save_menu, Menu(dishes))
    return sample


@pytest.mark.parametrize(
    ("arguments", "dishes"),
    [
        ({}, ["Chop Suey", "Egg Fried Rice", "Kung Pao Chicken", "Crispy Duck"]),
        ({"wish": "spicy noodles"}, ["Singapore Noodles"]),
        ({"wish": "something romantic and spicy with noodles"}, ["Singapore Noodles"]),
        ({"wish": "dessert for kids"}, ["Mango Pudding"]),
        ({"wish": "vegetarian noodles"}, ["Lo Mein"]),
        ({"wish": "comforting"}, ["Sweetcorn Soup"]),
        ({"wish": "gluten free noodles"}, ["Singapore Noodles"]),
        ({"wish": "noodles without egg"}, ["Lo Mein"]),
        ({"wish": "not spicy noodles"}, ["Lo Mein", "Chicken Chow Mein"]),
        ({"wish": "noodles", "order": "cheapest"}, ["Lo Mein"]),
        ({"wish": "mains", "order": "dearest"}, ["Crispy Duck"]),
        ({"wish": "beef", "budget": 16}, ["Beef with Broccoli"]),
        ({"people": 4}, ["Dragon Feast"]),
        ({"people": 2, "wish": "vegan"}, ["Jade Banquet"]),
    ],
)
def test_what_is_named(sample, arguments, dishes):
    assert advise(sample, **arguments)[1] == dishes


def test_an_option_can_meet_a_wish(sample):
    assert "Pepper Steak: $17.25. Ask for Hot." in advise(sample, wish="spicy beef")[0]


def test_a_wish_that_is_not_met_is_said_to_be(sample):
    reply, dishes = advise(sample, wish="romantic")
    assert 'does not mark anything as "romantic"' in reply and dishes == advise(sample)[1]
    assert 'does not mark anything as "halal"' in advise(sample, wish="halal chicken")[0]
    assert "Nothing is all of that" in advise(sample, wish="duck dessert")[0]


def test_only_what_is_on_sale_now(sample):
    sample.load("oven.json")
    assert advise(sample, wish="sides")[1] == ["Dough Balls"]
    assert advise(sample, wish="soup") == (
        "I have nothing like that to suggest to you just now. Please ask the staff.",
        [],
    )


def test_never_what_holds_an_allergy_even_as_an_option(sample):
    sample.call("note_allergy", allergen="nuts")
    assert "Kung Pao Chicken" not in advise(sample, wish="spicy")[1]
    assert advise(sample, wish="cashews")[1] == []


def test_what_is_not_known_is_warned_of(untagged):
    untagged.call("note_allergy", allergen="egg")
    reply, dishes = advise(untagged)
    assert reply.count("⚠ Allergy to egg: not known") == len(dishes) == 4


@pytest.mark.parametrize("wish", ["", "popular"])
def test_with_no_tags_or_sales_mains_are_offered_and_nothing_is_claimed(untagged, wish):
    reply, dishes = advise(untagged, wish=wish)
    assert reply.startswith("I have no record") and "popular" not in reply and "seller" not in reply
    assert dishes == ["Steak", "Beef Curry", "Chops", "Lamb Curry"]


def test_recent_sales_count(untagged):
    items = [{"name": "Lamb Curry", "quantity": 3}, {"name": "Cola", "quantity": 9}, {"name": "Steak"}]
    untagged.call("place_order", items=items, fulfilment="pickup")
    assert untagged.say("yes").order
    assert advise(untagged, wish="popular")[0] == "I'd suggest:\nLamb Curry: $9.00. One of our best sellers."
    untagged.now += timedelta(weeks=5)
    assert "seller" not in advise(untagged)[0]


def test_the_cheapest_are_meals_and_ties_are_all_named(untagged):
    assert advise(untagged, order="cheapest")[1] == ["Beef Curry", "Lamb Curry", "Steak"]
    assert advise(untagged, wish="mains", order="dearest")[1] == ["Steak", "Chops"]


@pytest.mark.parametrize(
    ("people", "budget", "words"),
    [
        (4, None, ["Set Meal for 4: $30.00"]),
        (4, 29, ["4 × Beef Curry: $7.00 each", "For 4, that is $28.00"]),
        (5, None, ["2 × Steak", "For 5, that is $52.00"]),
        (4, 20, ["can't do that within $20.00", "For 4, that is $28.00"]),
        (None, 2.5, ["can't do that within $2.50", "Beef Curry: $7.00"]),
        (5000, None, ["ask the staff"]),
        (0, 0, ["Steak"]),
        (-1, 1e300, ["Steak"]),
    ],
)
def test_a_party_and_a_budget(untagged, people, budget, words):
    reply, _ = advise(untagged, people=people, budget=budget)
    assert all(each in reply for each in words), reply


def test_an_empty_menu(sample):
    sample.change(shop.save_menu, Menu())
    assert "nothing to suggest" in advise(sample, people=2)[0]


@pytest.mark.parametrize(
    ("name", "count"),
    [("Supper for Two", 2), ("Set Meal B for 3 People", 3), ("Tray (serves 10)", 10), ("Tacos 2 for 5", None)],
)
def test_a_name_may_say_how_many_it_feeds(name, count):
    assert Dish(name=name, price=100).head_count == count
