"""Restaurants to try things on."""

import random
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from sqlalchemy import make_url
from sqlmodel import select

from orderbot.dispatcher import Caller, Dispatcher
from orderbot.menu_files import importing, read_file
from orderbot.ordering.dishes import Dish, Group, Option
from orderbot.ordering.menu import Menu
from orderbot.owner import editing
from orderbot.settings import Settings
from orderbot.store import shop
from orderbot.store.database import Database
from orderbot.store.schema import open_database
from orderbot.store.tables import Order
from orderbot.tools.calls import Call

DATA = Path(__file__).parents[1] / "data"
FRIDAY_EVENING = datetime(2027, 1, 8, 19, 0, tzinfo=UTC)


class Counter:
    """A dispatcher with a clock that tests can move."""

    def __init__(self, database, settings=None, mode="offline"):
        self.database, self.now, self.mode = database, FRIDAY_EVENING, mode
        self.dispatcher = Dispatcher(database, settings or Settings(_env_file=None), lambda: self.now)
        self.caller = Caller("customer", in_browser=True)

    def say(self, *messages, caller=None):
        """The answer to the last of the messages."""
        return [self.dispatcher.chat(caller or self.caller, message, self.mode) for message in messages][-1]

    def call(self, function, **arguments):
        return self.dispatcher.act(self.caller, Call(function, arguments))

    def add(self, name, *options, **more):
        return self.call("add_items", items=[{"name": name, "options": list(options), **more}])

    def change(self, action, *arguments):
        with self.database.write() as session:
            return action(session, *arguments)

    def set_rules(self, **changes):
        self.change(editing.save_settings, {"contact": [], "fulfilment": ["pickup", "delivery"], **changes})

    def load(self, name, data=None):
        planned = importing.preview(
            self.shop, read_file(name, data or (DATA / name).read_bytes(), self.shop.own_rules.currency)
        )
        self.change(importing.apply, planned)
        return planned

    @property
    def shop(self):
        with self.database.read() as session:
            return shop.load(session)

    @property
    def orders(self):
        return stored_orders(self.database)


def stored_orders(database):
    with database.read() as session:
        return session.exec(select(Order).order_by(Order.number)).all()


@cache
def counter_for(menu):
    """One restaurant for all the tests that only talk to it."""
    made = Counter(open_database("sqlite://"))
    made.load(f"{menu}.json")
    return made


def cart_of(answer):
    """Like "2 Lo Mein +Hot -Onion; 1 Tea". A half is "+Ham/left", a count "+Ranch*3", and a deal's parts are in [ ]."""
    lines = map(_written, (answer.order or answer.cart).lines)
    return "; ".join(sorted(lines, key=lambda line: line.partition(" ")[2]))


def _written(line):
    signs = {"regular": "+", "extra": "++", "light": "~", "none": "-"}
    options = (
        signs[o.amount] + o.name + f"/{o.side}" * bool(o.side) + f"*{o.count}" * (o.count > 1) for o in line.options
    )
    parts = ", ".join(map(_written, getattr(line, "parts", ())))
    words = [str(line.quantity), line.item, *sorted(options), line.note and f"({line.note})", parts and f"[{parts}]"]
    return " ".join(filter(None, words))


@contextmanager
def scratch_postgres(server_url):
    """The address of a new, empty database on that server."""
    name, admin = (
        f"orderbot_{uuid.uuid4().hex}",
        Database(server_url).engine.execution_options(isolation_level="AUTOCOMMIT"),
    )
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        with admin.connect() as connection:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
        admin.dispose()


def large_menu(size, seed=0):
    """Names that share words as real ones do, so that every word is in many dishes."""
    styles = (
        "Smoked Crispy Braised Golden Sichuan Garlic Honey Ginger Charred Steamed Sticky Royal Village Island "
        "Fiery Herbed Glazed Roast Wok Claypot Tangy Buttery Zesty Rustic Velvet "
    )
    bases = (
        "Chicken Beef Lamb Pork Duck Prawn Salmon Squid Tofu Paneer Aubergine Mushroom Cod Crab Turkey Lentil "
        "Pumpkin Halloumi Venison Mussel "
    )
    forms = (
        "Curry Noodles Salad Wrap Soup Skewers Dumplings Pie Stew Bowl Taco Burger Risotto Bake Roll Hotpot "
        "Flatbread Fritters Pilaf Platter "
    )
    names = [(f"{s} {b} {f}", f) for s in styles.split() for b in bases.split() for f in forms.split()]
    extras = Group(name="Extras", options=[Option(name=name, price=50) for name in ("Onion", "Chili", "Cheese", "Egg")])
    rng = random.Random(seed)
    dishes = [
        Dish(
            name=name,
            category=form,
            price=rng.randrange(500, 2500),
            option_groups=["Extras"],
            allergens=["soy"],
            description=f"Our {name}.",
        )
        for name, form in rng.sample(names, size)
    ]
    return Menu(dishes, [extras])
