import statistics
import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import insert

from orderbot.ordering.bill import make_bill
from orderbot.ordering.cart import Line
from orderbot.store import shop
from orderbot.store.schema import open_database
from orderbot.store.tables import Conversation, Order, Sale, Turn
from tests.support.shops import large_menu


def milliseconds(action):
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def median_ms(action, times=5):
    return statistics.median(milliseconds(action) for _ in range(times))


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(
            "| "
            + " | ".join(f"{cell:,.{2 if cell < 10 else 0}f}" if isinstance(cell, float) else str(cell) for cell in row)
            + " |"
        )
    print(flush=True)


@contextmanager
def scratch_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/shop.db"


def stock(url, now, dishes=0, past_orders=0):
    """The sample restaurant, with a generated menu and three months of finished orders and their conversations."""
    database = open_database(url)
    with database.write() as session:
        if dishes:
            shop.save_menu(session, large_menu(dishes, seed=dishes))
    with database.write() as session:
        today = shop.load(session)
        names = list(today.menu.dishes)[:40]
        bills = [
            make_bill([Line(dish=name, quantity=2), Line(dish=names[0], quantity=1)], today.menu, today.rules, "pickup")
            for name in names
        ]
        rows = {Conversation: [], Turn: [], Order: [], Sale: []}
        for number in range(past_orders):
            at, bill, who = (
                now - timedelta(days=89) * (1 - number / past_orders),
                bills[number % len(bills)],
                f"past:{number}",
            )
            rows[Conversation].append({"id": who, "state": "{}", "updated_at": at})
            rows[Turn].append(
                {"conversation_id": who, "at": at, "message": "yes", "reply": "Placed.", "trace": '{"engine":"reader"}'}
            )
            times = {"placed_at": at, "due_at": at, "day": at.date()}
            sums = {"currency": "USD", "total": bill.total, "bill": bill.model_dump_json()}
            rows[Order].append(
                {
                    "read_back": who,
                    "conversation_id": who,
                    "status": "completed",
                    "fulfilment": "pickup",
                    **times,
                    **sums,
                }
            )
        days = {order["day"] for order in rows[Order]}
        rows[Sale] = [{"day": day, "dish": name, "quantity": 5} for day in days for name in names]
        for table, own in rows.items():
            if own:
                session.connection().execute(insert(table), own)
    return database
