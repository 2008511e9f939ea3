"""Rate limits, counted in the database so that every process sees the same numbers."""

from collections.abc import Sequence
from datetime import UTC, datetime
from math import ceil
from typing import NamedTuple

from sqlmodel import Session, col, select

from orderbot.ordering.outcome import Said
from orderbot.ordering.refusal import TooMany
from orderbot.store.database import upsert
from orderbot.store.tables import Tally

MINUTE, HOUR, DAY = 60, 3600, 86_400
_STEPS = 60


class Limit(NamedTuple):
    """At most so many in any stretch of that length. Counts lapse in steps of a sixtieth of it."""

    key: str
    most: int
    seconds: int

    def lapses_at(self, now: datetime) -> datetime:
        step = self.seconds / _STEPS
        return datetime.fromtimestamp(now.timestamp() // step * step + self.seconds, UTC)


class LimitReached(TooMany):
    def __init__(self, reason: Said, seconds: int) -> None:
        super().__init__(reason)
        self.seconds = seconds


def wait_for(session: Session, limits: Sequence[Limit], now: datetime, amount: int = 1) -> int:
    """The seconds until all of the limits have room for the amount."""
    if not limits:
        return 0
    room = {limit.key: limit.most - amount for limit in limits}
    current = select(Tally.key, Tally.count, Tally.expires_at).where(col(Tally.key).in_(room), Tally.expires_at > now)
    for key, count, lapses_at in session.exec(current.order_by(col(Tally.expires_at).desc())).all():
        room[key] -= count
        if room[key] < 0:
            return ceil((lapses_at - now).total_seconds())
    return max((limit.seconds for limit in limits if limit.most < amount), default=0)


def reached(session: Session, limits: Sequence[Limit], now: datetime) -> bool:
    return wait_for(session, limits, now) > 0


def require_room(session: Session, limits: Sequence[Limit], now: datetime, otherwise: Said) -> None:
    if seconds := wait_for(session, limits, now):
        raise LimitReached(otherwise, seconds)


def spend(session: Session, limits: Sequence[Limit], now: datetime, amount: int = 1) -> None:
    if rows := [{"key": limit.key, "expires_at": limit.lapses_at(now), "count": amount} for limit in limits]:
        new = upsert(session, Tally)
        adding = new.on_conflict_do_update(
            index_elements=["key", "expires_at"], set_={"count": Tally.count + new.excluded.count}
        )
        session.connection().execute(adding, rows)
