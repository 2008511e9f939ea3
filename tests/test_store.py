"""Stored data, on SQLite and on PostgreSQL."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from sqlmodel import Session, SQLModel

from orderbot.dispatcher import Caller
from orderbot.ordering.refusal import Conflict, Refusal, TooMany, Unavailable
from orderbot.owner import editing
from orderbot.settings import Settings
from orderbot.store import access, inbox, orders, sales, upkeep
from orderbot.store.schema import VERSIONS, open_database
from orderbot.wording import line_text
from tests.support.shops import DATA, Counter

ORDER = "two chop suey to 321 Street"


def at_once(*jobs):
    """Each job's result, or its refusal."""
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        except Refusal as refusal:
            return refusal

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def everything(database):
    with database.read() as session:
        rows = {
            table.name: session.connection().execute(table.select()).all() for table in SQLModel.metadata.sorted_tables
        }
    return {name: sorted(map(tuple, own), key=lambda row: str(row[:2])) for name, own in rows.items()}


def test_the_migrations_match_the_tables(stored):
    with stored.database.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), SQLModel.metadata) == []


@pytest.mark.parametrize("version", VERSIONS)
def test_a_database_of_each_version_opens_whole(version, tmp_path):
    file = tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as old:
        old.executescript((DATA / f"schema-{version}.sql").read_text(encoding="utf-8"))
        counts = {
            table: old.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for table in ("dish", "placed_order", "turn", "api_key")
        }
    counter = Counter(open_database(f"sqlite:///{file}"))
    assert {table: len(everything(counter.database)[table]) for table in counts} == counts
    first = counter.orders[0]
    assert (line_text(orders.bill_of(first).lines[0]), first.total, first.allergies) == (
        "2 × Lo Mein (no Onion)",
        2200,
        ["sesame"],
    )
    assert access.sign_in(counter.database, "correct horse", "here", counter.now)
    assert "1 × Tea: $2.00" in counter.say("what's my total?").reply  # the cart that was waiting
    assert counter.say("yes").order.allergies == ["sesame"]
    assert "Small or Large?" in counter.say("what's my total?", caller=Caller("another")).reply  # and the question
    assert counter.say("large", caller=Caller("another")).cart.total == "3.50"


def test_a_newer_database_is_refused_untouched(stored, database_url):
    with stored.database.write() as session:
        session.connection().exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = everything(stored.database)
    with pytest.raises(Refusal, match="newer"):
        open_database(database_url)
    assert everything(stored.database) == before


def test_two_first_starts_at_once_make_one_restaurant(database_url):
    databases = at_once(*[lambda: open_database(database_url)] * 2)
    assert [len(Counter(database).shop.menu.dishes) for database in databases] == [42, 42]


def test_a_conversation_and_a_menu_edit_reach_another_process(stored, database_url):
    other = Counter(open_database(database_url))
    other.say(ORDER)
    stored.change(editing.save_dish, "Chop Suey", {"price": "16"})
    assert "$32.00" in other.say("yes").reply
    assert stored.say("yes").order.total == "32.00"


def test_one_confirmation_from_many_places_is_one_order(stored, database_url):
    counters = [stored, stored, *(Counter(open_database(database_url)) for _ in range(4))]
    for placed in range(1, 6):
        stored.say(ORDER)
        answers = at_once(*(lambda counter=counter: counter.say("yes") for counter in counters))
        assert sum(bool(answer.order) for answer in answers) == 1 and len(stored.orders) == placed
        assert all(f"Order {stored.orders[-1].number}" in answer.reply for answer in answers)


def test_additions_at_once_are_all_kept(stored, database_url):
    counters = [Counter(open_database(database_url)) for _ in range(4)]
    dishes = ["water", "lo mein", "char siu", "mango pudding"]
    at_once(*(lambda pair=pair: pair[0].say(f"one {pair[1]}") for pair in zip(counters, dishes, strict=True)))
    assert len(stored.say("what's my total?").cart.lines) == 4


def test_of_two_staff_acting_at_once_one_wins(stored):
    stored.say(ORDER, "yes")
    outcomes = at_once(
        *(lambda status=status: stored.change(orders.move, 1, status, 1) for status in ("accepted", "rejected"))
    )
    (winner,) = (outcome for outcome in outcomes if not isinstance(outcome, Conflict))
    assert (stored.orders[0].status, stored.orders[0].version) == (winner.status, 2)


