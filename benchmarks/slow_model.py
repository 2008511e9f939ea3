"""Many chats wait on a slow model. Everything else must still answer, and no turn may outlive its deadline."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.common import milliseconds, print_table, scratch_sqlite
from tests.support.scripted import ScriptedModel, says
from tests.support.serving import UNLIMITED, Server, chromium, set_up_owner

DEADLINE = 20


class Slow(ScriptedModel):
    def reply_to(self, request):
        return says("What would you like?")


def run(browser, chats, delay):
    with Slow(delay) as model, scratch_sqlite() as url, Server(url, UNLIMITED | model.environment) as server:
        key, kitchen = server.make_key(), set_up_owner(browser, server)
        client, clients = server.client(key), [server.client(key) for _ in range(chats)]
        kitchen.goto(f"{server.url}/kitchen")

        def post(client, name, **body):
            return client.post(f"/api/{name}", json=body).raise_for_status().json()

        def chat(number):
            return milliseconds(lambda: post(clients[number], "chat", conversation=str(number), message="surprise me"))

        def accept():
            kitchen.get_by_role("button", name="Accept").click()
            kitchen.get_by_text("Cooking (1)").wait_for()

        for who in ("first", "second"):
            read_back = post(client, "place_order", conversation=who, items=[{"name": "water"}], fulfilment="pickup")
            confirmation = {"conversation": who, "read_back": read_back["read_back"]}
            if who == "first":
                post(client, "confirm_order", **confirmation)
                kitchen.get_by_text("New (1)").wait_for()
        with ThreadPoolExecutor(chats) as pool:
            turns = pool.map(chat, range(chats))
            health = [milliseconds(lambda: client.get("/healthz").raise_for_status())]
            while len(model.requests) < chats:  # also while they are all arriving
                health.append(milliseconds(lambda: client.get("/healthz").raise_for_status()))
                time.sleep(0.05)
            waits = [milliseconds(accept), milliseconds(lambda: post(client, "confirm_order", **confirmation))]
            slowest = max(turns)
    assert slowest < DEADLINE * 1000 and max(*health, *waits) < 1000, (slowest, max(health), waits)
    return [chats, delay, max(health), *waits, slowest]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=100)
    chats = parser.parse_args().chats
    with chromium() as browser:
        rows = [run(browser, chats, delay) for delay in (10, DEADLINE + 5)]
    waits = ("`/healthz`, slowest", "Accept in the kitchen", "A confirmation", "Slowest turn")
    print_table(["Chats", "Model's delay, s", *(f"{wait}, ms" for wait in waits)], rows)


if __name__ == "__main__":
    main()
