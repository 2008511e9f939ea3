"""All that waits for the kitchen, in few enough columns to be read at every poll."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from sqlmodel import Session, col, select

from orderbot.ordering.status import OPEN, Status
from orderbot.store import inbox
from orderbot.store.inbox import HelpCall
from orderbot.store.tables import Order


class OpenOrder(NamedTuple):
    number: int
    version: int
    status: Status
    placed_at: datetime
    allergies: list[str]
    conversation_id: str | None
    origin: str


@dataclass(frozen=True)
class Backlog:
    orders: Sequence[OpenOrder] = ()
    calls: Sequence[HelpCall] = ()

    def __len__(self) -> int:
        return len(self.orders) + len(self.calls)

    @cached_property
    def _allergy_callers(self) -> set[str]:
        return {call.id for call in self.calls if call.help_is_for_allergy}

    def has_alert(self, order: OpenOrder) -> bool:
        """An allergy that is told after ordering calls the staff, and marks the order until that is dealt with."""
        return bool(order.allergies) and order.conversation_id in self._allergy_callers

    def column(self, status: Status) -> list[OpenOrder]:
        """Alerts first, then other allergies, and then the oldest."""
        orders = (order for order in self.orders if order.status == status)
        return sorted(orders, key=lambda order: (not self.has_alert(order), not order.allergies, order.number))

    def of_conversation(self, conversation: str | None) -> "Backlog":
        return Backlog(
            [order for order in self.orders if conversation and order.conversation_id == conversation],
            [call for call in self.calls if call.id == conversation],
        )

    def of_origin(self, origin: str) -> "Backlog":
        """Having no origin, as at the terminal, is not sharing one."""
        return Backlog(
            [order for order in self.orders if origin and order.origin == origin],
            [call for call in self.calls if origin and call.origin == origin],
        )


def load(session: Session) -> Backlog:
    query = select(*(getattr(Order, name) for name in OpenOrder._fields)).where(col(Order.status).in_(OPEN))
    return Backlog(sorted(OpenOrder(*row) for row in session.exec(query)), inbox.wanting_help(session))
