"""Orderbot's own work in a turn, with a SQLite file, as the menu and the order book grow."""

import random
import statistics
from datetime import UTC, datetime

from benchmarks.common import median_ms, milliseconds, print_table, scratch_sqlite, stock
from orderbot.dispatcher import Caller, Dispatcher
from orderbot.settings import Settings
from orderbot.store import backlog, orders, shop


def conversation(names, rng):
    first, second, third = (name.lower() for name in rng.sample(names, 3))
    return [
        f"how much is the {first}?",
        f"can I get two {first} with no onion and a {second} please",
        f"what {third.split()[1]} do you have?",
        f"add one {third[:-2]}{third[-1]} and drop the {second}",
        "deliver it to 12 Mill Lane",
        "yes",
    ]


def kitchen_queries(database):
    with database.read() as session:
        return backlog.load(session), orders.newest(session, 30)


def measure(dishes, past_orders):
    with scratch_sqlite() as url:
        database, settings = (
            stock(url, datetime.now(UTC), dishes, past_orders),
            Settings(_env_file=None, mode="offline"),
        )
        dispatcher, rng, times = Dispatcher(database, settings), random.Random(1), []
        with database.read() as session:
            names = list(shop.load(session).menu.dishes)
        for customer in range(100):
            caller = Caller.browser(str(customer), f"network {customer}", settings)
            times += [
                milliseconds(lambda m=message, c=caller: dispatcher.chat(c, m)) for message in conversation(names, rng)
            ]
        return (
            f"{dishes:,}",
            f"{past_orders:,}",
            statistics.median(times),
            statistics.quantiles(times, n=20)[-1],
            median_ms(lambda: kitchen_queries(database), 50),
        )


if __name__ == "__main__":
    header = ("Dishes", "Past orders", "Turn, median ms", "Turn, 95th percentile ms", "Kitchen's queries, ms")
    print_table(header, [measure(*size) for size in ((200, 0), (2000, 0), (10_000, 0), (200, 100_000))])
