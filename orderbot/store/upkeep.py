"""Jobs on the database as a whole: erase what is old, back up and move."""

from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import delete, func, insert
from sqlmodel import SQLModel, col, select

from orderbot.ordering.refusal import Refusal
from orderbot.store import numbering, orders, shop
from orderbot.store.database import Database, mark_erased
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


def move(source: Database, target: Database) -> int:
    """Copy every row into an empty database, all or nothing. Returns the number of orders."""
    with source.write() as reading, target.write() as writing:  # no order can slip in behind the copy
        if writing.get(Restaurant, 1):
            raise Refusal("The target database already holds a restaurant. Nothing was moved.")
        for table in SQLModel.metadata.sorted_tables:
            for rows in reading.connection().execute(table.select()).mappings().partitions(_BATCH):
                writing.connection().execute(insert(table), [dict(row) for row in rows])
            if table.autoincrement_column is not None:
                numbering.go_on_after(writing, table, numbering.last_number(reading, table))
        return writing.exec(select(func.count()).select_from(Order)).one()
