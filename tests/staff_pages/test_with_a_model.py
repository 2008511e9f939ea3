"""Other names, the summary of the day and Compare, in Chromium. The model's replies are scripted."""

import json
import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.pages import press, sees
from tests.support.scripted import says
from tests.support.serving import Server, open_page
from tests.support.shops import DATA, cart_of


@pytest.fixture
def server(sqlite_url, model):
    with Server(sqlite_url, model.environment) as running:
        yield running
        assert "Traceback" not in running.log and "page_failed" not in running.log


def test_names_are_offered_after_an_import_and_saved_only_when_chosen(owner, model, shop):
    model.replies += [401, says("Tea: cha, :red[x], coke\nCola: *fizzy* pop, soda\nWater: agua")]
    owner.get_by_role("link", name="Menu").click()
    owner.locator("input[type=file]").set_input_files(DATA / "takeaway.json")
    press(owner, "Import this menu")
    press(owner, "Suggest other names for these dishes")
    sees(owner, "The model failed")
    press(owner, "Go on with the rest")
    sees(owner, "Left out by the checks: 2")
    press(owner, "Save the chosen names")
    sees(owner, "No name is chosen")
    expect(owner.locator("[data-stale=true]")).to_have_count(0)
    press(owner, "cha")
    assert shop.shop.menu.dishes["Tea"].aliases == ()
    press(owner, "Save the chosen names")
    sees(owner, "Names saved: 1.")
    assert cart_of(shop.say("two cha", "an agua")) == "2 Tea"


def test_the_summary_of_the_day(owner, model, shop):
    shop.now = datetime.now(UTC)
    shop.say("two waters for pickup", "yes")
    owner.get_by_role("link", name="Sales").click()
    sees(owner, "Water sold 2 portions.")
    assert model.requests == []
    model.replies.append(says("[F1] A <b>slow</b> day.\n[F3] It sold 20."))
    press(owner, "Ask the model what matters")
    expect(owner.locator(".point i")).to_have_text(["A <b>slow</b> day."])


def test_a_visitor_cannot_compare_with_the_model(browser, server, model):
    page = open_page(browser, f"{server.url}/compare")
    sees(page, "Sign in as staff")
    press(page, "Compare")
    sees(page, "321 Street")
    expect(page.locator(".cards").first.locator(".name")).to_have_text(["offline"])
    assert model.requests == []


def test_compare_on_a_phone_shows_what_failed_and_no_score_for_a_failed_model(owner, server, model):
    model.reply_to = lambda _: 401
    owner.set_viewport_size({"width": 390, "height": 800})
    owner.goto(f"{server.url}/compare")
    owner.get_by_text("A file of cases").click()
    case = json.dumps({"turns": ["two waters"], "lines": [{"item": "Water"}]})
    owner.locator("input[type=file]").set_input_files(
        {"name": "a.jsonl", "mimeType": "text/plain", "buffer": case.encode()}
    )
    press(owner, "Compare")
    expect(owner.locator(".cards").first.locator(".card").first).to_contain_text(re.compile("no score.*0 of 1"))
    expect(owner.locator(".failure").last).to_have_text("linesExpected: 1 × WaterActual: 2 × Water")
    assert owner.locator(".card").evaluate_all("cards => cards.every(c => c.getBoundingClientRect().right <= 390)")
