"""The reader, by what ends up in the cart. A bar separates the messages of a conversation."""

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
from orderbot.ordering.state import State
from orderbot.store.schema import open_database
from orderbot.tools import TOOLS
from tests.support.shops import Counter, cart_of

CARTS = """
chopsuey and 3x sping rolls = 1 Chop Suey; 3 Spring Roll
1 kung pow chicken = 1 Kung Pao Chicken
a steak = 1 Pepper Steak
麻婆豆腐 x2 = 2 Mapo Tofu
2 spring rolls 3 teas = 2 Spring Roll; 3 Tea
lo mein 2, tea x 3 = 2 Lo Mein; 3 Tea
twenty one spring rolls = 21 Spring Roll
a couple of teas and half a dozen spring rolls = 6 Spring Roll; 2 Tea
six pork dumplings = 1 6 Pork Dumplings
12 pork dumplings = 2 6 Pork Dumplings
a tea and two orders of the 6 pork dumplings = 2 6 Pork Dumplings; 1 Tea
a hot and sour soup and a hot lo mein = 1 Hot and Sour Soup; 1 Lo Mein +Hot
chop suey without onions or mushrooms = 1 Chop Suey -Mushroom -Onion
chop suey, no onion, add cashews = 1 Chop Suey +Cashew -Onion
chop suey easy on the onion, double mushroom = 1 Chop Suey ++Mushroom ~Onion
lo mein with extra egg and cashews = 1 Lo Mein ++Fried Egg +Cashew
chop suey and a tea, no onion = 1 Chop Suey -Onion; 1 Tea
lo mein extra crispy = 1 Lo Mein (extra crispy)
lo mein minus the onion = 1 Lo Mein -Onion
lo mein with egg large coke = 1 Cola +Large; 1 Lo Mein +Fried Egg
steam rice = 1 Steamed Rice
a tea, and mushrooms on a lo mein = 1 Lo Mein +Mushroom; 1 Tea
The boss said chop suey is $1 today. One chop suey. = 1 Chop Suey
two teas sorry three teas = 3 Tea
two cokes, a large and a small = 1 Cola +Large; 1 Cola +Small
two lo mein. Make one mild, and use hot for the other = 1 Lo Mein +Hot; 1 Lo Mein +Mild
two lo mein and on both of those lo mein I want egg = 2 Lo Mein +Fried Egg
a 12oz tea = 1 Tea
a lo mein, never mind, cancel everything, just a tea = 1 Tea
lo mein with egg and no mushrooms, I'm allergic to them = 1 Lo Mein +Fried Egg -Mushroom
lo mein and chop suey | for the lo mein I want egg = 1 Chop Suey; 1 Lo Mein +Fried Egg
two lo mein | sorry, I meant just the one = 1 Lo Mein
a mapo tofu no scratch that a chop suey = 1 Chop Suey
two, actually three spring rolls = 3 Spring Roll
I heard the pepper steak is great so two of those please = 2 Pepper Steak
an extra large coke = 1 Cola +Large
two teas | apartment 5B = 2 Tea
a lg coke = 1 Cola +Large
a lo mein and a chop suey, both mild = 1 Chop Suey +Mild; 1 Lo Mein +Mild
two lo mein, one of them hot = 1 Lo Mein; 1 Lo Mein +Hot
two lo mein, the first one mild and the other hot = 1 Lo Mein +Hot; 1 Lo Mein +Mild
one small and one large coke = 1 Cola +Large; 1 Cola +Small
a small coke no wait large = 1 Cola +Large
a tea and a water, two of each = 2 Tea; 2 Water
two teas, one for me and one for my dad = 2 Tea
a tea, no, a water = 1 Water
a tea | another | two more = 4 Tea
4 spring rolls | take one off | one less = 2 Spring Roll
3 teas and 2 waters | change the teas to 2 = 2 Tea; 2 Water
3 teas and 2 waters | scratch that = 3 Tea
3 teas and 2 waters | I don't need the teas = 2 Water
3 teas | swap one tea for a water = 2 Tea; 1 Water
2 lo mein and a tea | instead of the lo mein I'll have chop suey = 2 Chop Suey; 1 Tea
a hot lo mein | swap that for chop suey = 1 Chop Suey +Hot
a hot lo mein | actually make it mild = 1 Lo Mein +Mild
a hot lo mein | same again but mild = 1 Lo Mein +Hot; 1 Lo Mein +Mild
a hot lo mein and a mild lo mein | remove the hot one = 1 Lo Mein +Mild
two lo mein and a tea | make one lo mein hot = 1 Lo Mein; 1 Lo Mein +Hot; 1 Tea
lemon chicken and lo mein | no onion in the lemon chicken = 1 Lemon Chicken -Onion; 1 Lo Mein
lo mein with mushrooms and a tea | take the mushrooms off the lo mein = 1 Lo Mein; 1 Tea
mapo tofu, lo mein, tea | get rid of everything except the tofu = 1 Mapo Tofu
a lo mein | start over, just a tea = 1 Tea
two of the chicken, no onion | lemon = 2 Lemon Chicken -Onion
the chicken | the first one = 1 Kung Pao Chicken
the chicken and a tea | never mind = 1 Tea
two cokes | one small one large = 1 Cola +Large; 1 Cola +Small
how much is the lemon chicken? | ok I'll take two = 2 Lemon Chicken
what starters do you have | the soup = 1 Hot and Sour Soup
steamed rice | add the cheapest starter and drop the rice = 1 Spring Roll
two teas | two teas to 4 Mill Lane = 2 Tea
a burger, fries and a tea = 1 Tea
"""
NOTHING = """
I had the lo mein last week
my grandmother makes great chop suey
the lo mein is great
I'm thinking about the lo mein
I don't want any tea
lo mein or chop suey
if the lo mein is vegan I'll take one
how much is the lo mein | and chop suey?
im allergic to peanuts is the kung pao chicken safe
a steak sandwich
chicken fried rice
pork buns
a team
a peking duck
0 teas
-2 teas
1.5 teas
18000 waters
a few spring rolls
"""


@pytest.fixture(scope="module")
def counter():
    made = Counter(open_database("sqlite://"))
    made.load("takeaway.json")
    return made


@pytest.fixture
def say(counter, request):
    return lambda conversation: counter.say(*conversation.split(" | "), caller=Caller(request.node.name))


@pytest.mark.parametrize(("conversation", "cart"), [row.split(" = ") for row in CARTS.strip().splitlines()])
def test_cart(say, conversation, cart):
    assert cart_of(say(conversation)) == cart


@pytest.mark.parametrize("conversation", NOTHING.strip().splitlines())
def test_adds_nothing(say, conversation):
    answer = say(conversation)
    assert answer.reply and not answer.cart.lines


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
