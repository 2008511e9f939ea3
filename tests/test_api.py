"""HTTP and MCP, against the running server and with real clients."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from starlette.testclient import TestClient

from orderbot.api.http import make_api
from orderbot.store import access
from orderbot.store.schema import open_database
from orderbot.tools import TOOLS
from orderbot.tools.registry import tool
from tests.conftest import needs
from tests.support.scripted import calls
from tests.support.serving import UNLIMITED, Server
from tests.support.shops import Counter, stored_orders

ORDER = {"conversation": "c", "items": [{"name": "chop suey", "quantity": 2}], "address": "321 Street"}
MCP_HEADERS = {"Accept": "application/json, text/event-stream"}


@pytest.fixture
def client_for(sample):
    api = make_api(sample.dispatcher)

    def make(*, keyed=True, staff=False):
        key = sample.change(lambda session: access.make_key(session, "test", sample.now, staff=staff))
        return TestClient(api, headers={"Authorization": f"Bearer {key}"} if keyed else {})

    return make


def post(client, name, body=None, status=200):
    response = client.post(f"/api/{name}", json=body or {})
    assert response.status_code == status, response.text
    return response.json()


def mcp(client, method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return client.post("/mcp", json=request, headers=MCP_HEADERS).json()["result"]


def place(client):
    confirmation = {"conversation": "c", "read_back": post(client, "place_order", ORDER)["read_back"]}
    return confirmation, post(client, "confirm_order", confirmation)["order"]


def test_the_menu_and_the_descriptions_are_open(client_for):
    client = client_for(keyed=False)
    assert "$15.00" in post(client, "get_item_info", {"item_name": "chop suey"})["reply"]
    described = client.get(client.get("/.well-known/ai-plugin.json").json()["api"]["url"]).json()
    assert described == yaml.safe_load(client.get("/openapi.yaml").text)
    assert all(path == f"/api/{item['post']['operationId']}" for path, item in described["paths"].items())
    assert client.get("/healthz").json() == {"status": "ok"} and client.get("/docs").status_code == 200
    read_only = {each["name"]: each["annotations"]["readOnlyHint"] for each in mcp(client, "tools/list")["tools"]}
    assert read_only["search_menu"] and not read_only["confirm_order"]


def test_a_deal_with_a_half_over_http_and_mcp(sample, client_for):
    sample.load("trattoria.json")
    pizza = {"name": "Pizza", "options": ["salami", {"name": "Capers", "side": "left"}]}
    order = {"items": [{"name": "F1", "parts": [pizza, {"name": "iced tea"}]}], "fulfilment": "pickup"}
    client = client_for()
    cart = post(client, "place_order", {**order, "conversation": "a"})["cart"]
    called = mcp(client, "tools/call", name="place_order", arguments={**order, "conversation": "b"})
    assert cart == called["structuredContent"]["cart"] and cart["total"] == "20.25"
    assert [part["item"] for part in cart["lines"][0]["parts"]] == ["Pizza", "Focaccia", "Iced Tea"]
    assert {"name": "Capers", "amount": "regular", "side": "left"} in cart["lines"][0]["parts"][0]["options"]


def test_a_missing_or_revoked_key_gets_nothing(sample, client_for):
    revoked, missing = client_for(staff=True), client_for(keyed=False)
    sample.change(access.revoke_key, 1)
    keyed = [name for name, each in TOOLS.items() if each.audience in ("customer", "staff")]
    for client in (revoked, missing):
        for name in keyed:
            assert list(post(client, name, ORDER, 401)) == ["error"]
            assert "valid key" in mcp(client, "tools/call", name=name, arguments=ORDER)["structuredContent"]["error"]
        post(client, "chat", {"conversation": "c", "message": "hi"}, 401)


def test_a_key_reaches_only_its_own(sample, client_for):
    mine, theirs = client_for(), client_for()
    confirmation, _ = place(mine)
    post(mine, "place_order", ORDER)
    assert post(theirs, "get_cart", {"conversation": "c"})["cart"]["lines"] == []
    for name in ("get_order", "cancel_order"):
        post(theirs, name, {"conversation": "c", "number": 1}, 404)
    assert "321" not in str(post(theirs, "confirm_order", confirmation, 409))
    post(theirs, "list_orders", status=403)
    post(theirs, "complete_order", {"number": 1}, 403)
    assert [order.status for order in sample.orders] == ["new"]


def test_a_retried_confirmation_gives_one_order(sample, client_for):
    client = client_for()
    confirmation, order = place(client)
    post(client, "place_order", ORDER)  # even with the same cart waiting again
    assert post(client, "confirm_order", confirmation)["order"] == order and len(sample.orders) == 1


def test_a_confirmation_is_of_exactly_its_read_back(sample, client_for):
    client = client_for()
    old = post(client, "place_order", ORDER)["read_back"]
    post(client, "add_items", {"conversation": "c", "items": [{"name": "water"}]})
    problem = post(client, "confirm_order", {"conversation": "c", "read_back": old}, 409)
    assert "$31.00" in problem["error"] and not sample.orders
    assert (
        post(client, "confirm_order", {"conversation": "c", "read_back": problem["read_back"]})["order"]["total"]
        == "31.00"
    )


def test_staff_list_and_complete_orders(client_for):
    staff = client_for(staff=True)
    place(client_for())
    assert [order["address"] for order in post(staff, "list_orders")["orders"]] == ["321 Street"]
    assert post(staff, "complete_order", {"number": 1})["order"]["status"] == "completed"
    post(staff, "complete_order", {"number": 1}, 409)
    assert post(staff, "list_orders")["orders"] == []


def test_a_chat_message_sent_twice_counts_once(client_for):
    client = client_for()
    for number, message in enumerate(("a water for pickup", "yes")):
        first, again = (
            post(client, "chat", {"conversation": "c", "message": message, "message_id": str(number)}) for _ in range(2)
        )
        assert first == again
    assert first["order"]["total"] == "1.00"


def test_bad_requests_get_clear_errors(client_for):
    client = client_for()
    assert "items.0.name" in post(client, "add_items", {"conversation": "c", "items": [{}]}, 422)["error"]
    assert client.post("/api/chat", content=b"{").status_code == 400
    assert client.post("/api/chat", content=b"[" * 5000).status_code == 400
    assert client.post("/api/chat", content=b" " * 70_000).status_code == 413
    assert (
        client.post(
            "/mcp", content=b" " * 70_000, headers={**MCP_HEADERS, "Content-Type": "application/json"}
        ).status_code
        == 413
    )
    assert "error" in post(client, "forget_me", status=404)


def test_one_declaration_reaches_both_model_paths_http_and_mcp(model, request):
    request.addfinalizer(lambda: TOOLS.pop("count_dishes"))

    @tool("anyone", read_only=True)
    def count_dishes(visit, section: str) -> str:
        """Count a section's dishes."""
        return f"{len(visit.menu.categories[section])} dishes"

    for mode in ("direct", "langchain"):
        counter = Counter(open_database("sqlite://"), model.settings(), mode)
        model.replies.append(calls(("count_dishes", {"section": "Soups"})))
        assert counter.say("how many soups?").reply == "4 dishes"
        assert model.requests[-1]["tools"][-1]["function"]["description"] == "Count a section's dishes."
    client = TestClient(make_api(counter.dispatcher))
    assert post(client, "count_dishes", {"section": "Soups"}) == {"reply": "4 dishes"}
    assert mcp(client, "tools/call", name="count_dishes", arguments={"section": "Soups"})["structuredContent"] == {
        "reply": "4 dishes"
    }


