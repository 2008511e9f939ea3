"""What is noticed in a message on the sample menu. A bar separates the messages of a conversation."""

from secrets import token_hex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orderbot.dispatcher import Caller
from orderbot.store.schema import open_database
from tests.support.shops import DATA, Counter, cart_of


def conversations():
    rows = (DATA / "allergies.txt").read_text(encoding="utf-8").splitlines()
    return [tuple(map(str.strip, row.split("="))) for row in rows if row and not row.startswith("#")]


@pytest.fixture(scope="module")
def lantern():
    return Counter(open_database("sqlite://"))


def known(counter, caller):
    with counter.dispatcher.view(caller) as visit:
        return visit.state.allergies


@pytest.mark.parametrize(("conversation", "allergies", "cart"), conversations())
def test_allergies_are_recorded_and_order_nothing(lantern, conversation, allergies, cart):
    caller = Caller(conversation)
    answer = lantern.say(*conversation.split(" | "), caller=caller)
    assert (", ".join(known(lantern, caller)), cart_of(answer)) == (allergies, cart)


@given(
    allergens=st.lists(st.sampled_from(["peanut", "sesame", "egg", "soy", "fish", "celery"]), min_size=1, unique=True),
    link=st.sampled_from([", ", " and ", " and a ", " ", "/", " & ", ". Also ", " as well as ", "\n", " plus "]),
    frame=st.sampled_from(
        ["allergic to {}", "I have a {} allergy", "ALLERGY: {}", "my son can't have {}", "{} - epipen", "avoid {}"]
    ),
)
def test_every_allergen_of_a_list_is_recorded(lantern, allergens, link, frame):
    caller = Caller(token_hex())
    answer = lantern.say(frame.format(link.join(allergens)), caller=caller)
    assert known(lantern, caller) == allergens and not answer.cart.lines
    assert all(allergen in answer.reply for allergen in allergens)
