"""What a person does on a page, and sees there."""

from playwright.sync_api import expect

from orderbot.store.schema import open_database
from tests.support.serving import type_message
from tests.support.shops import stored_orders

expect.set_options(timeout=20_000)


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


def field(page, label):
    """Streamlit leaves the fields of the last run, marked stale, beside the new ones while it draws."""
    return page.locator("[data-stale=false]").get_by_role("textbox", name=label, exact=True)
