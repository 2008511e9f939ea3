"""Halves, repeats and deals by buttons alone, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from orderbot.store.schema import open_database
from tests.support.pages import press, say, sees, totals
from tests.support.serving import open_page
from tests.support.shops import Counter


@pytest.fixture
def phone(browser, server):
    Counter(open_database(server.database_url)).load("trattoria.json")
    return open_page(browser, server.url, width=360, height=740)


def add(page, section, dish):
    page.get_by_role("tab", name="Menu").click()
    page.get_by_text(section, exact=True).click()
    page.locator(f".st-key-add-{dish.replace(' ', '-')} button").click()


def tap(page, *labels):
    for label in labels:
        page.get_by_role("dialog").get_by_text(label, exact=True).last.click()


def finish(page, price):
    expect(page.get_by_role("dialog").locator(".total")).to_contain_text(price)
    press(page, "Add to order")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_each_kind_of_choice(phone, server):
    add(phone, "Pizzas", "Pizza")
    tap(phone, "Salami")
    press(phone, "Add to order")
    sees(phone, "would you like Personal or Family?")
    tap(phone, "Family +$5.00")
    sees(phone, "Each +$2.25.")
    phone.locator("[class*=st-key-side][class*=Salami]").get_by_text("Right half").click()
    finish(phone, "$14.13")

    add(phone, "Sides", "Drumsticks")
    tap(phone, "Fiery", "Aioli +$0.80")
    phone.get_by_label("How many Aioli").fill("3")
    phone.get_by_label("How many Aioli").press("Enter")
    finish(phone, "$7.60")

    add(phone, "Deals", "Family Feast")
    tap(phone, "Capers", "Rocket Salad", "Iced Tea")
    finish(phone, "$18.00")
    expect(phone.locator(".st-key-cart")).to_contain_text("1 × Iced Tea (Litre)")
    press(phone, "Pickup")
    press(phone, "Place order · $39.73")
    sees(phone, "Order 1 is waiting")
    assert totals(server) == [3973] and phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_deal_is_filled_by_quick_replies_and_swapped_to_by_a_button(phone):
    say(phone, "supper for two", "For the Main")
    press(phone, "Crab Ravioli")
    expect(phone.locator(".transcript .said").last).to_have_text("Crab Ravioli")
    press(phone, "Bean Stew")
    sees(phone, "Total: $19.50")
    say(phone, "and two risotto", "As Supper for Two")
    press(phone, re.compile("Swap to Supper for Two and save .5.00"))
    sees(phone, "Total: $36.50")
