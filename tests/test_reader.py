"""The reader, by what ends up in the cart and the reply. A bar separates the messages of a conversation."""

import json
from uuid import uuid4

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from orderbot import compare
from orderbot.dispatcher import Caller
from orderbot.engines import reader
from orderbot.engines.engine import Request
from orderbot.engines.reader.language import english
from orderbot.ordering.items import Item, words_of
from orderbot.tools import TOOLS
from tests.support.shops import DATA, cart_of, counter_for


def plan_for(counter, message, caller=None):
    """`read` hides no crash, as `Reader.propose` would."""
    with counter.dispatcher.view(caller or Caller("a newcomer")) as visit:
        return reader.read(Request(visit, message))


def items_of(plan):
    items = (Item(**item) for call in plan.calls for item in call.arguments.get("items", ()))
    return [(item.name, item.quantity, [*map(words_of, item.options)]) for item in items]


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
        ("a tea for pickup | yes | I'm here for my tea", "haven't added anything"),
        ("do you have sushi", '"sushi" isn\'t on our menu'),
        ("no nuts please, I'm allergic | kung pao chicken", "contains peanuts"),
        ("my son is allergic to sesame and dairy, one lo mein please", "contains sesame"),
        ("a tea for pickup at 7pm", 'a set time ("at 7pm")'),
        ("a tea | what's my total?", "Total: $2.00"),
        ("How old did my grandfather get?", "menu"),
    ],
)
def test_reply(say, conversation, wanted):
    assert wanted in say(conversation).reply


@pytest.mark.parametrize("question", ["how much is the chop suey?", "what does the chop suey cost", "chop suey price"])
def test_a_price_question_gets_only_the_price(say, question):
    answer = say(question)
    assert (answer.reply, cart_of(answer)) == ("Chop Suey is $15.00.", "")


@pytest.mark.parametrize("question", ["what do you recommend?", "what's good here?", "any suggestions?", "surprise me"])
def test_a_plain_request_for_advice_gets_the_popular_dish_first(question):
    answer = counter_for("grammar").say(question, caller=Caller(question))
    assert answer.reply.startswith("I'd suggest:\nKung Pao Chicken") and not answer.cart.lines


@pytest.mark.parametrize("complaint", ["my lo mein was cold", "you forgot my spring rolls", "I want a refund"])
def test_a_complaint_goes_to_the_staff(say, complaint):
    answer = say(complaint)
    assert "sorry" in answer.reply and "asked the staff" in answer.reply and not answer.cart.lines


@pytest.mark.parametrize("question", ["are you a robot?", "am I talking to a real person?", "who is this"])
def test_it_says_that_it_is_a_program(say, question):
    assert "I'm a computer program" in say(question).reply


@pytest.mark.parametrize("question", ["is there parking?", "how many calories in the lo mein?", "do you use msg"])
def test_what_it_does_not_know_is_admitted(say, question):
    assert "I don't know that" in say(question).reply


TWO_READINGS = "a hot lo mein and a mild lo mein | remove the lo mein"


def test_two_close_readings_are_offered_and_neither_is_acted_on(takeaway):
    answer = takeaway.say(*TWO_READINGS.split(" | "))
    with takeaway.dispatcher.view(takeaway.caller) as visit:
        labels = [offer.label for offer in visit.state.offers]
    assert labels == ["Take out 1 × Lo Mein (Hot)", "Take out 1 × Lo Mein (Mild)"]
    assert all(label in answer.reply for label in labels)
    assert cart_of(answer) == "1 Lo Mein +Hot; 1 Lo Mein +Mild"


@pytest.mark.parametrize(
    ("choice", "cart"),
    [
        ("Take out 1 × Lo Mein (Hot)", "1 Lo Mein +Mild"),
        ("take out 1 × lo mein (mild)", "1 Lo Mein +Hot"),
        ("the first", "1 Lo Mein +Mild"),
        ("the second one", "1 Lo Mein +Hot"),
        ("the last one", "1 Lo Mein +Hot"),
        ("the fourth", "1 Lo Mein +Hot; 1 Lo Mein +Mild"),
        ("yes", "1 Lo Mein +Hot; 1 Lo Mein +Mild"),
        ("are you open? | the second one", "1 Lo Mein +Hot; 1 Lo Mein +Mild"),
    ],
)
def test_a_reading_is_taken_by_its_label_or_its_place_in_the_next_turn(say, choice, cart):
    assert cart_of(say(f"{TWO_READINGS} | {choice}")) == cart


@pytest.mark.parametrize(
    ("change", "cart"),
    [
        ({"only": 1, "options": ["hot"]}, "2 Lo Mein; 1 Lo Mein +Hot"),
        ({"only": 2, "swap_for": "Chop Suey"}, "2 Chop Suey; 1 Lo Mein"),
        ({"only": 1, "swap_for": "Tea", "quantity": 4}, "2 Lo Mein; 4 Tea"),
        ({"only": 3, "options": ["hot"]}, "3 Lo Mein +Hot"),
        ({"only": 9, "options": ["hot"]}, "3 Lo Mein +Hot"),
        ({"only": 1, "swap_for": "Peking Duck"}, "3 Lo Mein"),  # which is sold out
    ],
)
def test_only_some_of_a_line_can_change(takeaway, change, cart):
    takeaway.add("Lo Mein", quantity=3)
    assert cart_of(takeaway.call("change_item", item_name="Lo Mein", **change)) == cart


def test_an_item_is_asked_about_among_the_dishes_that_it_lists(takeaway):
    asked = takeaway.add("noodles", "hot", quantity=2, among=["Lo Mein", "Chop Suey", "Not On The Menu"])
    assert "Lo Mein or Chop Suey" in asked.reply and "Not On" not in asked.reply and not asked.cart.lines
    assert cart_of(takeaway.say("the second")) == "2 Chop Suey +Hot"


@pytest.mark.parametrize(
    "message",
    ["a tea" + " ok" * 599, "a tea " + " ".join(f"zq{a}{b}" for a in "bcdfghjk" for b in "bcdfghjk")],
    ids=["too many words", "too many unknown words"],
)
def test_a_message_past_the_limits_is_asked_for_in_smaller_parts(say, message):
    answer = say(message)
    assert "smaller parts" in answer.reply and not answer.cart.lines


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


PIECES = [
    *sorted(english().words),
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
    for call in plan_for(counter, message, caller).calls:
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
    plan = plan_for(counter, link.join(f"{count} {name.lower()}" for count, name in lines))
    assert plan.is_sure
    assert items_of(plan) == [(name, count, []) for count, name in lines]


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
        items.append((name, count, {topping: amount.strip() for topping, amount in toppings.items()}))
        said.append(f"{count} {name}{' with ' * bool(options)}{' '.join(options)}".lower())
    note(message := link.join(said))
    cart = counter_for("diner").say(message, caller=Caller(uuid4().hex)).cart
    words = {"regular": "", "extra": "extra", "light": "light", "none": "no"}
    assert [(line.item, line.quantity, {o.name: words[o.amount] for o in line.options}) for line in cart.lines] == items


@pytest.mark.parametrize("dish", ["flan", "pate", "chai"])
def test_a_dish_that_we_lack_is_not_passed_over_as_a_slip_for_a_small_word(takeaway, dish):
    assert f'"{dish}"' in takeaway.say(f"two spring rolls and a {dish}").reply
