"""The staff's pages, in Chromium."""

import re

from playwright.sync_api import expect

from tests.support.pages import press, say, sees
from tests.support.serving import PASSWORD, open_page, set_up_owner
from tests.support.shops import DATA

STAFF_PAGES = ("kitchen", "menu", "settings", "sales", "conversations", "keys", "compare")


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
    owner.set_viewport_size({"width": 1280, "height": 2000})  # a list closes if the page scrolls
    sees(owner, "Spring Roll sold 2 portions.")
    expect(owner.locator(".vega-embed")).to_have_count(2)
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
    press(owner, "Yes, remove every dish")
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


def test_odd_requests_are_refused_and_crash_nothing(server):
    multipart = b'--b\r\nContent-Disposition: form-data; name="password"\r\n\r\n\\ud800\r\n--b--\r\n'
    with server.client() as client:
        assert client.post(server.setup_link, data={"password": PASSWORD, "again": PASSWORD}).status_code == 303
        for origin in ("http://[", "http://[x]", "null", "http://\u2100".encode(), f"ftp://127.0.0.1:{server.port}"):
            assert client.get("/", headers={"Origin": origin}).status_code == 403
        for host in ("[", "a:99999999", "", b"\xff"):
            assert client.get("/signin", headers={"Host": host}).status_code == 200
        for number in ("9" * 5000, "2147483648", "-1", "²", "0"):
            assert client.get(f"/staff/ticket/{number}").status_code == 404
        for kind, body in (
            ("application/x-www-form-urlencoded", b"password=%ff\xff%00&&="),
            ("multipart/form-data; boundary=b", b"nonsense"),
            ("multipart/form-data; boundary=b; charset=unicode_escape", multipart),
        ):
            assert client.post("/signin", content=body, headers={"Content-Type": kind}).status_code == 403
