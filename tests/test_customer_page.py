"""The customer's page, in Chromium."""

import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from orderbot.store.schema import open_database
from tests.support.pages import press, say, sees, totals
from tests.support.scripted import calls
from tests.support.serving import Server, open_page, type_message
from tests.support.shops import stored_orders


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
    say(first, "a water to 4 Tanner Row", "Shall I place it?")
    say(first, "yes", "Order 1")
    press(first, "Remember me")
    sees(first, "I'll remember")
    say(second, "my usual", "don't have an earlier order")
    assert "Tanner Row" not in second.content()
    say(first, "my usual", "4 Tanner Row")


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


def orders_of(server):
    return stored_orders(open_database(server.database_url))


def test_a_yes_in_one_tab_is_not_a_yes_to_what_another_added(browser, server):
    first = open_page(browser, server.url)
    say(first, "two chop suey for pickup", "Total: $30.00")
    second = first.context.new_page()
    second.goto(server.url)
    say(second, "and a crispy duck", "Total: $54.00")
    say(first, "yes", "Something has changed")
    assert totals(server) == []
    say(first, "yes please", "The total is $54.00")


def test_what_is_in_the_form_is_what_is_ordered(browser, server):
    page = open_page(browser, server.url, width=390)
    say(page, "a water to 12 Oak Street, Apt 4, note for the driver: no bell", "no bell")
    page.get_by_text("Change details").click()
    page.get_by_label("Delivery address").fill("14 Oak Street")
    page.get_by_label("A note for the order").fill("")
    press(page, "Save details")
    expect(page.locator(".transcript > :last-child")).to_contain_text("Delivery to 14 Oak Street, in")
    press(page, re.compile("Place order"))
    sees(page, "Order 1 is waiting")

    say(page, "a lo mein", "Shall I place it?")
    page.get_by_text("Change details").click()
    page.get_by_label("Delivery address").fill("9 Ash Lane")
    press(page, re.compile("Place order"))
    sees(page, "Order 2 is waiting")
    assert [(order.address, order.note) for order in orders_of(server)] == [("14 Oak Street", ""), ("9 Ash Lane", "")]


def test_a_yes_in_the_chat_does_not_pass_by_what_is_typed_in_the_form(browser, server):
    page = open_page(browser, server.url)
    say(page, "kung pao chicken to 1 Old Road", "Shall I place it?")
    page.get_by_text("Change details").click()
    page.get_by_label("Delivery address").fill("9 New Road")
    page.get_by_label("A note for the order").fill("severe peanut allergy")
    page.get_by_test_id("stChatInputTextArea").click()
    expect(page.locator(".transcript > :last-child")).to_contain_text(re.compile("9 New Road.*contains peanuts", re.S))
    say(page, "yes", "Order 1 is placed. Delivery to 9 New Road")
    assert orders_of(server)[0].allergies == ["peanut"]


def test_an_order_by_the_chats_buttons_on_a_phone(browser, server):
    page = open_page(browser, server.url, width=390)
    talk, reply = page.locator(".st-key-talk"), page.locator(".transcript > :last-child")

    def tap(label, wanted):
        page.wait_for_timeout(900)  # or it may count as the second tap of a double tap
        expect(talk.get_by_role("button", name=label, exact=True)).to_be_in_viewport()
        press(talk, label)
        expect(reply).to_contain_text(wanted)

    say(page, "a duck pizza", "We do have Crispy Duck")
    tap("Crispy Duck", "pickup or delivery?")
    tap("Delivery", "address?")
    say(page, "1 Old Road", "Shall I place it?")
    second = page.context.new_page()
    second.goto(server.url)
    say(second, "and a water", "Total: $25.00")
    tap("Yes", "Something has changed")

    page.get_by_text("Change details").click()
    page.get_by_label("Delivery address").fill("9 New Road")
    press(talk, "Yes")
    expect(reply).to_contain_text(re.compile("9 New Road.*Shall I place it", re.S))
    assert totals(server) == []
    tap("Yes", "Order 1 is placed. Delivery to 9 New Road")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_allergies_by_buttons_alone_and_replies_on_the_menu_tab(browser, server):
    page = open_page(browser, server.url, width=390)
    toasts = page.get_by_test_id("stToast")
    page.get_by_role("tab", name="Menu").click()
    press(page, "Add")
    page.get_by_label("A request for the kitchen").fill("soy allergy")
    press(page, "Add to order")
    expect(toasts.filter(has_text="this contains soy").first).to_be_visible()
    page.get_by_text("Any other allergies?").click()
    press(page, "mustard")
    sees(page, "Your allergies: soy, mustard")
    page.get_by_label("Another allergy").fill("Kiwi allergy, thanks")
    page.get_by_label("Another allergy").blur()
    sees(page, "Your allergies: soy, mustard, kiwi")
    press(page, "Talk to a person")
    expect(toasts.filter(has_text="asked the staff")).to_be_visible()
    press(page, "Pickup")
    press(page, re.compile("Place order"))
    expect(toasts.filter(has_text="Order 1 is placed")).to_be_visible()
    assert orders_of(server)[0].allergies == ["soy", "mustard", "kiwi"]


def test_a_dish_dialog_opens_afresh(browser, server):
    page = open_page(browser, server.url)
    page.get_by_role("tab", name="Menu").click()
    press(page, "Add")
    page.get_by_label("A request for the kitchen").fill("burnt")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_role("button", name="Add", exact=True).nth(1).click()
    expect(page.get_by_role("dialog")).to_contain_text("Pork Dumplings")
    expect(page.get_by_label("A request for the kitchen")).to_have_value("")


def test_on_a_phone_the_warning_is_in_view_with_the_question(browser, server):
    page = open_page(browser, server.url, width=360, height=700)
    dishes = "kung pao chicken, lo mein, char siu, pepper steak, mapo tofu, crispy duck, a water, a lychee juice"
    say(page, f"peanut allergy. a pizza, {dishes}, mango pudding, lemon chicken, for pickup", "Shall I place it?")
    page.wait_for_function(
        """() => ["isn't on our menu", "⚠", "Shall I place it?"].every(words => {
            const text = document.querySelector(".transcript > :last-child").firstChild, range = new Range();
            range.setStart(text, text.data.indexOf(words));
            range.setEnd(text, text.data.indexOf(words) + 1);
            const at = range.getBoundingClientRect();
            return document.elementFromPoint(at.x + 1, at.y + at.height / 2) === text.parentNode;
        })"""
    )


def test_every_open_order_is_shown_also_after_forget_me(browser, server):
    page = open_page(browser, server.url)
    for number in range(1, 5):
        say(page, f"{number} waters for pickup", "Shall I place it?")
        say(page, "yes", f"Order {number} is placed")
    page.get_by_role("button", name="Remember me").dblclick(delay=150)
    sees(page, "I'll remember")
    expect(page.get_by_text("Yes, forget me")).to_be_hidden()
    say(page, "what's in the water?", "Water is")
    press(page, re.compile("Forget me"))
    press(page, "Yes, forget me")
    sees(page, "I've erased this chat")
    page.reload()
    expect(page.get_by_role("button", name="Cancel this order")).to_have_count(4)
