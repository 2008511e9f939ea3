"""Which orders the sales figures count, and on which day."""

import csv
from datetime import date, datetime

import pytest

from orderbot.ordering.rules import Rules
from orderbot.owner import editing
from orderbot.owner.orders_csv import export_orders
from orderbot.store import orders, sales

FRIDAY, SATURDAY = date(2027, 1, 8), date(2027, 1, 9)


def figures(counter, since=date.min, until=date.max):
    with counter.database.read() as session:
        best = sales.best_sellers(session, since, 5, until)
        return sales.takings(session, since, "USD", until), [tuple(row) for row in best]


@pytest.mark.parametrize(
    ("hours", "time", "day"),
    [
        ({}, "00:30", FRIDAY),
        ({}, "03:59", FRIDAY),
        ({}, "04:00", SATURDAY),
        ({"fri": ["00:00-23:59"], "sat": ["00:00-23:59"]}, "01:00", FRIDAY),
        ({"fri": ["17:00-01:00"]}, "00:30", FRIDAY),
        ({"fri": ["17:00-01:00"]}, "01:30", FRIDAY),  # cashing up
        ({"fri": ["22:00-06:00"]}, "05:30", FRIDAY),
        ({"fri": ["18:00-00:00"], "sat": ["00:00-05:00", "18:00-00:00"]}, "04:30", FRIDAY),
        ({"sat": ["03:00-11:00"]}, "03:15", SATURDAY),  # a bakery
    ],
)
def test_a_night_is_one_day(hours, time, day):
    rules = Rules(hours=hours, time_zone="America/New_York")
    assert sales.day_of(datetime.fromisoformat(f"{SATURDAY}T{time}-05:00"), rules) == day


def test_a_period_has_an_end(stored):
    for moment in ("08T23:00", "09T01:00", "09T12:00"):
        stored.now = datetime.fromisoformat(f"2027-01-{moment}Z")
        stored.say("a water for pickup", "yes")
    assert figures(stored, FRIDAY, FRIDAY) == ([(FRIDAY, 2, 200)], [("Water", 2)])


def test_trials_of_the_sample_leave_the_figures_and_stay_in_the_export(stored):
    stored.say("two chop suey for pickup", "yes")
    stored.change(editing.save_dish, "Water", {"price": "2"})
    assert figures(stored) == ([(FRIDAY, 1, 3000)], [("Chop Suey", 2)])
    stored.load("takeaway.json")
    assert figures(stored) == ([], [])

    total = stored.say("a chop suey for pickup", "yes").order.total
    stored.change(orders.move, 1, "rejected")
    stored.load("takeaway.json")
    assert figures(stored) == ([(FRIDAY, 1, round(float(total) * 100))], [("Chop Suey", 1)])
    with stored.database.read() as session:
        rows = csv.DictReader("".join(export_orders(session)).splitlines())
    assert [(row["number"], row["trial"]) for row in rows] == [("1", "yes"), ("2", "")]


def test_starting_with_an_empty_menu_ends_the_trials_too(sample):
    sample.say("a water for pickup", "yes")
    sample.change(editing.start_empty)
    assert figures(sample) == ([], []) and len(sample.orders) == 1
