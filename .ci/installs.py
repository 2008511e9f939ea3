"""Install from a wheel and from a git URL outside the checkout, and take an order on each one's page."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from orderbot.store.schema import open_database

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(CHECKOUT))

from tests.support.serving import Server, chromium, open_page, type_message  # noqa: E402
from tests.support.shops import stored_orders  # noqa: E402

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    scratch = Path(folder)
    venv.create(scratch / "env", with_pip=True)

    def pip(*arguments):
        subprocess.run([scratch / "env/bin/pip", "-q", *arguments], check=True, cwd=scratch)

    pip("wheel", "--no-deps", CHECKOUT)
    for number, source in enumerate((next(scratch.glob("orderbot-*.whl")), f"git+{CHECKOUT.as_uri()}")):
        pip("install", "-c", CHECKOUT / "constraints.txt", source)
        url = f"sqlite:///{scratch}/{number}.db"
        with Server(url, command=(scratch / "env/bin/orderbot", "serve", "--port")) as server:
            page = open_page(browser, server.url)
            for message, reply in (("two chop suey to 321 Street", "Shall I place it?"), ("yes", "Order 1 is placed")):
                type_message(page, message)
                page.get_by_text(reply).first.wait_for()
        assert [order.total for order in stored_orders(open_database(url))] == [3000]
        pip("uninstall", "-y", "orderbot")
        print(f"Installed from {'a git URL' if number else 'a wheel'}, and took an order.")
