"""The kitchen misses no order, and one gesture moves one. In Chromium."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from orderbot.store import access, orders
from tests.support.gestures import double_tap
from tests.support.kitchens import call_for_help, flood, place
from tests.support.pages import press, sees
from tests.support.serving import Server, set_up_owner

COUNT_CHIMES = """
window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at) };
"""


def open_kitchen(page, server):
    page.add_init_script(COUNT_CHIMES)
    page.goto(f"{server.url}/kitchen")
    page.locator(".pulse").wait_for(state="attached")


def chimes(page):
    """So far, once another poll has come."""
    pulse = page.locator(".pulse")
    expect(pulse).not_to_have_attribute("data-beat", pulse.get_attribute("data-beat"))
    return page.evaluate("tones") / 3


@contextmanager
def database_down(shop):
    def rename(session, old, new):
        session.connection().exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    shop.change(rename, "restaurant", "gone")
    yield
    shop.change(rename, "gone", "restaurant")


class Line:
    """The page's socket, which can go dead without closing. Like TCP, it delivers in order or not at all."""

    def __init__(self, page):
        self.is_dead = False
        page.route_web_socket(re.compile("/_stcore/stream"), self._connect)

    def _connect(self, socket):
        self.is_dead, self.socket, self._held = False, socket, []
        socket.connect_to_server().on_message(self._carry)

    def _carry(self, message):
        self._held.append(message)
        if not self.is_dead:
            self.revive()

    def revive(self):
        self.is_dead = False
        while self._held:
            self.socket.send(self._held.pop(0))


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_a_double_tap_moves_one_order_and_can_be_undone(owner, server, shop, device):
    def statuses():
        chimes(owner)
        return [order.status for order in shop.orders]

    for number in range(1, 5):
        shop.change(place, f"visitor {number}")
    for status in ("accepted", "ready"):
        for number in (3, 4):
            shop.change(orders.move, number, status)
    open_kitchen(owner, server)
    double_tap(owner, "Completed", lambda: expect(owner.locator(".st-key-card-3")).to_be_hidden(), device)
    double_tap(owner, "Accept", lambda: sees(owner, "Cooking (1)"), device)
    assert statuses() == ["accepted", "new", "completed", "ready"]
    double_tap(owner, "Undo: order 1 accepted", lambda: sees(owner, "Undo: order 3 completed"), device)
    assert statuses() == ["new", "new", "completed", "ready"]
    press(owner, "Undo: order 3 completed")
    sees(owner, "Ready (2)")

    due = shop.orders[0].due_at
    double_tap(owner, "+10 min", lambda: sees(owner, "Undo: order 1 +10 min"), device)
    expect(owner.locator(".st-key-card-1")).to_contain_text(f"due {due + timedelta(minutes=20):%H:%M}")
    assert chimes(owner) == 1
    assert (shop.orders[0].due_at - due).total_seconds() == 20 * 60
    shop.change(orders.move, 1, "cancelled")
    press(owner, "Undo: order 1 +10 min")
    sees(owner, "Someone else has just changed order 1")


def test_a_dead_socket_is_announced_and_mended(owner, server, shop):
    owner.clock.install()
    line = Line(owner)
    open_kitchen(owner, server)
    notice = owner.get_by_text("No connection")
    expect(notice).to_be_hidden()
    for recover in (line.revive, lambda: owner.clock.run_for(15_000)):
        line.is_dead = True
        number = shop.change(place)
        owner.wait_for_timeout(2500)  # a poll finds the order, and its redraw is sent into the dead line
        owner.clock.run_for(14_000)
        expect(notice).to_be_visible(timeout=1000)
        recover()
        sees(owner, f"Order {number}")
        expect(notice).to_be_hidden()


