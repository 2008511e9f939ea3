"""Keep a restore and the servers of one SQLite file apart.

The lock is SQLite's own, on an empty file beside the database: every system has it, it ends with its process, and it
works when the database is damaged or missing.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from orderbot.ordering.refusal import Conflict, Unavailable
from orderbot.store.database import LOCK_SECONDS


@cache
def share(file: Path) -> sqlite3.Connection:
    """For a server, until its process ends. Any number can hold it."""
    script = "BEGIN; SELECT * FROM sqlite_master"
    return _take(file, script, LOCK_SECONDS, "A backup is being restored. Start Orderbot when that has finished.")


@contextmanager
def alone(file: Path) -> Iterator[None]:
    busy = f"Orderbot is running on {file}, so nothing was changed. Stop it, and restore again."
    with closing(_take(file, "BEGIN EXCLUSIVE", 0, busy)):
        yield


def _take(file: Path, script: str, seconds: float, busy: str) -> sqlite3.Connection:
    lock = file.with_name(f".{file.name}.lock")
    lock.parent.mkdir(parents=True, exist_ok=True)
    try:
        connection = sqlite3.connect(lock, timeout=seconds, isolation_level=None)
        connection.executescript(script)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Conflict(busy) from None
        raise Unavailable(f"{lock} cannot be locked: {error}.") from None
    return connection
