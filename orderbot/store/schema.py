"""Open a database: bring its schema up to date, and fill a new one with the sample restaurant."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlmodel import SQLModel

from orderbot.ordering.refusal import Refusal, Unavailable
from orderbot.store.database import IN_MEMORY, UNREADABLE, Database
from orderbot.store.tables import Restaurant

_HERE = Path(__file__).parent
MIGRATIONS = _HERE / "migrations"
# Read from the file names, because importing Alembic would slow every start.
VERSIONS = sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def open_database(url: str, *, sample: bool = True) -> Database:
    database = Database(url)
    try:
        bring_up_to_date(database, sample)
    except UNREADABLE as error:
        raise Unavailable(f"The database cannot be opened: {database.trouble(error)}") from error
    return database


def bring_up_to_date(database: Database, sample: bool) -> None:
    with database.read() as session:
        version = _version(session.connection())
        ready = version == VERSIONS[-1] and session.get(Restaurant, 1) is not None
    if database.is_sqlite:  # every time, because a backup comes without it
        with database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    if not ready:
        _prepare(database, sample)


def throwaway_database() -> Database:
    """Empty, and gone with the process."""
    database = Database(IN_MEMORY)
    SQLModel.metadata.create_all(database.engine)
    return database


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if version and version not in VERSIONS:
        raise Refusal(f"This database is from a newer Orderbot (schema {version}). It is untouched; please upgrade.")
    return version


def _prepare(database: Database, sample: bool) -> None:
    from alembic import command
    from alembic.config import Config

    with database.write() as session:  # one transaction, so that two first starts cannot both do it
        connection = session.connection()
        if not database.is_sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(1)"))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        if sample and session.get(Restaurant, 1) is None:
            for statement in filter(str.strip, _sample_rows().split(";\n")):
                connection.exec_driver_sql(statement)


def _sample_rows() -> str:
    in_checkout = _HERE.parents[1] / "menu.sql"
    return (in_checkout if in_checkout.exists() else _HERE / "menu.sql").read_text(encoding="utf-8")
