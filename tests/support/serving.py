"""The real product in a process of its own, and a real browser."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import httpx2

from orderbot.store import access
from orderbot.store.schema import open_database

ORDERBOT = str(Path(sys.executable).with_name("orderbot"))
UNLIMITED = {
    f"ORDERBOT_{who}_{what}": "1000000" for who in ("KEY", "VISITOR", "NETWORK") for what in ("MESSAGES", "ORDERS")
}
PASSWORD = "correct horse"


def environment(database_url, **more):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("OPENAI_", "ORDERBOT_"))}
    return {**kept, "ORDERBOT_DATABASE_URL": database_url, **more}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, database_url, env=None, command=(ORDERBOT, "serve", "--port"), cwd=None):
        self.database_url, self.port = database_url, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command, self._env = [*command, str(self.port)], environment(database_url, **(env or {}))
        self._folder = tempfile.TemporaryDirectory()
        self._cwd, self._log = cwd or self._folder.name, Path(self._folder.name, "log")

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(self._command, env=self._env, cwd=self._cwd, stdout=log, stderr=log)
        for _ in range(3000):
            if self.process.poll() is not None:
                break
            if "Orderbot is open" in self.log:
                return self
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    @property
    def log(self):
        return self._log.read_text()

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup\?token=\S+", self.log)[0]

    def make_key(self, staff=False):
        database = open_database(self.database_url)
        with database.write() as session:
            key = access.make_key(session, "test", datetime.now(UTC), staff=staff)
        database.engine.dispose()
        return key

    def client(self, key=None):
        return httpx2.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=60,
            trust_env=False,
            verify=False,
        )


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=quiet)


def open_page(browser, url, width=1280, height=900, locale="en-US"):
    """In a browser profile of its own."""
    page = browser.new_context(viewport={"width": width, "height": height}, locale=locale).new_page()
    page.set_default_timeout(20_000)
    page.goto(url)
    return page


def type_message(page, text):
    box = page.get_by_test_id("stChatInputTextArea")
    box.fill(text)
    box.press("Enter")


def set_up_owner(browser, server):
    page = open_page(browser, server.setup_link)
    for field in ("password", "again"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.get_by_role("button", name="Set password").click()
    page.get_by_label("Restaurant name").wait_for()
    return page
