"""What is on record of one trading day, beside its sales."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import func, or_
from sqlmodel import Session, col, select

from orderbot.ordering.rules import Rules
from orderbot.store.sales import day_of
from orderbot.store.tables import Conversation, Miss, Order, Turn


class Records(NamedTuple):
    statuses: dict[str, int]  # how many orders have each
    not_on_menu: Counter[str]
    not_understood: Counter[str]
    traces: list[tuple[str, str]]  # with the conversation, of each turn that may have had trouble or called for staff
    still_calling: int


def records_of(session: Session, day: date, rules: Rules) -> Records:
    start = datetime.combine(day, time(), rules.zone)
    span = start, start + timedelta(2)  # the day ends some time in the next morning

    def is_own(moment: datetime | None) -> bool:
        return moment is not None and day_of(moment, rules) == day

    statuses = select(Order.status, func.count()).where(Order.day == day, ~col(Order.trial)).group_by(col(Order.status))
    misses = [miss for miss in session.exec(select(Miss).where(col(Miss.at).between(*span))) if is_own(miss.at)]
    is_notable = or_(*(col(Turn.trace).contains(word) for word in ('"trouble"', '"call_staff"')))
    turns = select(Turn.at, Turn.conversation_id, Turn.trace).where(col(Turn.at).between(*span), is_notable)
    calling = select(Conversation.help_asked_at).where(col(Conversation.help_asked_at).between(*span))
    return Records(
        statuses=dict(session.exec(statuses).all()),
        not_on_menu=Counter(miss.text for miss in misses if miss.understood),
        not_understood=Counter(miss.text for miss in misses if not miss.understood),
        traces=[(conversation, trace) for at, conversation, trace in session.exec(turns) if is_own(at)],
        still_calling=sum(map(is_own, session.exec(calling))),
    )
