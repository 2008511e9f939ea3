"""Every catalogue says all that the English one does, and all that it tells a customer to say is understood."""

import re
from datetime import date
from decimal import Decimal
from string import Formatter

import pytest

from orderbot.ordering import allergens, money
from orderbot.ordering.state import State
from orderbot.safeguards.allergies import notice
from orderbot.wording import LANGUAGES, food_name, message, speaking
from orderbot.wording.catalogue import messages
from orderbot.wording.glossary import GLOSSED, in_english
from tests.support.shops import counter_for

OTHERS = LANGUAGES[1:]
QUOTED = re.compile(r'"(.+?)"|«\s?(.+?)\s?»|„(.+?)“|“(.+?)”')


def blanks(text):
    return {(name, conversion) for _, name, _, conversion in Formatter().parse(text) if name}


def quoted(text):
    """Phrases to say, and not the customer's own words."""
    return [phrase for phrase in map("".join, QUOTED.findall(text)) if not re.fullmatch(r"\{[^{]*\}", phrase)]


def test_each_language_has_a_glossary():
    assert OTHERS == GLOSSED and {"de", "es", "fr", "zh"} <= set(OTHERS)


@pytest.mark.parametrize("language", OTHERS)
def test_same_ids_and_blanks_as_english(language):
    own = messages(language)
    assert own.keys() == messages().keys()
    for key, english in messages().items():
        assert own[key] and blanks(own[key]) == blanks(english), key
        assert own[key].count("⚠") == english.count("⚠"), key


@pytest.mark.parametrize("language", OTHERS)
def test_a_phrase_to_say_means_what_the_english_one_does(language):
    def fill(text):
        return re.sub(r"\{.*?\}", "7", text)

    same = {"yes": "confirm", "allergic to 7": "i am allergic to 7"}
    for key, english in messages().items():
        for wanted, own in zip(quoted(english), quoted(messages(language)[key]), strict=True):
            meant = " ".join(in_english(fill(own), language).english.split())
            assert meant in (fill(wanted), same.get(fill(wanted))), key


@pytest.mark.parametrize("language", OTHERS)
def test_every_major_allergen_has_a_name_that_is_read_back(language):
    menu = counter_for("takeaway").shop.menu
    for major in allergens.MAJOR:
        with speaking(language):
            said = message("page.allergic", allergies=[major])
        assert f"food.{major.replace(' ', '_')}" in messages()
        assert notice(menu, State(language=language), said).allergies == [major], said


@pytest.mark.parametrize(
    ("language", "price", "listing", "day", "food"),
    [
        ("en", "$1,213.75", "A, B or C", "8 January", "Peanut"),
        ("es", "1.213,75\xa0$", "A, B o C", "8 de enero", "cacahuetes"),
        ("fr", "1\u202f213,75\xa0$", "A, B ou C", "8 janvier", "arachides"),
        ("de", "1.213,75\xa0$", "A, B oder C", "8. Januar", "Erdnüsse"),
        ("zh", "$1,213.75", "A、B或C", "1月8日", "花生"),
    ],
)
def test_money_lists_dates_and_foods_follow_the_language(language, price, listing, day, food):
    with speaking(language):
        assert money.show(121375, "USD") == price
        assert listing in message("WhichLine", lines=["A", "B", "C"])
        assert message("Dates.one", first=date(2027, 1, 8)) == day
        assert (food_name("Peanut"), food_name("durian")) == (food, "durian")
    assert money.show(100, "USD") == "$1.00"


def test_a_decimal_has_the_language_s_mark():
    with speaking("de"):
        assert "8,875 %" in message("Payment.added", percent=Decimal("8.875"))
