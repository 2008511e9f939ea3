"""The restaurant's settings, read as their owner meant them."""

import json
from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orderbot.menu_files.importing import changed_rules
from orderbot.ordering.hours import DAYS
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.rules import Rules
from orderbot.owner import editing
from orderbot.tools.calls import Call, fault_in
from orderbot.web.fields import amount, percent
from orderbot.wording import say

EVENINGS = {day: ["17:00-23:00"] for day in DAYS}


def typed(**changes):
    return changed_rules(Rules(), changes)


def at(moment):
    return datetime.fromisoformat(f"{moment}Z")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("12-2:30pm, 5:30-10:30pm", "12:00-14:30, 17:30-22:30"),
        ("11:30-14:00, 17:00-01:00", "11:30-14:00, 17:00-01:00"),
        ("05:30-10:30", "05:30-10:30"),
        ("9:00-17:00", "09:00-17:00"),
        ("17:00-1:00", "17:00-01:00"),
        ("11:00-02:00", "11:00-02:00"),
        ("22:00-08:00", "22:00-08:00"),
        ("07:00-12:00, 18:00-23:59", "07:00-12:00, 18:00-00:00"),
        ("9 a.m. till 12 noon", "09:00-12:00"),
        ("9-5pm", "09:00-17:00"),
        ("12-midnight", "12:00-00:00"),
        *((text, "00:00-00:00") for text in ("00:00-23:59", "0:00-24:00", "12am-11:59pm", "24 hours", "All day")),
    ],
)
def test_hours_that_are_clear(text, kept):
    assert ", ".join(typed(hours={"mon": text.split(",")}).hours["mon"]) == kept


@pytest.mark.parametrize(
    "text",
    [
        "12:00-2:30, 5:30-10:30",
        "12:00-02:30, 05:30-10:30",
        "12:00-14:30, 5:30-10:30",
        "9:00-5:00",
        "09:00-05:00",
        "11:00-10:00",
        "10:00-10:00",
        "17:00-11:00",
        "5pm-12pm",
        "12am-3pm",
        "9-10pm",
        "11-midnight",
    ],
)
def test_hours_that_could_mean_two_things_get_a_question(text):
    with pytest.raises(Refusal, match=r"Opening hours, Monday: what times .* am or pm"):
        typed(hours={"mon": text.split(",")})


@given(st.lists(st.tuples(st.times(), st.times()), min_size=1, max_size=3))
def test_any_stored_hours_load_as_they_are_and_survive_a_change_of_another_setting(times):
    shifts = tuple(f"{start:%H:%M}-{end:%H:%M}".replace("-23:59", "-00:00") for start, end in times)
    stored = Rules.model_validate({"hours": {"fri": shifts}})
    assert stored.hours == changed_rules(stored, {"name": "Other"}).hours == {"fri": shifts}


def test_stored_hours_until_a_minute_to_midnight_never_close():
    rules = Rules.model_validate({"hours": {day: ["00:00-23:59"] for day in DAYS}})
    assert [rules.why_closed(at(f"2027-01-08T{time}")) for time in ("23:45", "23:59:30", "00:00")] == [None] * 3


@pytest.mark.parametrize(
    ("hours", "days", "opens"),
    [
        (EVENINGS, 3, "Thursday at 17:00"),
        (EVENINGS, 7, "Monday 11 January at 17:00"),
        (EVENINGS, 10, "Thursday 14 January at 17:00"),
        (EVENINGS, 35, "Monday 8 February at 17:00"),
        ({"sun": ["12:00-16:00"]}, 35, "Sunday 14 February at 12:00"),
        ({}, 35, "Monday 8 February at 00:00"),
    ],
)
def test_a_long_closure_says_the_date(hours, days, opens):
    rules = typed(hours=hours, closed_dates=[f"2027-01-04 to {date(2027, 1, 3) + timedelta(days)}"])
    assert say(rules.why_closed(at("2027-01-04T12:00"))) == f"We're closed at the moment. We open again on {opens}."


def test_the_hours_are_told_with_whole_days_and_holidays(sample):
    sample.set_rules(hours={"fri": ["00:00-23:59"]}, closed_dates=["2027-02-01 to 2027-03-07", "2027-12-25"])
    reply = sample.say("what are your opening hours?").reply
    assert "Fri: all day" in reply and "Closed on 1 February to 7 March and 25 December." in reply


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("E1 E2 E3", "E1|E2|E3"),
        ("E1 6AN", "E1 6AN"),
        ("e1 6an sw1v 2ab N1", "e1 6an|sw1v 2ab|N1"),
        ("E1/E2 and E14 5", "E1|E2|E14 5"),
        ("E1-E3, N1", "E1|E2|E3|N1"),
        ("02108-02110 60601-1234", "02108|02109|02110|60601-1234"),
        ("K1A 0B1 M5V", "K1A 0B1|M5V"),
        ("1012 AB 1013", "1012 AB|1013"),
        ("114 55 114 56", "114 55|114 56"),
        ("D02 X285 D04", "D02 X285|D04"),
        *((text, text) for text in ("Dublin 2", "110 001", "SE-114 55", "00-950", "-")),
    ],
)
def test_postcodes_in_one_entry_are_told_apart(text, codes):
    rules = Rules(postcodes=[text])
    assert "|".join(rules.postcodes) == codes and Rules.model_validate(rules.model_dump()) == rules


