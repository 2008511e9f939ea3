"""Fault runs. Each ends by checking that every confirmed order is stored exactly once, with its right total."""

import argparse
import json
import random
import sqlite3
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import psutil
from sqlalchemy import make_url

from benchmarks.common import scratch_sqlite
from orderbot.store.schema import open_database
from tests.support.serving import ORDERBOT, UNLIMITED, Server, environment
from tests.support.shops import scratch_postgres, stored_orders

PRICES = {"Chop Suey": 1500, "Spring Roll": 235, "Water": 100, "Lo Mein": 1100}


def an_order(number):
    """Its address tells it from every other."""
    rng = random.Random(number)
    items = [{"name": name, "quantity": rng.randint(1, 5)} for name in rng.sample(list(PRICES), 2)]
    return {"items": items, "address": f"{number + 1} Mill Lane"}


def stored(url):
    database = open_database(url)
    found = sorted((order.address, order.total) for order in stored_orders(database))
    database.engine.dispose()
    return found


def check(url, count):
    confirmed = map(an_order, range(count))
    wanted = [
        (order["address"], sum(PRICES[item["name"]] * item["quantity"] for item in order["items"]))
        for order in confirmed
    ]
    assert stored(url) == sorted(wanted)


def rush(url, customers=200, orders=2000, processes=1, meanwhile=None):
    """Customers order at once over HTTP. Each call goes to any process, and each confirmation is sent twice at once."""
    statuses = Counter()
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(url, UNLIMITED)) for _ in range(processes)]
        key, seconds = servers[0].make_key(), stack.enter_context(ThreadPoolExecutor(customers))
        for server in servers:
            server.client().get("/healthz")

        def post(client, name, body):
            for _ in range(100):
                response = client.post(f"/api/{name}", json=body)
                statuses[response.status_code] += 1
                if response.status_code != 503:
                    return response.raise_for_status().json()
                time.sleep(0.3)
            raise AssertionError("the database stayed away")

        def customer(who):
            clients = [server.client(key) for server in servers]
            for number in range(who, orders, customers):
                read_back = post(
                    clients[number % processes], "place_order", {"conversation": str(who), **an_order(number)}
                )["read_back"]
                confirmation = {"conversation": str(who), "read_back": read_back}
                again = seconds.submit(post, clients[-1], "confirm_order", confirmation)
                assert post(clients[0], "confirm_order", confirmation)["order"] == again.result()["order"]

        started = time.perf_counter()
        with ThreadPoolExecutor(customers) as pool:
            running = pool.map(customer, range(customers))
            while meanwhile and sum(statuses.values()) < orders:
                time.sleep(0.01)
            if meanwhile:
                subprocess.run(meanwhile, shell=True, check=True, capture_output=True)
            list(running)
        elapsed = time.perf_counter() - started
    check(url, orders)
    return f"{orders} orders in {elapsed:.0f} s; responses by status: {dict(statuses)}"


class Chat:
    def __init__(self, url):
        command = [ORDERBOT, "chat", "--jsonl"]
        self.process = subprocess.Popen(
            command,
            env=environment(url),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def send(self, message):
        print(json.dumps({"conversation": "c", "message": message}), file=self.process.stdin, flush=True)

    def say(self, message):
        self.send(message)
        return json.loads(self.process.stdout.readline())

    def read_back(self, number):
        order = an_order(number)
        dishes = " and ".join(f"{item['quantity']} {item['name']}" for item in order["items"])
        assert "Shall I place it?" in self.say(f"{dishes} to {order['address']}")["reply"]

    def kill(self):
        self.process.kill()
        self.process.communicate()


def kill(url, times=100):
    """kill -9 at a random moment around a yes, then a restart and another yes."""
    chat, rng, outcomes, window = Chat(url), random.Random(1), Counter(), 0.02
    for number in range(times):
        chat.read_back(number)
        chat.send("yes")
        time.sleep(rng.uniform(0, window))
        chat.kill()
        chat = Chat(url)
        answer = chat.say("yes")
        assert "Order" in answer["reply"]
        outcomes["before the commit" if answer["order"] else "after the commit"] += 1
        window *= 1.1 if answer["order"] else 0.9  # keeps the kills on both sides of it
    chat.kill()
    check(url, times)
    return f"killed {dict(outcomes)}"


@contextmanager
def locked(url, _chat):
    with closing(sqlite3.connect(make_url(url).database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(_url, chat):
    """No file of the process can grow, as on a full disk."""
    process = psutil.Process(chat.process.pid)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


def outage(url):
    """A yes while SQLite is locked, and while its disk is full."""
    chat = Chat(url)
    for number, fault in enumerate((locked, full)):
        chat.read_back(number)
        with fault(url, chat):
            assert "placed no order" in chat.say("yes")["reply"]
        check(url, number)
        assert chat.say("yes")["order"]
    chat.kill()
    check(url, 2)
    return "told that nothing was placed, and the next yes placed it"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=("rush", "kill", "outage"))
    parser.add_argument("--postgres", metavar="URL", help="a server on which to make a scratch database")
    parser.add_argument("--meanwhile", metavar="COMMAND", help="run this during the rush, to restart the database")
    given = parser.parse_args()
    with scratch_postgres(given.postgres) if given.postgres else scratch_sqlite() as url:
        if given.run == "rush":
            print(rush(url, processes=2 if given.postgres else 1, meanwhile=given.meanwhile))
        else:
            print({"kill": kill, "outage": outage}[given.run](url))
    print("Every confirmed order is stored exactly once, with its right total.")


if __name__ == "__main__":
    main()
