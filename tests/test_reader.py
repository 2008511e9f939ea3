"""The reader, by what ends up in the cart and the reply. A bar separates the messages of a conversation."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orderbot import compare
from orderbot.dispatcher import Caller
from orderbot.engines import reader
from orderbot.engines.reader.vocabulary import ROLES
from orderbot.ordering.items import Item
from orderbot.ordering.state import State
from orderbot.tools import TOOLS
from tests.support.shops import DATA, cart_of, counter_for


def conversations(menu):
    rows = (DATA / f"carts-{menu}.txt").read_text(encoding="utf-8").splitlines()
    return [(menu, *map(str.strip, row.split("="))) for row in rows if row and not row.startswith("#")]


@pytest.mark.parametrize(("menu", "conversation", "cart"), conversations("takeaway") + conversations("diner"))
def test_cart(menu, conversation, cart):
    answer = counter_for(menu).say(*conversation.split(" | "), caller=Caller(conversation))
    assert answer.reply and cart_of(answer) == cart


@pytest.mark.parametrize(
    ("conversation", "wanted"),
    [
        ("is there egg in the fried rice", "Egg Fried Rice contains egg"),
        ("does the lo mein have nuts?", "Lo Mein has no nuts"),
        ("does lo mein with cashews have nuts", "Avoid adding Cashew"),
        ("which is cheaper, the lemon chicken or the kung pao?", "$14.50"),
        ("is the mapo tofu gluten free?", "ask the staff"),
        ("is the tea vegan?", "not marked as vegan"),
        ("anything without soy?", "Steamed Rice"),
        ("what extras do you have?", "Mushroom (+$1.00)"),
        ("what's in the pepper steak", "bell pepper"),
        ("I've never had the pepper steak, what's in it?", "bell pepper"),
        ("how much are the lo mein and the dumplings", "$7.20"),
        ("I'm coeliac, can I eat the spring rolls?", "contains gluten"),
        ("a tea for pickup | yes | undo", "nothing to undo"),
        ("kung pao chicken, nut free please", "contains peanuts"),
        ("a tea to 1 High St | yes | the address is 14 Oak St", "stands as it was placed"),
        ("a tea for pickup | yes | I'm here for my tea", "another order"),
        ("do you have sushi", '"sushi" isn\'t on our menu'),
        ("no nuts please, I'm allergic | kung pao chicken", "contains peanuts"),
        ("my son is allergic to sesame and dairy, one lo mein please", "contains sesame"),
        ("a tea for pickup at 7pm", 'didn\'t follow "7pm"'),
        ("a tea | what's my total?", "Total: $2.00"),
        ("How old did my grandfather get?", "menu"),
    ],
)
def test_reply(say, conversation, wanted):
    assert wanted in say(conversation).reply


def test_an_option_of_two_groups_and_a_word_that_is_dish_or_option(sample):
    sauces = [{"name": "Ranch"}, {"name": "Aïoli"}]
    menu = {
        "option_groups": [
            {"name": "Dressing", "options": sauces},
            {"name": "Dip", "options": sauces},
            {"name": "Add", "options": [{"name": "Slaw"}]},
        ],
        "items": [
            {"name": "14. Wrap", "price": 5, "option_groups": ["Dressing", "Dip", "Add"]},
            {"name": "Slaw", "price": 2},
        ],
    }
    sample.load("menu.json", json.dumps(menu).encode())
    assert "Ranch (Dressing) or Ranch (Dip)" in sample.say("a wrap with ranch").reply
    assert cart_of(sample.say("the second one")) == "1 14. Wrap +Ranch"
    assert (
        cart_of(sample.say("start over", "number 14 with slaw, aioli dip and a side of slaw"))
        == "1 14. Wrap +Aïoli +Slaw; 1 Slaw"
    )


def test_the_sample_cases_are_exact(sample):
    runs = compare.play_all(
        compare.read_cases(compare.SAMPLE_CASES.read_bytes()),
        ["offline"],
        sample.shop.menu,
        sample.shop.rules,
        sample.dispatcher.settings,
    )
    assert [run.case for run in runs if not run.exact] == []


def test_the_reader_names_no_food():
    source = " ".join(file.read_text() for file in Path(reader.__file__).parent.glob("*.*")).lower()
    food = (
        "pizza burger burrito taco latte coffee tea chicken beef cheese onion rice noodle soup salad sandwich "
        "sauce milk fries "
    )
    assert [word for word in food.split() if re.search(rf"\b{word}s?\b", source)] == []


PIECES = [
    *(" ".join(phrase) for phrase in ROLES if len(phrase) == 1),
    *[
        "lo mein",
        "tea",
        "chicken",
        "hot",
        "egg",
        "large",
        "coke",
        "mains",
        "zorp",
        "2",
        "one",
        "-1",
        "5 High St",
        ",",
        ".",
        "?",
        "and",
        "the",
        "no",
    ]
    * 25,
]
MESSAGES = st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join) | st.text(max_size=40)


@settings(max_examples=400)
@given(
    first=st.sampled_from(
        ["", "2 hot lo mein and a tea for delivery", "a coke and the chicken", "what mains are there"]
    ),
    message=MESSAGES,
    who=st.uuids(),
)
def test_any_message_gives_valid_calls(counter, first, message, who):
    caller = Caller(str(who))
    counter.say(first, caller=caller)
    with counter.dispatcher.view(caller) as visit:
        for call in reader.read(visit.menu, visit.state, message).calls:
            TOOLS[call.name].arguments.model_validate(call.arguments)
    assert counter.say(message, caller=caller).reply


@given(
    st.lists(
        st.tuples(
            st.integers(1, 50),
            st.sampled_from(["Tea", "Lo Mein", "Hot and Sour Soup", "Egg Fried Rice", "Pepper Steak"]),
        ),
        min_size=1,
        max_size=5,
        unique_by=lambda line: line[1],
    ),
    st.sampled_from([", ", " and ", " ", "\n"]),
)
def test_a_list_of_dishes_is_read_exactly(counter, lines, link):
    reading = reader.read(counter.shop.menu, State(), link.join(f"{count} {name.lower()}" for count, name in lines))
    assert reading.sure
    assert reading.calls[0].arguments["items"] == [{"name": name, "quantity": count} for count, name in lines]


TOPPINGS = ["Lettuce", "Tomatoes", "Dill Pickles", "Red Onions", "Bacon", "Ketchup", "Regular Mayonnaise"]


@given(
    st.lists(
        st.tuples(
            st.integers(1, 9),
            st.sampled_from(["Hamburger", "Cheeseburger", "Double Cheeseburger", "Veggie Burger"]),
            st.dictionaries(st.sampled_from(TOPPINGS), st.sampled_from(["", "extra ", "light ", "no "]), max_size=4),
        ),
        min_size=1,
        max_size=3,
        unique_by=lambda line: line[1],
    ),
    st.sampled_from([", ", " and ", " ", ". "]),
)
def test_options_stay_with_their_dish(lines, link):
    items, said = [], []
    for count, name, toppings in lines:
        options = sorted((amount + topping for topping, amount in toppings.items()), key=lambda o: o.startswith("no "))
        items.append((name, count, options))
        said.append(f"{count} {name}{' with ' * bool(options)}{' '.join(options)}".lower())
    sent = reader.read(counter_for("diner").shop.menu, State(), link.join(said)).calls[0].arguments["items"]
    picked = [Item(**item) for item in sent]
    assert [(item.name, item.quantity, [pick.words for pick in item.options]) for item in picked] == items
