"""What a customer waits for in Chromium, and the server's memory with 50 chats open."""

import statistics
import time

import psutil

from benchmarks.common import print_table, scratch_sqlite
from tests.support.serving import UNLIMITED, Server, chromium, open_page, type_message

ENTER_TO_REPLY = """() => new Promise(done => {
  const count = () => document.querySelectorAll('.transcript .reply').length, before = count();
  let pressed;
  document.addEventListener('keydown', () => pressed = performance.now(), {capture: true, once: true});
  const watcher = new MutationObserver(() => {
    if (count() === before) return;
    watcher.disconnect();
    requestAnimationFrame(() => window.waited = performance.now() - pressed);
  });
  watcher.observe(document.body, {childList: true, subtree: true});
  window.waited = 0;
  done();
})"""
MESSAGES = ["how much is the lo mein?", "two chop suey and a water", "make it three", "to 321 Street", "yes"]


def start_up(browser, url):
    page = browser.new_page()
    with Server(url) as server:
        page.goto(server.url)
        page.get_by_test_id("stChatInputTextArea").wait_for()
        usable = time.perf_counter()
    page.close()
    return usable


def time_to_usable(browser, url):
    started = time.perf_counter()
    return (start_up(browser, url) - started) * 1000


def reply_time(page, message):
    page.evaluate(ENTER_TO_REPLY)
    type_message(page, message)
    waited = page.wait_for_function("window.waited").json_value()
    time.sleep(0.5)
    return waited


def main():
    with chromium() as browser:
        starts = []
        for _ in range(5):
            with scratch_sqlite() as url:
                starts.append((time_to_usable(browser, url), time_to_usable(browser, url)))
        with scratch_sqlite() as url, Server(url, UNLIMITED) as server:
            page = open_page(browser, server.url)
            time.sleep(4)
            replies = [reply_time(page, message) for message in MESSAGES * 4]
            for _ in range(49):
                other = open_page(browser, server.url, width=390)
                type_message(other, "two chop suey to 321 Street")
                other.get_by_text("Shall I place it?").first.wait_for()
            server.client().get("/healthz")  # so that HTTP and MCP are loaded too
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    rows = [
        ("Command to usable page, first start, median ms", statistics.median(first for first, _ in starts)),
        ("Command to usable page, later start, median ms", statistics.median(later for _, later in starts)),
        ("Enter to reply on screen, median ms", float(statistics.median(replies))),
        ("Enter to reply on screen, slowest of 20, ms", float(max(replies))),
        ("Server's memory with 50 open chats, MB", memory),
    ]
    print_table(("Measure", "Figure"), rows)


if __name__ == "__main__":
    main()
