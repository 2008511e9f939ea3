"""Connections and transactions, alike on SQLite and PostgreSQL."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock

from sqlalchemy import URL, Engine, StaticPool, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as WaitedTooLong
from sqlmodel import Session, SQLModel, create_engine

from orderbot.ordering.refusal import Refusal

IN_MEMORY = "sqlite://"
LOCK_SECONDS = 5
RESTORE_HINT = "If the file is damaged, stop Orderbot and run `orderbot restore FILE` with your newest backup."
UNREADABLE = SQLAlchemyError, ValueError, TypeError  # a damaged file can hold anything
_ERASED = "erased"


class Database:
    def __init__(self, url: str) -> None:
        address, self.file = _parse(url), sqlite_file(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        self.in_memory = self.is_sqlite and self.file is None
        self.engine = _connect_sqlite(address, self.file) if self.is_sqlite else _connect_postgres(address)
        self._writer = RLock()
        self._log_holds_erased = False

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._writer if self.in_memory else nullcontext(), self._session() as session:
            session.connection().exec_driver_sql("BEGIN" if self.is_sqlite else _lock_timeout())
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Commit at the end of the block, or roll back if it raises."""
        with self._one_writer() if self.is_sqlite else nullcontext(), self._session() as session:
            session.connection().exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _lock_timeout())
            yield session
            session.commit()
            self._log_holds_erased |= self.is_sqlite and _ERASED in session.info
            if self._log_holds_erased:
                self._empty_log()

    def is_sound(self) -> bool:
        """Reads the whole of a SQLite file. PostgreSQL looks after its own."""
        try:
            with self.read() as session:
                return not self.is_sqlite or session.connection().exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
        except UNREADABLE:
            return False

    def trouble(self, error: Exception) -> str:
        """For the operator."""
        return f"{cause_of(error)}. {RESTORE_HINT}" if self.file else cause_of(error)

    def close(self) -> None:
        self.engine.dispose()

    def _empty_log(self) -> None:
        """SQLite's write-ahead log keeps old copies of rows. If a long read is in the way, a later write does it."""
        with suppress(SQLAlchemyError), self.engine.connect() as connection:  # the commit stands, whatever happens
            connection.exec_driver_sql("PRAGMA busy_timeout = 50")
            try:
                self._log_holds_erased = bool(connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar())
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")

    @contextmanager
    def _one_writer(self) -> Iterator[None]:
        """SQLite's own waiting sleeps and polls, which starves some writers under load."""
        if not self._writer.acquire(timeout=LOCK_SECONDS):
            raise WaitedTooLong("the database is locked")
        try:
            yield
        finally:
            self._writer.release()

    def _session(self) -> Session:
        return Session(self.engine, expire_on_commit=False)


def _lock_timeout() -> str:
    """Unless the operator has set one. For each transaction, because PgBouncer passes on no start-up options."""
    return f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true) WHERE current_setting('lock_timeout') = '0'"


def mark_erased(session: Session) -> None:
    """Once this transaction commits, leave no copy of what it erased in the database's files."""
    session.info[_ERASED] = True


def upsert(session: Session, table: type[SQLModel]) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if session.get_bind().dialect.name == "sqlite" else postgresql.insert(table)


def cause_of(error: Exception) -> str:
    """The driver's first line. The lines after it can quote a row."""
    return (str(getattr(error, "orig", None) or error).splitlines() or [type(error).__name__])[0]


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def sqlite_file(address: str) -> Path | None:
    """None for PostgreSQL, and for a database in memory."""
    url = _parse(address)
    if url.get_backend_name() != "sqlite" or not url.database or url.database == ":memory:":
        return None
    return Path(os.path.expanduser(url.database)).resolve()  # noqa: PTH111  Path's own raises on "~shop.db"


def _parse(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise Refusal("The database address must look like sqlite:///shop.db or postgresql://user@host/name.") from None
    if url.get_backend_name() not in ("sqlite", "postgresql", "postgres"):
        raise Refusal(f"The database must be SQLite or PostgreSQL, not {url.get_backend_name()}.")
    return url


def _connect_sqlite(url: URL, file: Path | None) -> Engine:
    arguments = {"timeout": LOCK_SECONDS, "check_same_thread": False, "isolation_level": None}
    if file is None:
        engine = create_engine(url, connect_args=arguments, poolclass=StaticPool)
    else:
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o600)  # it will hold customers' addresses
        url = url.set(database=str(file))
        engine = create_engine(url, connect_args=arguments, pool_size=10, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _connect_postgres(url: URL) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": str(LOCK_SECONDS), **url.query})
    arguments = {"prepare_threshold": None}  # behind PgBouncer, the next connection would not know the statement
    try:
        return create_engine(
            url, connect_args=arguments, pool_size=10, max_overflow=10, pool_pre_ping=True, hide_parameters=True
        )
    except ModuleNotFoundError:
        raise Refusal('PostgreSQL needs its driver: pip install ".[postgres]"') from None
