"""One side of a dish at a time: its price, its contents or its options."""

import pytest

from orderbot.store.schema import open_database
from tests.support.shops import Counter


def about(counter, name, side):
    return counter.call("get_item_info", item_name=name, about=side).reply


@pytest.fixture(scope="module")
def oven():
    counter = Counter(open_database("sqlite://"))
    counter.load("oven.json")
    return counter


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("dough balls", "Dough Balls is £3.50."),
        ("margherita", "Margherita is from £7.00. Base: Nine-Inch £7.00 and Large £11.00."),
        ("large margherita with anchovies", "Margherita (Large, Anchovies) is £13.25."),
        (
            "margherita with anchovies",
            "Margherita (Anchovies) is from £8.25. Base: Nine-Inch £8.25 and Large £13.25.",
        ),
        ("large orangeade", "Orangeade (Large) is £2.80."),
        ("soup", "Soup is £4.50, but not on sale at this time."),
    ],
)
def test_a_price_is_one_line(oven, name, reply):
    assert about(oven, name, "price") == reply


def test_contents_and_options_leave_each_other_out(sample):
    contents, options = (about(sample, "pork dumplings", side) for side in ("contents", "options"))
    assert about(sample, "pork dumplings", "all") == f"{contents}\n{options}"
    assert all(words in contents for words in ("$7.20", "folded by hand", "Pieces: 6", "chives", "Allergens: gluten"))
    assert [row.partition(":")[0] for row in options.splitlines()] == ["Cooking", "Dip"]
    assert "Main: 3 ×" in about(sample, "dragon feast", "contents")
    assert about(sample, "water", "options") == "Water has no options to choose from."


@pytest.mark.parametrize("side", ["all", "price", "contents", "options"])
def test_the_warning_is_always_kept(sample, side):
    sample.call("note_allergy", allergen="nuts")
    assert "this contains peanuts" in about(sample, "kung pao chicken", side)
    assert "this contains tree nuts" in about(sample, "lo mein with cashews", side)
