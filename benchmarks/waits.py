"""Everything else that people wait for, at a usual size and at ten times that."""

import subprocess
import tempfile
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from benchmarks.common import median_ms, milliseconds, print_table, scratch_sqlite, stock
from tests.support.serving import ORDERBOT, UNLIMITED, Server, chromium, environment, set_up_owner
from tests.support.shops import large_menu

SIZES = ((200, 10_000), (2000, 100_000))


def in_the_browser(browser, server, file):
    page = set_up_owner(browser, server)

    def visit(link, text):
        page.get_by_role("link", name=link).click()
        page.get_by_text(text).first.wait_for()

    def tap(target, then):
        target.first.click()
        then.first.wait_for()

    def preview():
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_text("What changes").wait_for()

    yield "Open the kitchen screen", milliseconds(lambda: visit("Kitchen", "Lately finished"))
    yield "Open the sales page", milliseconds(lambda: visit("Sales", "Asked for in vain"))
    yield "Open a conversation", milliseconds(lambda: visit("Conversations", "model calls"))
    yield "Open the menu editor", milliseconds(lambda: visit("Menu", "Sold out"))
    yield (
        "Mark a dish sold out",
        milliseconds(lambda: tap(page.get_by_text("Sold out"), page.locator("[class*=st-key-out-][class*=-False]"))),
    )
    tap(page.get_by_role("tab", name="Import and export"), page.get_by_text("Download the menu"))
    yield "Preview an import", milliseconds(preview)
    yield (
        "Apply it",
        milliseconds(lambda: tap(page.get_by_role("button", name="Import this menu"), page.get_by_text("Imported."))),
    )
    yield "Download all orders", milliseconds(lambda: page.request.get(f"{server.url}/staff/orders.csv").body())


def over_the_network(server, dish):
    client, order = (
        server.client(server.make_key()),
        {"conversation": "c", "items": [{"name": dish}], "fulfilment": "pickup"},
    )
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "place_order", "arguments": order}}
    accept = {"Accept": "application/json, text/event-stream"}
    client.get("/healthz")
    yield (
        "First lookup after a menu change",
        milliseconds(lambda: client.post("/api/search_menu", json={"query": "duck"})),
    )
    yield (
        "HTTP search_menu",
        median_ms(lambda: client.post("/api/search_menu", json={"query": "curry"}).raise_for_status(), 50),
    )
    yield "HTTP place_order", median_ms(lambda: client.post("/api/place_order", json=order).raise_for_status(), 50)
    yield "MCP place_order", median_ms(lambda: client.post("/mcp", json=request, headers=accept).raise_for_status(), 50)


def on_the_command_line(url, file):
    for command in (
        ("menu", "import", file, "--yes"),
        ("menu", "export"),
        ("orders", "export"),
        ("backup", file.with_suffix(".db")),
    ):
        run = partial(subprocess.run, [ORDERBOT, *command], env=environment(url), check=True, capture_output=True)
        yield f"`orderbot {' '.join(part for part in command[:2] if isinstance(part, str))}`", milliseconds(run)


def measure(browser, dishes, past_orders):
    menu = large_menu(dishes, seed=7)
    with scratch_sqlite() as url, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "menu.csv")
        file.write_text(
            "name,category,price\n"
            + "".join(f"{d.name},{d.category},{d.price / 100:.2f}\n" for d in menu.dishes.values())
        )
        stock(url, datetime.now(UTC), dishes, past_orders)
        with Server(url, UNLIMITED) as server:
            return dict(
                [
                    *in_the_browser(browser, server, file),
                    *over_the_network(server, list(menu.dishes)[-1]),
                    *on_the_command_line(url, file),
                ]
            )


if __name__ == "__main__":
    with chromium() as launched:
        usual, large = (measure(launched, *size) for size in SIZES)
    print_table(
        ("Wait, ms", *(f"{dishes:,} dishes, {count:,} orders" for dishes, count in SIZES)),
        [(wait, usual[wait], large[wait]) for wait in usual],
    )
