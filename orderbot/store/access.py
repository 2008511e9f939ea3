"""The staff password, signed-in browsers and API keys. Only hashes are stored."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from pwdlib import PasswordHash
from sqlalchemy import delete
from sqlmodel import Session, col, select

from orderbot.ordering.refusal import NotFound, Refusal
from orderbot.store import limits
from orderbot.store.database import Database
from orderbot.store.limits import MINUTE, Limit
from orderbot.store.tables import ApiKey, Restaurant, StaffSession

SIGNED_IN_FOR = timedelta(days=30)
SHORTEST_PASSWORD = 8
_TRIES = 5


def digest(secret: str) -> str:
    """For random tokens, which are too long to guess and so need no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def has_password(session: Session) -> bool:
    return session.get_one(Restaurant, 1).password_hash is not None


def reset_password(session: Session) -> str:
    """Drop the password, sign everyone out, and return the one-time token that sets a new one."""
    token = secrets.token_urlsafe(24)
    restaurant = session.get_one(Restaurant, 1)
    restaurant.password_hash, restaurant.setup_hash = None, digest(token)
    session.exec(delete(StaffSession))
    return token


def can_set_password(session: Session, token: str) -> bool:
    return session.get_one(Restaurant, 1, with_for_update=True).setup_hash == digest(token)


def set_password(session: Session, token: str, password: str, now: datetime) -> str:
    if not can_set_password(session, token):
        raise Refusal("This set-up link has been used or replaced. Run `orderbot reset-password` for a new one.")
    if len(password) < SHORTEST_PASSWORD:
        raise Refusal(f"The password needs at least {SHORTEST_PASSWORD} characters.")
    restaurant = session.get_one(Restaurant, 1)
    restaurant.password_hash, restaurant.setup_hash = PasswordHash.recommended().hash(password), None
    return _start_session(session, now)


def sign_in(database: Database, password: str, network: str, now: datetime) -> str:
    """A try is counted before it is checked, so that many at once cannot slip past the limit."""
    tries = [Limit(f"sign-in:{network}", _TRIES, 5 * MINUTE)]
    with database.write() as session:
        hashed = session.get_one(Restaurant, 1, with_for_update=True).password_hash
        limits.require_room(session, tries, now, "Too many wrong passwords. Please wait five minutes.")
        limits.spend(session, tries, now)
    if hashed is None:
        raise Refusal("No password is set yet. Open the set-up link that Orderbot printed when it started.")
    if not PasswordHash.recommended().verify(password, hashed):
        raise Refusal("That is not the password.")
    with database.write() as session:
        limits.spend(session, tries, now, -1)
        return _start_session(session, now)


def _start_session(session: Session, now: datetime) -> str:
    token = secrets.token_urlsafe(32)
    session.add(StaffSession(hash=digest(token), expires_at=now + SIGNED_IN_FOR))
    return token


def is_staff(session: Session, token: str | None, now: datetime) -> bool:
    row = session.get(StaffSession, digest(token)) if token else None
    return row is not None and row.expires_at > now


def sign_out(session: Session, token: str) -> None:
    session.exec(delete(StaffSession).where(col(StaffSession.hash) == digest(token)))


def make_key(session: Session, name: str, now: datetime, *, staff: bool = False) -> str:
    if not 1 <= len(name.strip()) <= 100:
        raise Refusal("A key needs a name of up to 100 characters, such as the assistant that will use it.")
    key = "ob_" + secrets.token_urlsafe(32)
    session.add(ApiKey(name=name.strip(), hash=digest(key), staff=staff, created_at=now))
    return key


def find_key(session: Session, key: str) -> ApiKey | None:
    return session.exec(select(ApiKey).where(ApiKey.hash == digest(key), ~col(ApiKey.revoked))).first()


def keys(session: Session) -> Sequence[ApiKey]:
    return session.exec(select(ApiKey).where(~col(ApiKey.revoked)).order_by(col(ApiKey.id))).all()


def revoke_key(session: Session, key_id: int) -> None:
    """The row stays, so that a later key never gets this one's id, and with it its conversations."""
    key = session.get(ApiKey, key_id)
    if key is None:
        raise NotFound(f"There is no key {key_id}.")
    key.revoked = True
