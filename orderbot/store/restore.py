"""Put a backup in place of the SQLite database, whatever state that is in."""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, update
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, SQLModel, col, select

from orderbot.ordering.refusal import Refusal, Unavailable
from orderbot.store import numbering, server_lock
from orderbot.store.database import UNREADABLE, Database, cause_of, sqlite_file, sqlite_url
from orderbot.store.schema import bring_up_to_date
from orderbot.store.tables import ApiKey, Order, Restaurant, StaffSession

_ORDERS = SQLModel.metadata.tables["placed_order"]
_ORDERS_A_DAY = 1000  # more than a busy shop takes


@dataclass(frozen=True)
class Restored:
    kept: list[Path]  # copies of what was there
    carried_over: bool  # otherwise no key, sign-in or password works
    next_order: int


@dataclass(frozen=True)
class _Issued:
    """What a database has given out. A restore must not turn these back."""

    keys: Sequence[ApiKey]
    sign_ins: Sequence[StaffSession]
    restaurant: Restaurant
    first_order_at: datetime | None
    last_order: int

    @classmethod
    def read(cls, session: Session) -> "_Issued":
        return cls(
            session.exec(select(ApiKey)).all(),
            session.exec(select(StaffSession)).all(),
            session.get_one(Restaurant, 1),
            session.exec(select(Order.placed_at).order_by(col(Order.number)).limit(1)).first(),
            numbering.last_number(session, _ORDERS),
        )

    def follows(self, earlier: "_Issued") -> bool:
        """Not so for the sample restaurant that Orderbot makes when it finds its file gone."""
        has_been_used = bool(self.keys or self.last_order or self.restaurant.password_hash)
        same_keys = {key.hash for key in earlier.keys} <= {key.hash for key in self.keys}
        same_orders = earlier.first_order_at in (None, self.first_order_at) and earlier.last_order <= self.last_order
        return has_been_used and same_keys and same_orders


def restore(url: str, backup: Path, now: datetime) -> Restored:
    """The backup is checked and made ready in a copy, so a bad one changes nothing."""
    live = sqlite_file(url)
    if live is None:
        raise Refusal("This restaurant is not in a SQLite file. Restore PostgreSQL with pg_restore.")
    with server_lock.alone(live), TemporaryDirectory(dir=live.parent) as folder:
        ready = Path(folder, live.name)
        _prepare(backup, ready)
        kept = _keep(live, now)
        try:
            with _opened(ready) as database, database.write() as session:
                carried_over = _carry_over(session, _issued_by(live), now)
                next_order = numbering.last_number(session, _ORDERS) + 1
            _replace(live, ready)
        except (sqlite3.Error, SQLAlchemyError) as error:  # such as a full disk
            raise Unavailable(f"The restore did not finish: {cause_of(error)}. Please run it again.") from None
    return Restored(kept, carried_over, next_order)


def _opened(file: Path) -> closing[Database]:
    return closing(Database(sqlite_url(file)))


def _copy(source: Path, target: Path) -> None:
    """Through SQLite, which takes the write-ahead logs and any other open connection into account."""
    target.touch(mode=0o600)
    reading = sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)
    with closing(reading), closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)


def _replace(live: Path, ready: Path) -> None:
    if not _is_sound(live):
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{live}{suffix}").unlink(missing_ok=True)
    _copy(ready, live)


def _prepare(backup: Path, ready: Path) -> None:
    try:
        _copy(backup, ready)
        if not _is_sound(ready) or _issued_by(ready) is None:
            raise Refusal("it is damaged, or is not an Orderbot backup.")
        with _opened(ready) as database:
            bring_up_to_date(database, sample=False)
    except (sqlite3.Error, Refusal, *UNREADABLE) as error:
        raise Refusal(f"Nothing was changed. {backup} cannot be restored: {cause_of(error)}") from None


def _is_sound(file: Path) -> bool:
    try:
        with _opened(file) as database, database.write():  # a damaged header can make it read-only
            return database.is_sound()
    except UNREADABLE:
        return False


def _keep(live: Path, now: datetime) -> list[Path]:
    """Byte for byte, and before SQLite opens them: it drops the log of a database that is empty."""
    stem = f"{live.stem}-before-{now:%Y-%m-%d-%H%M%S}"
    names = (live.with_name(f"{stem}{f'-{again}' if again else ''}.db") for again in count())
    kept = next(name for name in names if not name.exists())
    suffixes = (suffix for suffix in ("", "-wal", "-journal") if Path(f"{live}{suffix}").exists())
    return [Path(shutil.copy2(f"{live}{suffix}", f"{kept}{suffix}")) for suffix in suffixes]


def _issued_by(file: Path) -> _Issued | None:
    try:
        with _opened(file) as database, database.read() as session:
            return _Issued.read(session)
    except UNREADABLE:
        return None


def _carry_over(session: Session, live: _Issued | None, now: datetime) -> bool:
    """Bring the backup's keys, password and numbers up to date. If that cannot be done, assume the worst."""
    old = _Issued.read(session)
    restaurant, connection = old.restaurant, session.connection()
    restaurant.menu_version += live.restaurant.menu_version if live else 0  # an open terminal chat has that one cached
    connection.execute(delete(StaffSession))
    if live and live.follows(old):
        connection.execute(delete(ApiKey))
        session.expunge_all()
        session.add_all([restaurant, *(type(row)(**row.model_dump()) for row in (*live.keys, *live.sign_ins))])
        restaurant.password_hash, restaurant.setup_hash = live.restaurant.password_hash, live.restaurant.setup_hash
        numbering.go_on_after(session, _ORDERS, live.last_order)
        return True
    connection.execute(update(ApiKey).values(revoked=True))
    restaurant.password_hash = restaurant.setup_hash = None
    numbering.go_on_after(session, _ORDERS, max(live.last_order if live else 0, _beyond(session, now)))
    return False


def _beyond(session: Session, now: datetime) -> int:
    """A round number past any that can have been given out since the backup's last order."""
    newest = session.exec(select(Order.placed_at).order_by(col(Order.number).desc()).limit(1)).first() or now
    days = max((now - newest).days, 0) + 1
    return (numbering.last_number(session, _ORDERS) // _ORDERS_A_DAY + 1 + days) * _ORDERS_A_DAY
