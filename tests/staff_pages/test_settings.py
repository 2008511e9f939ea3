"""The Settings and Sales pages, in Chromium."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from orderbot.store.schema import open_database
from tests.support.pages import press, sees
from tests.support.serving import set_up_owner
from tests.support.shops import Counter


def field(page, label):
    return page.get_by_label(label, exact=True).first  # a field that is drawn afresh is there twice for a moment


def save(page, typed, shown):
    """Type into some fields, save, and wait for the page to show others."""
    for label, text in typed.items():
        field(page, label).fill(text)
    press(page, "Save settings")
    for label, text in shown.items():
        expect(field(page, label)).to_have_value(text)


def test_two_tabs_both_keep_their_changes_and_show_what_is_stored(browser, server):
    first = set_up_owner(browser, server)
    second = first.context.new_page()
    second.goto(f"{server.url}/settings")
    expect(field(second, "Closed dates")).to_be_visible()

    save(first, {"Phone": "111", "Delivery fee": "2,5", "Monday": "5-11pm"}, {"Monday": "17:00-23:00"})
    second.get_by_role("button", name="delivery", exact=True).click()
    second.get_by_text("included in prices").click()
    typed = {"Phone": "222", "Tuesday": "00:00-23:59", "Postcodes that we deliver to": "E1 E2"}
    save(second, typed, {"Delivery fee": "2.50", "Monday": "17:00-23:00", "Postcodes that we deliver to": "E1, E2"})
    sees(second, "Saved.")
    save(first, {"Tax, in percent": "20%"}, {"Phone": "222", "Tax, in percent": "20"})

    rules = Counter(open_database(server.database_url)).shop.rules
    assert (rules.phone, rules.delivery_fee, rules.tax_percent) == ("222", 250, 20)
    assert (rules.hours["mon"], rules.hours["tue"]) == (("17:00-23:00",), ("00:00-00:00",))
    assert rules.fulfilment == ("pickup", "delivery") and rules.tax_included


def test_a_refusal_keeps_what_was_typed(browser, server):
    owner = set_up_owner(browser, server)
    save(owner, {"Restaurant name": "Chez Léa", "Monday": "12:00-2:30, 5:30-10:30"}, {})
    sees(owner, "Opening hours, Monday: what times of day")
    expect(owner.get_by_text("Saved.")).to_be_hidden()
    shown = {"Monday": "12:00-14:30, 17:30-22:30", "Restaurant name": "Chez Léa"}
    save(owner, {"Monday": "12-2:30pm, 5:30-10:30pm"}, shown)
    sees(owner, "noon-2:30pm, 5:30pm-10:30pm")


def test_the_browsers_time_zone_is_offered_only_at_first(browser, server):
    signed_in = set_up_owner(browser, server).context.storage_state()
    zones = ("Europe/Paris", "Asia/Tokyo")
    pages = [browser.new_context(storage_state=signed_in, timezone_id=zone).new_page() for zone in zones]
    for page in pages:
        page.goto(f"{server.url}/settings")
        expect(field(page, "Closed dates")).to_be_visible()
    for page in pages:
        save(page, {}, {})
        sees(page, "Saved.")
    assert Counter(open_database(server.database_url)).shop.rules.time_zone == "Europe/Paris"


def test_yesterdays_sales(browser, server):
    counter = Counter(open_database(server.database_url))
    counter.set_rules(time_zone=f"Etc/GMT{datetime.now(UTC).hour - 12:+}")  # where it is midday, far from a new day
    for days_ago, dish in ((2, "crispy duck"), (1, "chop suey"), (0, "water")):
        counter.now = datetime.now(UTC) - timedelta(days_ago)
        counter.say(f"a {dish} for pickup", "yes")
    owner = set_up_owner(browser, server)
    owner.get_by_role("link", name="Sales").click()
    takings = owner.get_by_test_id("stMetricValue").first
    expect(takings).to_have_text("$40.00")
    owner.get_by_text("Yesterday").click()
    expect(takings).to_have_text("$15.00")


def test_taking_back_the_only_hours_is_always_open_again(owner, shop):
    for typed, hours in (("5pm-11pm", {"mon": ("17:00-23:00",)}), ("", {})):
        owner.reload()
        owner.get_by_label("Monday").fill(typed)
        press(owner, "Save settings")
        sees(owner, "Saved.")
        assert shop.shop.rules.hours == hours
