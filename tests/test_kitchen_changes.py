"""What the kitchen sees first, changes and takes back; and two editors of one menu."""

from datetime import date

import pytest

from orderbot.ordering.dishes import OptionId
from orderbot.ordering.refusal import Conflict
from orderbot.owner import editing
from orderbot.store import backlog, orders, sales
from orderbot.store.changes import Change
from orderbot.web.ticket import ticket
from tests.support.kitchens import call_for_help, flood, place


def move(counter, status, seen=None):
    change = Change()
    counter.change(change.move, counter.change(backlog.load) if seen is None else seen, status)
    return change


def undo(counter, change):
    reversal = Change()
    counter.change(reversal.undo, change)
    return reversal.conflicts


def everything(counter):
    rows = [order.model_dump(exclude={"version", "read_back"}) for order in counter.orders]
    return rows, list(counter.change(sales.best_sellers, date.min, 5)), counter.change(backlog.load).calls


def forget(session, number):
    orders.erase_customer(session, orders.lock(session, number))


@pytest.mark.parametrize("status", ["accepted", "completed", "rejected"])
def test_an_undo_restores_the_order_the_sales_and_a_forgotten_customers_details(stored, status):
    stored.change(lambda session: place(session, "sam", "network:a", ["peanuts"], address="12 Oak Street", name="Sam"))
    stored.change(call_for_help, "sam", "network:a", True)
    stored.change(forget, 1)
    before = everything(stored)
    change = move(stored, status)
    assert bool(stored.orders[0].address) == (status == "accepted")
    assert undo(stored, change) == []
    assert everything(stored) == before
    move(stored, "completed")
    assert (stored.orders[0].address, stored.orders[0].allergies) == ("", [])


@pytest.mark.parametrize(
    ("status", "meanwhile"),
    [("accepted", lambda session, number: orders.move(session, number, "ready")), ("rejected", forget)],
)
def test_an_undo_leaves_an_order_that_has_changed_since(stored, status, meanwhile):
    for name in ("Ann", "Bob"):
        stored.change(lambda session, name=name: place(session, name=name))
    change = move(stored, status)
    stored.change(meanwhile, 1)
    changed = stored.orders[0]
    (conflict,) = undo(stored, change)
    assert "changed order 1" in conflict
    assert (stored.orders[0], stored.orders[1].status) == (changed, "new")


def test_an_order_that_comes_back_has_the_allergy_that_was_told_meanwhile(sample):
    sample.say("a chop suey for pickup", "yes")
    change = move(sample, "completed")
    sample.say("I am allergic to peanuts")
    assert undo(sample, change) == []
    assert sample.orders[0].allergies == ["peanuts"]


def test_a_flood_is_cleared_by_conversation_or_origin_as_it_was_counted(stored):
    stored.change(flood, 6)
    for conversation in ("terminal-1", "terminal-2"):
        stored.change(place, conversation)
    waiting = stored.change(backlog.load)
    assert [len(waiting.of_conversation("prank-0")), len(waiting.of_origin(""))] == [3, 0]
    stored.change(orders.move, 2, "accepted")
    stored.change(call_for_help, "prank-2", "network:prank", True)
    stored.change(place, "late", "network:prank")
    assert len(move(stored, "rejected", waiting.of_origin("network:prank")).conflicts) == 2
    left = stored.change(backlog.load)
    assert ([order.number for order in left.orders], [call.id for call in left.calls]) == ([2, 7, 8, 9], ["prank-2"])


def test_allergies_come_first(stored):
    stored.change(flood, 2)
    for conversation in ("told-before", "told-after"):
        stored.change(place, conversation, "", ["eggs"])
    stored.change(call_for_help, "told-after", "", True)
    waiting = stored.change(backlog.load)
    assert [order.number for order in waiting.column("new")] == [4, 3, 1, 2]
    assert [call.id for call in waiting.calls] == ["told-after", "prank-0"]


@pytest.mark.parametrize("status", ["accepted", "rejected", "cancelled"])
def test_a_ticket_is_dated_and_asks_for_money_only_if_it_is_owed(sample, status):
    order = sample.change(orders.move, sample.change(place), status)
    zone = sample.shop.rules.zone
    text = ticket(order, zone)
    assert f"{order.placed_at.astimezone(zone):%d %b %Y}" in text
    assert ("To pay" in text, status.upper() in text) == (status == "accepted", status != "accepted")


def test_two_editors_of_a_dish_keep_each_others_changes(takeaway):
    opened = takeaway.shop.menu.dishes["Tea"]
    takeaway.change(editing.save_dish, "Tea", {"allergens": ["milk"]}, opened)
    takeaway.change(editing.save_dish, "Tea", {"price": "9"}, opened)
    with pytest.raises(Conflict, match="the allergens of Tea"):
        takeaway.change(editing.save_dish, "Tea", {"allergens": ["soy"]}, opened)
    tea = takeaway.shop.menu.dishes["Tea"]
    assert (tea.allergens, tea.price) == (("milk",), 900)


def test_two_editors_of_a_group_keep_each_others_changes(sample):
    def save(*options, **fields):
        rows = [{"name": option} if isinstance(option, str) else option for option in options]
        sample.change(editing.save_group, "Top", {**fields, "options": rows}, opened)

    sample.change(editing.save_group, None, {"name": "Top", "options": [{"name": name} for name in "ABCD"]})
    opened = sample.shop.menu.groups["Top"]
    sample.change(editing.stock_option, OptionId("Top", "A"), False)
    save({"name": "A", "allergens": ["milk"]}, "C", "D", "E", max=2)
    save({"name": "A", "price": "1"}, "B", "C", "F")
    group = sample.shop.menu.groups["Top"]
    first = group.options[0]
    assert ([option.name for option in group.options], group.max) == (["A", "C", "F", "E"], 2)
    assert (first.allergens, first.price, first.available) == (("milk",), 100, False)
    for clash in ({"name": "A", "allergens": []}, {"name": "B", "price": "2"}, {"name": "E", "price": "2"}):
        with pytest.raises(Conflict, match="Someone else"):
            save(clash)
