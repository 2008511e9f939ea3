"""Conversations as the staff meet them: the latest, and those that call for a person."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func
from sqlmodel import Session, col, select

from orderbot.ordering.refusal import Conflict
from orderbot.ordering.state import State
from orderbot.store.tables import Conversation, Order, Turn


class Summary(NamedTuple):
    id: str
    updated_at: datetime
    name: str
    order_numbers: list[int]
    first_message: str


class HelpCall(NamedTuple):
    """The columns of a conversation that say how it calls."""

    id: str
    origin: str
    help_asked_at: datetime
    help_is_for_allergy: bool
    updated_at: datetime


def latest(session: Session, most: int, skip: int = 0) -> list[Summary]:
    first = select(Turn.message).where(Turn.conversation_id == Conversation.id).order_by(col(Turn.id)).limit(1)
    query = select(Conversation, func.coalesce(first.scalar_subquery(), ""))
    rows = session.exec(query.order_by(col(Conversation.updated_at).desc()).offset(skip).limit(most)).all()
    theirs = col(Order.conversation_id).in_([row.id for row, _ in rows])
    placed = session.exec(select(Order.conversation_id, Order.number, Order.name).where(theirs)).all()

    def summary(row: Conversation, first_message: str) -> Summary:
        names = {number or 0: name for conversation, number, name in placed if conversation == row.id}
        name = State.model_validate_json(row.state).details.name or (names[max(names)] if names else "")
        return Summary(row.id, row.updated_at, name, sorted(names), first_message)

    return [summary(*row) for row in rows]


def wanting_help(session: Session) -> Sequence[HelpCall]:
    """Allergies first, and then the longest wait."""
    asked = col(Conversation.help_asked_at)
    query = select(*(getattr(Conversation, name) for name in HelpCall._fields)).where(asked.is_not(None))
    ranked = query.order_by(col(Conversation.help_is_for_allergy).desc(), asked, col(Conversation.id))
    return [HelpCall(*row) for row in session.exec(ranked)]


def reason_for(session: Session, call: HelpCall) -> str:
    row = session.get(Conversation, call.id)
    return State.model_validate_json(row.state).help_reason if row else ""


def dismiss(session: Session, call: HelpCall) -> None:
    if row := session.get(Conversation, call.id, with_for_update=True):
        if row.help_is_for_allergy and not call.help_is_for_allergy:
            raise Conflict("A customer has just told us of an allergy, so their call stays.")
        row.help_asked_at, row.help_is_for_allergy = None, False


def reinstate(session: Session, call: HelpCall) -> None:
    if row := session.get(Conversation, call.id, with_for_update=True):
        row.help_asked_at = call.help_asked_at
        row.help_is_for_allergy |= call.help_is_for_allergy
