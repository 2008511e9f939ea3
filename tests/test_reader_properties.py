"""What holds of the reader, whatever the message. Each test builds its messages from parts."""

import json
from functools import cache
from random import Random
from uuid import uuid4

from hypothesis import Phase, example, given, note, settings
from hypothesis import strategies as st

from orderbot.dispatcher import Caller
from orderbot.store.schema import open_database
from tests.support.shops import DATA, Counter, cart_of, counter_for

quick = settings(max_examples=50, phases=[Phase.explicit, Phase.generate])  # the messages are short as they are


def one_of(*choices):
    return st.sampled_from(choices)


MAINS = ["Lo Mein", "Chop Suey", "Lemon Chicken", "Kung Pao Chicken"]  # each takes the Extras
DISHES = [*MAINS, "Mapo Tofu", "Spring Roll", "Steamed Rice", "Garden Salad", "Water"]
dishes, mains, counts = one_of(*DISHES), one_of(*MAINS), st.integers(1, 9)
carts = st.dictionaries(dishes, counts, min_size=1, max_size=3)
nonsense = st.lists(one_of("zorp", "blick", "quux", "vrang", "stapler", "umbrella"), min_size=1, max_size=3).map(
    " ".join
)


def play(*messages, counter=None):
    """Every answer of a new conversation."""
    note(" | ".join(messages))
    caller = Caller(uuid4().hex)
    return [(counter or counter_for("grammar")).say(message, caller=caller) for message in messages]


def asking_for(cart):
    return ", ".join(f"{count} {dish.lower()}" for dish, count in cart.items())


def quantities(answer):
    return {line.item: line.quantity for line in answer.cart.lines}


def restaurant_with(menu):
    counter = Counter(open_database("sqlite://"))
    counter.load("menu.json", json.dumps(menu).encode())
    return counter


@quick
@given(carts, one_of("{}", "take the {} off my order", "swap the {} for a tea", "2 {}", "change the {} to 5"), nonsense)
def test_what_is_not_understood_changes_nothing(cart, frame, words):
    before, after = play(asking_for(cart), frame.format(words))
    assert quantities(before) == cart
    assert after.cart == before.cart


@quick
@given(carts, nonsense)
def test_a_sentence_that_is_not_understood_is_named_and_spoils_no_other(cart, words):
    (answer,) = play(f"{asking_for(cart)}. {words}")
    assert quantities(answer) == cart and words in answer.reply


STYLES, MEATS = ["sweet and sour", "black bean", "satay", "szechuan"], ["chicken", "pork", "beef", "prawn"]
pairs = st.tuples(one_of(*STYLES), one_of(*MEATS))


@quick
@given(st.lists(pairs, min_size=1, max_size=4, unique=True), one_of("a {} {}", "2 {} {} please", "{1} {0}"))
def test_no_dish_is_chosen_against_a_word_beside_it(sold, frame):
    counter = restaurant_with({"items": [{"name": " ".join(pair).title(), "price": 9} for pair in sold]})
    style = sold[0][0]
    for meat in MEATS:
        (answer,) = play(frame.format(style, meat), counter=counter)
        assert [*quantities(answer)] == [f"{style} {meat}".title()] * ((style, meat) in sold)


EDITS = one_of(
    "remove the {}",
    "take the {} off",
    "change the {} to 11",
    "swap the {} for a tea",
    "no onion in the {}",
    "add mushrooms to the {}",
    "double the {}",
    "one more {}",
)


@quick
@given(carts, mains, counts, EDITS, st.randoms())
def test_only_the_line_that_is_named_changes_and_the_reply_shows_it(cart, dish, count, edit, random):
    lines = [*(cart | {dish: count}).items()]
    random.shuffle(lines)
    before, after = play(asking_for(dict(lines)), edit.format(dish.lower()))
    assert [line for line in after.cart.lines if line.item not in (dish, "Tea")] == [
        line for line in before.cart.lines if line.item != dish
    ]
    changed = [line for line in after.cart.lines if line not in before.cart.lines]
    assert after.cart != before.cart
    assert all(f"{line.quantity} × {line.item}" in after.reply for line in changed) if changed else dish in after.reply


