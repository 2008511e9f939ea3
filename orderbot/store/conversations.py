"""Conversations, their turns, and what they asked for in vain."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, func, update
from sqlmodel import Session, col, select

from orderbot.ordering.state import VISIT_LASTS, State
from orderbot.store.database import mark_erased, upsert
from orderbot.store.tables import Conversation, Miss, Turn


def state_of(row: Conversation | None, now: datetime) -> State:
    if row is None:
        return State()
    state = State.model_validate_json(row.state)
    return state.next_visit(now) if now - row.updated_at > VISIT_LASTS else state


def lock(session: Session, conversation: str, now: datetime) -> Conversation:
    """The conversation's row, made if need be, and held until the transaction ends."""
    row = session.get(Conversation, conversation, with_for_update=True)
    if row is None:
        new = upsert(session, Conversation).values(id=conversation, state="{}", updated_at=now)
        session.exec(new.on_conflict_do_nothing())
        row = session.get_one(Conversation, conversation, with_for_update=True)
    return row


def turns(session: Session, conversation: str, most: int, since: datetime | None = None) -> list[Turn]:
    """The latest turns, oldest first."""
    query = select(Turn).where(Turn.conversation_id == conversation, Turn.reply != "")
    latest = session.exec(query.order_by(col(Turn.id).desc()).limit(most)).all()
    return [turn for turn in reversed(latest) if since is None or turn.at >= since]


def turn_for(session: Session, conversation: str, message_id: str) -> Turn | None:
    return session.exec(select(Turn).where(Turn.conversation_id == conversation, Turn.message_id == message_id)).first()


def erase_history(session: Session, conversation: str) -> None:
    """A blank turn stays for each message id, so that a retry still counts once."""
    mark_erased(session)
    own = col(Turn.conversation_id) == conversation
    session.exec(delete(Turn).where(own, col(Turn.message_id).is_(None)))
    session.exec(update(Turn).where(own).values(message="", reply="", order_number=None, trace=""))
    session.exec(delete(Miss).where(col(Miss.conversation_id) == conversation))


def misses(session: Session, since: datetime, most: int) -> Sequence[tuple[str, bool, int]]:
    """The text, whether it was understood, and how often it was asked."""
    query = select(Miss.text, Miss.understood, func.count()).where(Miss.at >= since)
    grouped = query.group_by(col(Miss.text), col(Miss.understood)).order_by(func.count().desc(), col(Miss.text))
    return session.exec(grouped.limit(most)).all()


def drop_miss(session: Session, text: str) -> None:
    session.exec(delete(Miss).where(col(Miss.text) == text))
