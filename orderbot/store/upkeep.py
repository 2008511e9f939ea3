"""Jobs on the database as a whole: erase what is old, back up, restore and move."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import delete, func, insert, text
from sqlmodel import SQLModel, col, select

from orderbot.ordering.refusal import Refusal
from orderbot.store import orders, shop
from orderbot.store.database import Database, mark_erased
from orderbot.store.schema import VERSIONS
from orderbot.store.tables import Conversation, Miss, Order, Restaurant, StaffSession, Tally, Turn

_BATCH = 500


def erase_old(database: Database, now: datetime) -> None:
    """Erase conversations and contact details past the owner's period. Sales figures stay."""
    with database.write() as session:
        mark_erased(session)
        before = now - timedelta(days=shop.load(session).rules.keep_days)
        session.exec(delete(Conversation).where(col(Conversation.updated_at) < before))
        for said in (Turn, Miss):
            session.exec(delete(said).where(col(said.at) < before))
        for expiring in (Tally, StaffSession):
            session.exec(delete(expiring).where(col(expiring.expires_at) < now))
    old = select(Order).where(col(Order.conversation_id) > "", Order.placed_at < before).limit(_BATCH)
    while True:
        with database.write() as session:  # in batches, so that customers' turns get in between
            batch = session.exec(old).all()
            for order in batch:
                orders.anonymise(session, order)
        if len(batch) < _BATCH:
            return


def back_up(database: Database, target: Path) -> None:
    """A consistent copy in one file, made while the shop takes orders."""
    if not database.is_sqlite:
        raise Refusal("This restaurant is on PostgreSQL. Back it up with pg_dump.")
    if target.exists():
        raise Refusal(f"{target} already exists. Choose another name.")
    partial = target.with_name(target.name + ".part")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    with database.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
    partial.rename(target)


def restore(database: Database, backup: Path) -> Path:
    """Through SQLite and not by copying the file, which a leftover write-ahead log would corrupt."""
    live = Path(str(database.engine.url.database))
    kept = live.with_name(f"{live.stem}-before-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db")
    try:
        with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as source:
            (version,) = source.execute("SELECT version_num FROM alembic_version").fetchone()
            if version not in VERSIONS or source.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise Refusal(f"{backup} is damaged or from a newer Orderbot. Nothing was changed.")
            back_up(database, kept)
            with closing(sqlite3.connect(live)) as target:
                (menu_version,) = target.execute("SELECT menu_version FROM restaurant").fetchone()
                source.backup(target)
                with target:  # a running server must not take its copy of the menu for this one
                    target.execute("UPDATE restaurant SET menu_version = menu_version + ?", (menu_version,))
    except sqlite3.Error as error:
        raise Refusal(f"{backup} cannot be restored: {error}.") from None
    return kept


def move(source: Database, target: Database) -> int:
    """Copy every row into an empty database, all or nothing. Returns the number of orders."""
    with source.write() as reading, target.write() as writing:  # no order can slip in behind the copy
        if writing.get(Restaurant, 1):
            raise Refusal("The target database already holds a restaurant. Nothing was moved.")
        for table in SQLModel.metadata.sorted_tables:
            for rows in reading.connection().execute(table.select()).mappings().partitions(_BATCH):
                writing.connection().execute(insert(table), [dict(row) for row in rows])
            if not target.is_sqlite and (column := table.autoincrement_column) is not None:
                highest = writing.scalar(select(func.max(column)))
                if highest:
                    go_on = text("SELECT setval(pg_get_serial_sequence(:table, :column), :highest)")
                    writing.connection().execute(
                        go_on, {"table": table.name, "column": column.name, "highest": highest}
                    )
        return writing.exec(select(func.count()).select_from(Order)).one()
