"""Conversations as the staff meet them: the latest, and those that call for a person."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import update
from sqlmodel import Session, col, select

from orderbot.store.tables import Conversation


def latest(session: Session, most: int, skip: int = 0) -> Sequence[Conversation]:
    return session.exec(
        select(Conversation).order_by(col(Conversation.updated_at).desc()).offset(skip).limit(most)
    ).all()


def wanting_help(session: Session) -> Sequence[Conversation]:
    asked = col(Conversation.help_asked_at)
    return session.exec(select(Conversation).where(asked.is_not(None)).order_by(asked).limit(20)).all()


def set_help(session: Session, conversation: str, asked_at: datetime | None) -> None:
    session.exec(update(Conversation).where(col(Conversation.id) == conversation).values(help_asked_at=asked_at))