@pytest.mark.parametrize(
    ("code", "inside", "outside"),
    [
        ("SW1", "1 Mill Lane, SW1V 2AB", "1 Mill Lane, SW11 2AB"),
        ("SW1", "1 Mill Lane sw1v", "1 Mill Lane SW19"),
        ("SW1V", "1 Mill Lane sw1v2ab", "1 Mill Lane SW1A 1AA"),
        ("E1", "1 Mill Lane E1 6AN", "1 Mill Lane E14 5AB"),
        ("E1", "Block LS1, London E1 6AN", "Block E1, Leeds LS1 4AB"),
        ("E1", "Mill Lane, London E1", "Block E1, Leeds"),
        ("E1", "1 Mill Lane, 2nd floor E1 6AN", "E1 Mill Court, Leeds LS1"),
        ("E1", "1 Mill Lane E1 6AN, block B2 1st floor", "Studio E1 2nd floor, Leeds"),
        ("E", "1 Mill Lane E14 5AB", "1 E Street EC1A 1BB"),
        ("E1 6", "1 Mill Lane E1 6AN", "1 Mill Lane E16 1AA"),
        ("e1 6an", "1 Mill Lane E16AN", "1 Mill Lane E1 6AB"),
        ("60601", "1 Oak St, Chicago IL 60601-1234", "60601 Oak St, Chicago IL 60614"),
        ("60601", "1 Oak St 60601, gate code 12345", "c/o Sam, 60601 Oak St, Chicago 60614"),
        ("60601-1234", "1 Oak St 60601-1234", "1 Oak St 60601-9999"),
        ("10115", "Invalidenstraße 5, 10115 Berlin", "Invalidenstraße 5, 10117 Berlin"),
        ("2000", "5 George St, Sydney NSW 2000", "PO Box 2000, Perth"),
        ("1012", "Damstraat 5, 1012AB Amsterdam", "Damstraat 1012, 1013 AB Amsterdam"),
        ("1012 AB", "Damstraat 5, 1012 ab Amsterdam", "Damstraat 5, 1012 AC Amsterdam"),
        ("114 55", "Storgatan 12, 114 55 Stockholm", "Storgatan 12, 114 56 Stockholm"),
        ("M5V", "1 King St, Toronto M5V3L9", "1 King St, Toronto M5H 3L9"),
        ("M5V 3L9", "1 King St, Toronto m5v 3l9", "1 King St, Toronto M5V 3L8"),
        ("D02", "1 Dame St, D02 AF30", "1 Dame St, D04 X285"),
        ("Dublin 2", "1 Dame St, Dublin 2", "1 Dame St, Dublin 24"),
        ("Old Town", "1 Mill Lane, old town, Leeds", "1 Old Lane, New Town"),
    ],
)
def test_what_a_postcode_covers(code, inside, outside):
    rules = Rules(postcodes=[code])
    assert (rules.delivers_to(inside), rules.delivers_to(outside)) == (True, False)


@pytest.mark.parametrize(
    ("text", "currency", "minor"),
    [("£2,50", "GBP", 250), ("1,250.00", "USD", 125000), ("1.250,5 €", "EUR", 125050), ("1.250", "KWD", 1250)],
)
def test_a_fee_as_typed(text, currency, minor):
    assert typed(delivery_fee=amount(text), currency=currency).delivery_fee == minor


@pytest.mark.parametrize("text", ["1,250", "1.500", "15.000", "5%", "50p", "Rs.250", "2-3", "-1"])
def test_a_fee_that_is_not_one_amount_is_refused(text):
    with pytest.raises(Refusal, match="Delivery fee: "):
        typed(delivery_fee=amount(text), currency="EUR")


def test_a_tax_with_a_decimal_comma():
    assert str(typed(tax_percent=percent("8,875 %")).tax_percent) == "8.875"


@pytest.mark.parametrize(
    ("part", "error"),
    [
        ({"restaurant": {"hours": {"Tues": ["late"]}}}, 'Opening hours, Tuesday: "late" is not a shift'),
        ({"restaurant": {"hours": {"sun": "5pm-9pm"}}}, "Opening hours, Sunday: it must be a list"),
        ({"restaurant": {"hours": {"mon-fri": ["5pm-9pm"]}}}, "is not one day of the week"),
        ({"restaurant": {"hours": {"mon": [], "Monday": []}}}, "Opening hours: a day is given twice"),
        ({"restaurant": {"closed_dates": ["2027-02-30"]}}, 'Closed dates: "2027-02-30" is not in the calendar'),
        ({"restaurant": {"closed_dates": ["2027-01-01 to 9999-01-01"]}}, "for a year at most"),
        ({"restaurant": {"fulfilment": []}}, "We offer: it needs at least 1"),
        ({"restaurant": {"tax_percent": "lots"}}, "Tax, in percent: it must be a number"),
        ({"items": [{"name": "A", "price": 1, "aliases": ["a", ""]}]}, "other names, entry 2: it is empty"),
        ({"items": ["A"]}, "Item 1: it must be an object"),
        ({"option_groups": [{"name": "G", "options": [{"name": "A"}, {}]}]}, "option 2, name: it is missing"),
    ],
)
def test_an_error_is_in_the_owners_words(sample, part, error):
    with pytest.raises(Refusal) as refusal:
        sample.load("menu.json", json.dumps({"items": [{"name": "A", "price": 1}], **part}).encode())
    assert error in str(refusal.value)


def test_a_model_is_told_the_path_of_its_bad_argument():
    assert "items.0.name: Field required" in fault_in(Call("place_order", {"items": [{"quantity": 1}]}))


def test_a_pause_outlasts_the_first_save(sample):
    sample.change(editing.pause, True)
    sample.set_rules(name="Chez Léa")
    assert sample.shop.rules.paused
