"""The customer's page, in Chromium."""

import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.pages import press, say, sees, totals
from tests.support.scripted import calls
from tests.support.serving import Server, open_page, type_message


def test_a_customer_orders_twice_with_no_key(browser, server):
    page = open_page(browser, server.url, width=390)
    say(page, "How much does the chop suey cost?", "$15.00")
    say(page, "I want to order two chop suey to 321 Street", "$30.00")
    server.kill()
    server.start()
    page.reload()
    say(page, "yes", "Order 1 is placed. Delivery to 321 Street, in about 30 minutes")
    say(page, "How old did my grandfather get?", "menu")
    say(page, "a pepperoni pizza", "isn't on our menu")

    page.get_by_role("tab", name="Menu").click()
    press(page, "Add")
    page.get_by_text("Plum Sauce").last.click()
    press(page, "Add to order")
    press(page, "+")
    page.get_by_role("button", name="Place order · $5.70").dblclick()
    sees(page, "Order 2 is waiting")
    assert totals(server) == [3000, 570]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_two_browsers_share_neither_conversation_nor_memory(browser, server):
    first, second = open_page(browser, server.url), open_page(browser, server.url)
    say(first, "a water to 4 Mill Lane", "Shall I place it?")
    say(first, "yes", "Order 1")
    press(first, "Remember me")
    sees(first, "I'll remember")
    say(second, "my usual", "don't have an earlier order")
    assert "Mill Lane" not in second.content()
    say(first, "my usual", "4 Mill Lane")


def test_text_stays_text(browser, server):
    page = open_page(browser, server.url)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    attack = "<img src=/beacon> ![x](/beacon) :red[hi] $a$"
    say(page, f"lo mein with {attack}", "Lo Mein")
    assert not page.locator(".transcript img").count() and not [
        url for url in asked if "beacon" in url or server.url not in url
    ]


@pytest.mark.parametrize("mode", ["direct", "langchain"])
def test_a_message_and_a_reload_during_a_slow_turn_lose_nothing(browser, sqlite_url, model, mode):
    model.delay = 2
    model.replies += [calls(("add_items", {"items": [{"name": dish}]})) for dish in ("lo mein", "water")]
    with Server(sqlite_url, model.environment) as server:
        page = open_page(browser, server.url)
        page.get_by_test_id("stExpandSidebarButton").click()
        page.get_by_text(mode, exact=True).click()
        page.wait_for_timeout(500)
        type_message(page, "a lo mein")
        sees(page, "One moment")
        type_message(page, "and a water")
        sees(page, "and a water")
        page.reload()
        sees(page, "Total: $12.00")
        assert server.log.count(f'"engine": "{mode}"') == 2


def test_compare_page(browser, server):
    page = open_page(browser, f"{server.url}/compare")
    page.get_by_text("The sample cases").click()
    expect(page.get_by_text("One message a line")).to_be_hidden()
    press(page, "Compare")
    sees(page, "100.0%")
    assert totals(server) == []


def test_streamlit_run_has_the_same_safe_defaults(browser, sqlite_url):
    command = (str(Path(sys.executable).with_name("streamlit")), "run", "app.py", "--server.port")
    with Server(sqlite_url, command=command, cwd=Path(__file__).parents[1]) as server:
        say(open_page(browser, server.url), "How much does the chop suey cost?", "$15.00")
        assert "127.0.0.1" in server.log and not re.search("Network URL|External URL|usage statistics", server.log)
