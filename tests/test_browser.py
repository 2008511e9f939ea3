"""The real pages, in Chromium."""

import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from orderbot.store.schema import open_database
from tests.support.scripted import calls
from tests.support.serving import PASSWORD, Server, open_page, set_up_owner, type_message
from tests.support.shops import DATA, stored_orders

expect.set_options(timeout=20_000)
STAFF_PAGES = ("kitchen", "menu", "settings", "sales", "conversations", "keys", "compare")


def say(page, message, wanted):
    type_message(page, message)
    expect(page.locator(".transcript .said").last).to_have_text(message)
    expect(page.locator(".transcript > :last-child")).to_contain_text(wanted)


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def totals(server):
    return [order.total for order in stored_orders(open_database(server.database_url))]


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


def test_an_evening(browser, server):
    owner = set_up_owner(browser, server)
    owner.get_by_label("Restaurant name").fill("Chez Léa")
    owner.get_by_label("Phone", exact=True).fill("020 7946 0000")
    owner.get_by_label("Tax, in percent").fill("10")
    press(owner, "Save settings")
    sees(owner, "Saved.")
    owner.get_by_role("link", name="Menu").click()
    owner.locator("input[type=file]").set_input_files(DATA / "plain.csv")
    sees(owner, "New: Crème Caramel, $5.50")
    press(owner, "Import this menu")
    sees(owner, "The menu has 4 dishes")
    owner.add_init_script(
        "const start = OscillatorNode.prototype.start;"
        "OscillatorNode.prototype.start = function (at) { window.rang = true; start.call(this, at) }"
    )
    owner.goto(f"{server.url}/kitchen")
    sees(owner, "New (0)")

    customer = open_page(browser, server.url, width=390)
    say(customer, "I'm allergic to eggs. Two spring rolls, extra crispy, and a flan", "What name")
    say(customer, "Sam", "phone")
    say(customer, "555 123 4567", "Total: $5.17")
    press(customer, re.compile("Place order"))
    sees(customer, "You pay at handover")

    expect(owner.locator(".ticket strong")).to_have_text(["ALLERGY: eggs", "Note: extra crispy"])
    owner.wait_for_function("window.rang")
    assert "ALLERGY: eggs" in owner.request.get(f"{server.url}/staff/ticket/1").text()
    press(owner, "Accept")
    sees(customer, "Order 1 is being prepared")
    expect(customer.get_by_role("button", name="Cancel this order")).to_be_hidden()
    press(owner, "+10 min")
    sees(customer, "about 40 minutes")
    press(customer, "Talk to a person")
    sees(customer, "call us on 020 7946 0000")
    sees(owner, "A customer needs a person")
    press(owner, "Ready")
    sees(customer, "Order 1 is ready")

    owner.get_by_role("link", name="Sales").click()
    sees(owner, "$5.17")
    owner.get_by_role("button", name="Make it an alias").hover()
    owner.wait_for_timeout(1000)  # a list closes if the page is still scrolling
    owner.get_by_role("combobox", name="they mean").click()
    owner.get_by_role("option", name="Crème Caramel").click()
    press(owner, "Make it an alias")
    sees(owner, "Nothing in this period")
    say(customer, "a flan", "1 × Crème Caramel")
    owner.get_by_role("link", name="Menu").click()
    owner.get_by_text("Sold out").first.click()
    owner.wait_for_timeout(1000)
    say(customer, "a spring roll", "sold out")

    expect(customer.get_by_test_id("stExpandSidebarButton")).to_have_count(0)
    for name in STAFF_PAGES:
        customer.goto(f"{server.url}/{name}")
        sees(customer, "Staff only")
    for path in ("ticket/1", "orders.csv", "menu.json"):
        assert customer.request.get(f"{server.url}/staff/{path}").url.endswith("/signin")
    assert customer.request.post(server.setup_link, form={"password": "x" * 8, "again": "x" * 8}).status == 403


def test_an_owner_types_a_menu_and_a_signed_out_tab_can_change_nothing(browser, server):
    owner = set_up_owner(browser, server)
    owner.get_by_role("link", name="Menu").click()
    press(owner, "Start with an empty menu")
    press(owner, "Add a dish")
    owner.get_by_label("Name", exact=True).fill("Tart *of* [the day]")
    owner.get_by_label("Price (USD)").fill("1,250")
    press(owner, "Save")
    sees(owner, "is not an amount")
    owner.get_by_label("Price (USD)").fill("4,50")
    press(owner, "Save")
    sees(owner, "$4.50")

    other_tab = owner.context.new_page()
    other_tab.goto(f"{server.url}/signout")
    press(other_tab, "Sign this browser out")
    expect(other_tab.get_by_role("link", name="Kitchen")).to_be_hidden()
    owner.get_by_text("Sold out").click()
    sees(owner, "Staff only")
    assert "sold out" not in server.client().post("/api/get_item_info", json={"item_name": "tart"}).text
    owner.get_by_role("link", name="Sign in").click()
    owner.locator("[name=password]").fill(PASSWORD)
    press(owner, "Sign in")
    sees(owner, "New (0)")


def test_another_site_cannot_use_a_visitors_cookies(server):
    with server.client() as client:
        assert "HttpOnly" in client.get("/").headers["set-cookie"]
        assert client.post("/signin", headers={"Origin": "http://127.0.0.1:1"}).status_code == 403
        assert (
            client.post(
                "/signin", content=b"x" * 5000, headers={"Content-Type": "application/x-www-form-urlencoded"}
            ).status_code
            == 413
        )
        upgrade = {
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "a" * 22 + "==",
        }
        assert client.get("/_stcore/stream", headers={**upgrade, "Origin": "http://127.0.0.1:1"}).status_code == 403
