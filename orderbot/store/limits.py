"""Rate limits, counted in the database so that every process sees the same numbers."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlmodel import Session, col, select

from orderbot.store.database import upsert
from orderbot.store.tables import Tally

MINUTE, HOUR, DAY = 60, 3600, 86_400


class Limit(NamedTuple):
    key: str
    most: int
    seconds: int

    def period_end(self, now: datetime) -> datetime:
        return datetime.fromtimestamp((now.timestamp() // self.seconds + 1) * self.seconds, UTC)


def reached(session: Session, limits: Sequence[Limit], now: datetime) -> bool:
    if not limits:
        return False
    current = col(Tally.key).in_([limit.key for limit in limits]), Tally.expires_at > now
    used = dict(session.exec(select(Tally.key, Tally.count).where(*current)).all())
    return any(used.get(limit.key, 0) >= limit.most for limit in limits)


def spend(session: Session, limits: Sequence[Limit], now: datetime, amount: int = 1) -> bool:
    """Count, and say whether all of the limits still hold."""
    held = True
    for limit in limits:
        new = upsert(session, Tally).values(key=limit.key, expires_at=limit.period_end(now), count=amount)
        adding = new.on_conflict_do_update(index_elements=["key", "expires_at"], set_={"count": Tally.count + amount})
        held &= session.connection().execute(adding.returning(col(Tally.count))).scalar_one() <= limit.most
    return held
