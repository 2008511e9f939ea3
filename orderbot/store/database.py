"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock

from sqlalchemy import Engine, StaticPool, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as WaitedTooLong
from sqlmodel import Session, SQLModel, create_engine

from orderbot.ordering.refusal import Refusal

IN_MEMORY = "sqlite://"
LOCK_SECONDS = 5
_ERASED = "erased"


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _connect(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.in_memory = self.is_sqlite and self.engine.url.database in (None, "", ":memory:")
        self._writer = RLock()
        self._log_holds_erased = False

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._writer if self.in_memory else nullcontext(), self._session() as session:
            if self.is_sqlite:
                session.connection().exec_driver_sql("BEGIN")
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Commit at the end of the block, or roll back if it raises."""
        with self._one_writer() if self.is_sqlite else nullcontext(), self._session() as session:
            if self.is_sqlite:
                session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session
            session.commit()
            self._log_holds_erased |= self.is_sqlite and _ERASED in session.info
            if self._log_holds_erased:
                self._empty_log()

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


def mark_erased(session: Session) -> None:
    """Once this transaction commits, leave no copy of what it erased in the database's files."""
    session.info[_ERASED] = True


def upsert(session: Session, table: type[SQLModel]) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if session.get_bind().dialect.name == "sqlite" else postgresql.insert(table)


def cause_of(error: SQLAlchemyError) -> str:
    """The driver's first line. The lines after it can quote a row."""
    return (str(getattr(error, "orig", None) or error).splitlines() or [type(error).__name__])[0]


def _connect(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise Refusal("The database address must look like sqlite:///shop.db or postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return _connect_postgres(url.set(drivername="postgresql+psycopg").render_as_string(hide_password=False))
    if url.get_backend_name() != "sqlite":
        raise Refusal(f"The database must be SQLite or PostgreSQL, not {url.get_backend_name()}.")
    arguments = {"timeout": LOCK_SECONDS, "check_same_thread": False, "isolation_level": None}
    if url.database in (None, "", ":memory:"):
        engine = create_engine(url, connect_args=arguments, poolclass=StaticPool)
    else:
        file = Path(str(url.database))
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o600)  # it will hold customers' addresses
        engine = create_engine(url, connect_args=arguments, pool_size=10, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _connect_postgres(url: str) -> Engine:
    arguments = {"connect_timeout": LOCK_SECONDS, "options": f"-c lock_timeout={LOCK_SECONDS}s"}
    try:
        return create_engine(
            url, connect_args=arguments, pool_size=10, max_overflow=10, pool_pre_ping=True, hide_parameters=True
        )
    except ModuleNotFoundError:
        raise Refusal('PostgreSQL needs its driver: pip install ".[postgres]"') from None