def test_sales_leave_out_what_was_cancelled(stored):
    stored.say(ORDER, "yes", "a water", "yes", "cancel the second order")
    with stored.database.read() as session:
        assert sales.takings(session, stored.now.date(), "USD") == [(stored.now.date(), 1, 3000)]
        assert [tuple(row) for row in sales.best_sellers(session, stored.now.date(), 5)] == [("Chop Suey", 2)]


@pytest.mark.parametrize(("went_through", "recovers"), [(True, True), (False, True), (True, False)])
def test_a_commit_that_gives_no_answer(stored, monkeypatch, went_through, recovers):
    def lost(*_):
        raise OperationalError("", {}, Exception("connection lost"))

    def commit(session):
        if went_through:
            real_commit(session)
        if not recovers:
            event.listen(stored.database.engine, "before_cursor_execute", lost)
        lost()

    stored.say(ORDER)
    real_commit = Session.commit
    with monkeypatch.context() as patched:
        patched.setattr(Session, "commit", commit)
        if went_through and recovers:
            assert stored.say("yes").order
        else:
            with pytest.raises(Unavailable, match="placed no order" if recovers else "can't tell"):
                stored.say("yes")
    if not recovers:
        event.remove(stored.database.engine, "before_cursor_execute", lost)
    stored.say("yes")
    assert [order.total for order in stored.orders] == [3000]


def test_old_conversations_and_contact_details_are_erased_and_sales_stay(stored):
    stored.say("I'm allergic to sesame", f"{ORDER}, and a pizza", "yes")
    upkeep.erase_old(stored.database, stored.now + timedelta(days=89))
    assert "321 Street" in str(everything(stored.database))
    upkeep.erase_old(stored.database, stored.now + timedelta(days=91))
    left = everything(stored.database)
    assert "321 Street" not in str(left) and not (left["conversation"] or left["turn"] or left["miss"])
    assert [(order.total, order.allergies) for order in stored.orders] == [(3000, [])]
    assert stored.say("I'm allergic to sesame", ORDER, "yes").order


def test_a_new_cookie_does_not_reset_the_limits_and_a_dining_room_does_not_trip_them(stored):
    settings = Settings(_env_file=None, visitor_messages=3, network_messages=7)

    def send(cookie, network="wifi"):
        return stored.say("hello", caller=Caller.browser(cookie, network, settings))

    outcomes = [at_once(lambda cookie=cookie: send(cookie))[0] for cookie in "aaaabbbcd"]
    assert [isinstance(outcome, TooMany) for outcome in outcomes] == [False] * 3 + [True] + [False] * 4 + [True]
    assert send("d", "elsewhere").reply
    stored.now += timedelta(minutes=1)
    assert send("a").reply


def test_the_default_limits_let_a_dining_room_order_but_not_one_prankster(sample):
    settings = Settings(_env_file=None)
    guests = [Caller.browser(str(guest), "wifi", settings) for guest in range(80)]
    assert all(sample.say("a water for pickup", "yes", caller=guest).order for guest in guests)
    assert (
        sum(bool(sample.say("a water", "yes", caller=guests[0]).order) for _ in range(8)) == settings.visitor_orders - 1
    )


def test_the_password_is_hashed_its_link_works_once_and_guessing_is_slowed(stored):
    token = stored.change(access.reset_password)
    cookie = stored.change(access.set_password, token, "correct horse", stored.now)
    assert not any(secret in str(everything(stored.database)) for secret in (token, cookie, "correct horse"))
    with pytest.raises(Refusal, match="used"):
        stored.change(access.set_password, token, "another password", stored.now)
    tries = at_once(*[lambda: access.sign_in(stored.database, "wrong", "here", stored.now)] * 7)
    assert sum(isinstance(refusal, TooMany) for refusal in tries) == 2
    assert access.sign_in(stored.database, "correct horse", "here", stored.now + timedelta(minutes=5))
    stored.change(access.reset_password)
    assert not stored.change(access.is_staff, cookie, stored.now)


def test_moving_to_postgres_keeps_every_row_and_the_numbering(sqlite_url, postgres_url):
    old = Counter(open_database(sqlite_url))
    old.say(ORDER, "yes", "talk to a person", "a pizza and a water")
    old.change(access.make_key, "bridge", old.now)
    new = Counter(open_database(postgres_url, sample=False))
    assert upkeep.move(old.database, new.database) == 1
    assert everything(new.database) == everything(old.database)
    assert new.say("yes").order.number == 2
    with new.database.read() as session:
        assert len(inbox.wanting_help(session)) == 1
    with pytest.raises(Refusal, match="already holds"):
        upkeep.move(old.database, new.database)
