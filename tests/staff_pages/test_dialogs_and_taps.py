"""What is opened, saved or tapped is what was meant. In Chromium."""

import re
from dataclasses import replace
from datetime import timedelta

from playwright.sync_api import expect

from orderbot.owner import editing
from orderbot.store import access
from tests.support.gestures import button, double_tap
from tests.support.pages import field, press, say, sees
from tests.support.serving import open_page


def test_a_dialog_opens_on_its_own_record_and_saves_only_what_was_changed(owner, shop):
    def open_dialog(key, name):
        expect(owner.get_by_role("dialog")).to_be_hidden()
        owner.keyboard.press("Shift")
        (owner.locator(f".st-key-edit-{key} button") if name else button(owner, key)).click()
        expect(field(owner, "Name")).to_have_value(name)

    shop.change(editing.start_empty)
    for name in ("Crab", "Prawn"):
        shop.change(editing.save_dish, None, {"name": name, "price": "5"})
    owner.get_by_role("link", name="Menu").click()
    for key, name in (("Crab", "Crab"), ("Crab", "Crab"), ("Add a dish", ""), ("Add a dish", ""), ("Prawn", "Prawn")):
        open_dialog(key, name)
        expect(field(owner, "Allergens")).to_have_value("")
        if name != "Prawn":
            field(owner, "Allergens").fill("none")
            field(owner, "Name").fill("Abandoned")
            press(owner, "Close")
    shop.change(editing.save_dish, "Prawn", {"description": "From another tab"})
    field(owner, "Price (USD)").fill("6")
    press(owner, "Save")
    sees(owner, "Saved Prawn")
    prawn = shop.shop.menu.dishes["Prawn"]
    assert (prawn.price, prawn.allergens, prawn.description) == (600, None, "From another tab")

    open_dialog("Crab", "Crab")
    press(owner, "Delete")
    sees(owner, "Crab will leave the menu")
    press(owner, "Yes, delete this dish")
    sees(owner, "Deleted Crab")
    assert list(shop.shop.menu.dishes) == ["Prawn"]


def test_the_group_dialog_reopens_clean_and_names_the_dishes_that_a_delete_touches(owner, shop):
    def edit_group():
        expect(owner.get_by_role("dialog")).to_be_hidden()
        press(owner, "Edit this group")
        expect(field(owner, "Name")).to_have_value("Size")

    shop.change(editing.start_empty)
    shop.change(editing.save_group, None, {"name": "Size", "options": [{"name": "Large", "price": "2"}]})
    shop.change(editing.save_dish, None, {"name": "Tea", "price": "3", "option_groups": ["Size"]})
    owner.get_by_role("link", name="Menu").click()
    owner.get_by_role("tab", name="Options").click()
    edit_group()
    sees(owner, "is a surcharge")
    field(owner, "Name").fill("Abandoned")
    press(owner, "Close")
    edit_group()
    shop.change(editing.save_group, "Size", {"options": [{"name": "Large", "allergens": ["milk"]}]})
    owner.get_by_role("spinbutton", name="Most choices").fill("1")
    press(owner, "Save")
    sees(owner, "Saved Size")
    size = shop.shop.menu.groups["Size"]
    assert (size.max, size.options[0].price, size.options[0].allergens) == (1, 200, ("milk",))
    edit_group()
    press(owner, "Delete")
    sees(owner, "Size will be taken off Tea")
    press(owner, "Yes, delete this group")
    sees(owner, "Deleted Size")


def test_a_double_tap_revokes_no_key_and_makes_only_one(owner, server, shop):
    server.make_key()
    owner.get_by_role("link", name="Keys").click()
    owner.get_by_label("Who will use it?").fill("Bridge")
    double_tap(owner, "Make a key", lambda: sees(owner, "Copy this key now"))
    double_tap(owner, "Revoke", lambda: sees(owner, "test will be locked out"))
    sees(owner, "Copy this key now")
    assert len(shop.change(access.keys)) == 2
    double_tap(owner, "Yes, revoke this key", lambda: expect(owner.locator(".st-key-revoke-1")).to_be_hidden())
    assert [key.name for key in shop.change(access.keys)] == ["Bridge"]


def test_conversations_opens_the_one_picked(owner, shop):
    ann, bob = (replace(shop.caller, conversation=name) for name in ("ann", "bob"))
    shop.say("a chop suey for pickup", "my name is Ann", "yes", caller=ann)
    shop.now += (minute := timedelta(minutes=1))
    shop.say("when are you open?", caller=bob)
    owner.get_by_role("link", name="Conversations").click()
    sees(owner, "when are you open?")
    for caller in (ann, bob, replace(ann, conversation="newcomer")):
        shop.now += minute
        shop.say("thanks", caller=caller)
    press(owner, re.compile("Ann · order 1 · a chop suey for pickup"))
    expect(owner.locator(".said").first).to_have_text("a chop suey for pickup")


def test_a_customer_may_repeat_a_step_but_a_double_tap_reaches_no_other_button(browser, server):
    customer = open_page(browser, server.url)
    say(customer, "a chop suey and a spring roll for pickup", "Total")
    cart = customer.locator(".st-key-cart")
    double_tap(customer, "−", lambda: expect(cart).not_to_contain_text("Chop Suey"))
    double_tap(customer, "+", lambda: expect(cart).to_contain_text("2 × Spring Roll"))
    expect(cart).to_contain_text("3 × Spring Roll")
    press(customer, re.compile("Place order"))
    sees(customer, "You pay at handover")
    double_tap(customer, "Remember me", lambda: expect(button(customer, "Remember me")).to_be_hidden())
    say(customer, "when are you open?", "open")
    sees(customer, "a chop suey and a spring roll for pickup")
    customer.context.close()