TALK = one_of(
    "how much is the {}?",
    "how much would 3 {} be?",
    "is the {} spicy?",
    "what's in the {}",
    "does the {} come with onions?",
    "do you have {}?",
    "why did you remove the {}?",
    "my {} was cold",
    "you forgot my {}",
    "last time I had 2 {} and a tea",
    "my brother hates {}",
    "yesterday my friend ordered the {} with no onions",
)


@settings(quick, max_examples=100)
@given(carts, TALK, dishes)
@example({"Lo Mein": 1}, "why did you remove the {}?", "Lo Mein")
def test_a_question_a_complaint_or_a_story_never_edits_the_cart(cart, talk, dish):
    before, after = play(asking_for(cart), talk.format(dish.lower()))
    assert after.cart == before.cart


@quick
@given(
    dishes,
    one_of(", ", ". ", " "),
    one_of("thanks a lot", "it's raining here", "I am starving", "my bus is late", "for the football") | nonsense,
)
def test_leftover_words_are_no_note(dish, link, words):
    (answer,) = play(f"a {dish.lower()}{link}{words}")
    assert [line.note for line in answer.cart.lines if line.note] == []


@quick
@given(
    dishes,
    one_of("a {} {} {}", "a {}, {} {}", "a {} but {} {} please", "a {} | {} {}"),
    one_of("no", "without", "hold the"),
    one_of("onion", "mushroom", "garlic", "peas", "coriander", "ham", "olives", "ranch"),
)
def test_no_x_is_kept_as_an_option_left_off_or_as_a_note(dish, frame, no, food):
    answer = play(*frame.format(dish.lower(), no, food).split(" | "))[-1]
    assert cart_of(answer) in (f"1 {dish} -{food.title()}", f"1 {dish} (no {food})")


@quick
@given(
    one_of("Bacon", "Dill Pickles", "Red Onions", "Regular Mayonnaise"), one_of(" no", ", no", " with no", " without")
)
def test_no_x_is_never_turned_into_an_x(topping, no):
    (answer,) = play(f"1 hamburger{no} {topping.lower()}", counter=counter_for("diner"))
    assert cart_of(answer) == f"1 Hamburger -{topping}"


@quick
@given(
    dishes,
    st.integers(2, 11),
    one_of(
        "a {dish} for pickup at {n}",
        "a {dish} at {n}:30",
        "at {n}pm a {dish}",
        "a {dish} in {n} minutes",
        "a {dish} to {n} Mill Lane",
        "a {dish} {n} Mill Lane",
        "table {n} {dish}",
        "a {dish} for {n} people",
        "there are {n} of us, a {dish} please",
    ),
)
def test_a_time_a_house_a_table_or_a_party_is_no_quantity(dish, number, frame):
    assert cart_of(*play(frame.format(dish=dish.lower(), n=number))) == f"1 {dish}"


@quick
@given(counts, one_of((12, "Lo Mein"), (14, "Chop Suey")), one_of("{} number {}", "{} x #{}", "{} of number {}"))
def test_a_menu_number_is_no_quantity(count, numbered, frame):
    assert quantities(*play(frame.format(count, numbered[0]))) == {numbered[1]: count}


@quick
@given(st.integers(1, 4), one_of("{pieces} buffalo wings", "{portions} orders of buffalo wings"))
def test_pieces_are_counted_in_portions(portions, frame):
    assert quantities(*play(frame.format(pieces=6 * portions, portions=portions))) == {"Wings": portions}


@cache
def shuffled(seed):
    menu = json.loads((DATA / "grammar.json").read_text(encoding="utf-8"))
    Random(seed).shuffle(menu["items"])
    return restaurant_with(menu)


NAMES = one_of(*map(str.lower, DISHES), "chicken", "rice", "pizza", "burger", "cola", "wings", "lunch meal", "egg")
CLAUSES = st.builds(
    str.format,
    one_of("a {}", "2 {}", "a large {}", "{} with mushrooms", "with {}", "{} no onion", "{} instead") | EDITS,
    NAMES,
)


@quick
@given(st.lists(st.lists(CLAUSES, min_size=1, max_size=3).map(", ".join), min_size=1, max_size=2), one_of(1, 2, 3))
def test_the_order_of_the_menu_changes_no_reading(messages, seed):
    assert [*map(cart_of, play(*messages, counter=shuffled(seed)))] == [*map(cart_of, play(*messages))]
