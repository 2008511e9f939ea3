"""The reader, by what ends up in the cart and the reply. A bar separates the messages of a conversation."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orderbot import compare
from orderbot.dispatcher import Caller
from orderbot.engines import reader
from orderbot.engines.reader.vocabulary import ROLES
from orderbot.ordering.state import State
from orderbot.store.schema import open_database
from orderbot.tools import TOOLS
from tests.support.shops import DATA, Counter, cart_of


def conversations(menu):
    rows = (DATA / f"carts-{menu}.txt").read_text(encoding="utf-8").splitlines()
    return [(menu, *map(str.strip, row.split("="))) for row in rows if row and not row.startswith("#")]


@cache
def counter_for(menu):
    made = Counter(open_database("sqlite://"))
    made.load(f"{menu}.json")
    return made


@pytest.fixture(scope="module")
def counter():
    return counter_for("takeaway")


@pytest.fixture
def say(counter, request):
    return lambda conversation: counter.say(*conversation.split(" | "), caller=Caller(request.node.name))


@pytest.mark.parametrize(("menu", "conversation", "cart"), conversations("takeaway") + conversations("diner"))
def test_cart(menu, conversation, cart):
    answer = counter_for(menu).say(*conversation.split(" | "), caller=Caller(conversation))
    assert answer.reply and cart_of(answer) == cart


@pytest.mark.parametrize(
    "yes",
    [
        "yes",
        "Yep, looks good!",
        "It is.",
        "that's it",
        "go ahead, thanks",
        "OK. One tea. Yes, you got it.",
        "no changes",
        "Let me check. Yes, that's it.",
        "I don't see any mistakes",
        "yse",
        "👍",
    ],
)
def test_yes(say, yes):
    assert say(f"a tea for pickup | {yes}").order


@pytest.mark.parametrize(
    "other",
    [
        "no",
        "not yet",
        "yes, wait",
        "yeah no",
        "don't place it",
        "is that correct?",
        "I never said yes",
        "yes in an hour",
        "good grief",
        "right?",
        "ok bye",
        "hmm ok",
        "you sure",
        "ok and",
        "ok can I",
        "one sec, ok?",
        "let me check with my wife. yes she's here",
        "I like it but wait",
        "place the order tomorrow",
        "yes, undo that",
        "yes and a water",
        "sure, if it's free",
        "ok but deliver it",
        "thanks",
    ],
)
def test_not_a_yes(say, other):
    assert say(f"a tea for pickup | {other}").order is None


@pytest.mark.parametrize(
    ("conversation", "address"),
    [
        (
            "a tea to 12 Lemon Chicken Road, Apt 4B, Springfield IL 62704 please",
            "12 Lemon Chicken Road, Apt 4B, Springfield IL 62704",
        ),
        ("deliver to 221B Baker Street London NW1 6XE and add a tea", "221B Baker Street London NW1 6XE"),
        ("my address is 4 Pepper Row, one tea please", "4 Pepper Row"),
        ("a tea for delivery | 1550 W 23rd St #4B", "1550 W 23rd St #4B"),
        ("a tea to 1 High St | not 1 High St, 45 Oak Road", "45 Oak Road"),
        ("a tea to 1 High St | the address is wrong | checkout", "1 High St"),
        ("a tea for delivery | Rose Cottage, Mill Lane", "Rose Cottage, Mill Lane"),
        ("a tea for delivery | flat 2, 14 Rice Street", "flat 2, 14 Rice Street"),
        ("a tea to 5 Mill Lane, SO14 7DU", "5 Mill Lane, SO14 7DU"),
        ("a tea to 5 Mill Lane, Tulsa OK 74103 please", "5 Mill Lane, Tulsa OK 74103"),
        ("a tea to 5 Mill Lane, Ottawa ON K1A 0B1", "5 Mill Lane, Ottawa ON K1A 0B1"),
        *(
            (f"a tea for delivery | {address}", address)
            for address in (
                "12-55 King St, Toronto",
                "45 104 Ave NW, Edmonton",
                "2/1, 45 Byres Road, Glasgow G11 5RG",
                "The Old Rectory, Church Lane, Little Snoring, Norfolk NR21 0HZ",
                "55 Bloor St W, Toronto",
                "Level 2, 100 George Street, The Rocks NSW 2000",
                "Top floor flat, 9 Water Lane, Bristol BS4 5AW",
            )
        ),
        ("a tea to 12-55 King St", "12-55 King St"),
        ("a tea to 9 King St. Leeds. LS6 2AB", "9 King St. Leeds. LS6 2AB"),
        ("a tea to 5 Oak Ave, second floor, Boston MA", "5 Oak Ave, second floor, Boston MA"),
        ("a tea for delivery | sure, it's 12 High Street", "12 High Street"),
        ("a tea for delivery | flat 4 | 12 High Street", "flat 4, 12 High Street"),
        ("a tea to 12 High Street | flat 4 | LS1 4AB", "flat 4, 12 High Street, LS1 4AB"),
        ("a tea to Flat 3, 12 High Street | flat 5 not flat 3", "flat 5, 12 High Street"),
        ("a tea to 12 High Street, Leeds | sorry it's 14 High Street", "14 High Street, Leeds"),
        ("a tea to 1 High St | I want to place an order for that | checkout", "1 High St"),
        ("a tea for delivery | Unit 2, 7 Rice Court", "Unit 2, 7 Rice Court"),
        ("a tea to 1 High St | sorry, 2 High St", "2 High St"),
    ],
)
def test_address(say, conversation, address):
    answer = say(f"{conversation} | yes")
    assert (cart_of(answer), answer.order.address) == ("1 Tea", address)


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


@pytest.mark.parametrize(
    ("conversation", "allergies"),
    [
        ("I have allergies: eggs, soy", ["eggs", "soy"]),
        ("allergic to shell fish and tree nuts", ["shellfish", "tree nuts"]),
        ("I'm allergic to peanutts", ["peanut"]),
        ("I'm not only allergic to nuts but also to soy", ["nuts", "soy"]),
        ("I'm allergic to nuts, not soy", ["nuts"]),
        ("peanuts will kill me", ["peanuts"]),
        ("I have an allergy | sesame and kiwi", ["sesame", "kiwi"]),
        ("I don't have many allergies but peanuts are deadly", ["peanuts"]),
        ("my son is allergic to peanuts | I'm not allergic to peanuts but my son is", ["peanuts"]),
        ("allergic to peanuts and chicken", ["peanuts", "chicken"]),
        ("deliver to 12 High Street, peanut allergy", ["peanut"]),
        ("allergic to peanuts | and cashews too", ["peanuts", "cashews"]),
        ("allergic to egg | sorry not egg, soy", ["egg", "soy"]),
        ("I'm not allergic to nuts but I am to soy", ["soy"]),
        ("peanuts make me swell up", ["peanuts"]),
        ("I'm coeliac", ["gluten"]),
        ("I'm allergic to nuts | my wife is not allergic to nuts", ["nuts"]),
        ("I'm allergic to nuts | sorry, I'm not allergic to nuts", []),
        ("I have no allergies", []),
    ],
)
def test_allergies(say, conversation, allergies):
    answer = say(f"{conversation} | a tea for pickup | yes")
    assert (answer.order.allergies, cart_of(answer)) == (allergies, "1 Tea")


@pytest.mark.parametrize(
    "message",
    [
        "can I cancel later if I need to?",
        "please do not ever cancel my order",
        "how do I cancel",
        "no need to cancel",
        "cancel my order? no keep it",
        "I almost had to cancel",
        "cancel the tea",
        "a water | cancel my order",
    ],
)
def test_these_do_not_cancel_a_placed_order(say, message):
    assert "waiting for the kitchen" in say(f"a tea for pickup | yes | {message} | where is my order?").reply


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
        items.append({"name": name, "quantity": count} | ({"options": options} if options else {}))
        said.append(f"{count} {name}{' with ' * bool(options)}{' '.join(options)}".lower())
    assert reader.read(counter_for("diner").shop.menu, State(), link.join(said)).calls[0].arguments["items"] == items