@pytest.mark.parametrize("client", ["curl", "An MCP client", "Semantic Kernel"])
def test_the_examples_in_the_docs_place_an_order(server, client):
    page = (Path(__file__).parents[1] / "docs/assistants.md").read_text(encoding="utf-8")
    example = re.search(rf"^## {client}\n.*?^```(?:sh|python)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)[1]
    if client == "Semantic Kernel":
        command = [
            needs(os.environ.get("TEST_KERNEL_PYTHON"), "set TEST_KERNEL_PYTHON to a Python with semantic-kernel")
        ]
    else:
        command = ["bash", "-e"] if client == "curl" else [sys.executable]
    given = {**os.environ, "URL": server.url, "KEY": server.make_key()}
    done = subprocess.run([*command, "-c", example], env=given, capture_output=True, text=True)
    assert "Order 1 is placed" in done.stdout, done.stderr
    assert [order.total for order in stored_orders(open_database(server.database_url))] == [3000]
    assert given["KEY"] not in server.log and "321 Street" not in server.log
    assert all(json.loads(line)["event"] for line in server.log.splitlines()[2:])


def test_schemathesis_finds_no_crash_and_no_reply_outside_the_schema(sqlite_url, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    with Server(sqlite_url, UNLIMITED) as server:
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/openapi.json",
            "--checks",
            checks,
        ]
        options = [
            "--max-examples",
            "25",
            "--seed",
            "1",
            "--phases",
            "coverage,fuzzing",
            "-H",
            f"Authorization: Bearer {server.make_key(staff=True)}",
        ]
        done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