def test_the_kitchen_outlives_the_database_and_the_server(browser, sqlite_url, shop):
    with Server(sqlite_url) as server:
        owner = set_up_owner(browser, server)
        owner.clock.install()
        shop.change(place)
        open_kitchen(owner, server)
        assert chimes(owner) == 1

        with database_down(shop):
            assert owner.request.get(f"{server.url}/staff/ticket/1").status == 503
            owner.clock.fast_forward(14_000)
            sees(owner, "No connection")
            sees(owner, "Order 1")
        expect(owner.get_by_text("No connection")).to_be_hidden()

        server.kill()
        server.start()
        shop.change(place)
        sees(owner, "Order 2")
        assert chimes(owner) == 2
        owner.context.close()


def test_polling_resumes_after_a_reconnect_while_the_database_is_down(browser, sqlite_url, shop):
    with Server(sqlite_url) as server:
        owner = set_up_owner(browser, server)
        line = Line(owner)
        open_kitchen(owner, server)
        with database_down(shop):
            line.socket.close()
            sees(owner, "could not be loaded")
        shop.change(place)
        sees(owner, "Order 1")
        assert chimes(owner) == 1
        owner.context.close()


def test_a_screen_reloaded_while_the_database_is_down_warns_and_comes_back(browser, sqlite_url, shop):
    with Server(sqlite_url) as server:
        owner = set_up_owner(browser, server)
        owner.clock.install()
        open_kitchen(owner, server)
        with database_down(shop):
            owner.reload()
            sees(owner, "could not be loaded")
            owner.clock.fast_forward(14_000)
            sees(owner, "No connection")
        shop.change(place)
        sees(owner, "New (1)")
        owner.context.close()


def test_a_flood_hides_nothing_and_is_cleared_at_once(owner, server, shop):
    shop.change(flood, 40)
    open_kitchen(owner, server)
    sees(owner, "Calls for a person (20)")
    shop.say("a chop suey for pickup", "yes")
    sees(owner, "New (41)")
    assert chimes(owner) == 2
    expect(owner.get_by_text("Order 41")).to_be_hidden()
    owner.locator(".st-key-page-New").get_by_text("3").click()
    sees(owner, "Order 41")
    owner.locator(".st-key-page-New").get_by_text("1").click()

    shop.say("I am allergic to peanuts")
    expect(owner.locator("[class*=st-key-card]").first).to_contain_text("I am allergic to peanuts")
    expect(owner.locator("[class*=st-key-card]:has(.ticket)").first).to_contain_text(
        re.compile("ALERT.*Order 41.*peanuts")
    )
    assert chimes(owner) == 3

    press(owner, "Clear…")
    sees(owner, "Clear 2 orders and 1 call")
    shop.change(call_for_help, "someone else")
    sees(owner, "Calls for a person (22)")
    press(owner, "Clear 40 orders and 20 calls")
    sees(owner, "New (1)")
    sees(owner, "Calls for a person (2)")
    press(owner, "Undo: 40 orders and 20 calls cleared")
    sees(owner, "New (41)")
    sees(owner, "Calls for a person (22)")


def test_a_question_stays_with_its_order_and_a_signed_out_screen_shows_none(owner, server, shop):
    for name in ("Ann", "Bob"):
        shop.change(place, name)
    open_kitchen(owner, server)
    press(owner, "Reject")
    sees(owner, "Yes, reject order 1")
    shop.change(orders.move, 1, "cancelled")
    sees(owner, "New (1)")
    expect(owner.get_by_text("Yes, reject").filter(visible=True)).to_have_count(0)
    shop.change(access.reset_password)
    sees(owner, "Staff only")
    expect(owner.locator(".ticket")).to_have_count(0)


def test_the_page_says_when_it_may_not_ring(owner, server):
    owner.add_init_script(
        "Object.defineProperty(AudioContext.prototype, 'state', {get: () => window.tapped ? 'running' : 'suspended'});"
        "addEventListener('click', () => window.tapped = true)"
    )
    open_kitchen(owner, server)
    sees(owner, "The sound is off")
    press(owner, "Test the sound")
    expect(owner.get_by_text("The sound is off")).to_be_hidden()
    assert chimes(owner) == 1
