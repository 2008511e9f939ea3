"""What one tap in the kitchen changes, kept so that it can be taken back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlmodel import Session

from orderbot.ordering.refusal import Conflict
from orderbot.ordering.status import Status
from orderbot.store import inbox, orders
from orderbot.store.backlog import Backlog
from orderbot.store.inbox import HelpCall
from orderbot.store.tables import Order


@dataclass
class Change:
    """Never stored: it may hold the only copy of an address that a customer asked us to forget."""

    earlier: list[tuple[Order, int]] = field(default_factory=list)  # each order as it was, and its version since
    calls: list[HelpCall] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # what was left alone, and why

    @property
    def numbers(self) -> set[int | None]:
        return {order.number for order, _ in self.earlier}

    def move(self, session: Session, seen: Backlog, status: Status) -> None:
        """Move the orders and dismiss the calls, except those that have changed since they were seen."""
        for call in seen.calls:  # first, as a customer's turn locks its conversation before its orders
            with self._unless_changed():
                inbox.dismiss(session, call)
                self.calls.append(call)
        for order in seen.orders:
            with self._unless_changed(), self._keeping(session, order.number):
                orders.move(session, order.number, status, order.version)

    def delay(self, session: Session, number: int, minutes: int) -> None:
        with self._keeping(session, number):
            orders.delay(session, number, minutes)

    def undo(self, session: Session, change: "Change") -> None:
        for call in change.calls:
            inbox.reinstate(session, call)
        for order, version in change.earlier:
            with self._unless_changed():
                orders.restore(session, order, version)

    @contextmanager
    def _keeping(self, session: Session, number: int) -> Iterator[None]:
        order = orders.lock(session, number)
        earlier = Order(**order.model_dump())
        yield
        self.earlier.append((earlier, order.version))

    @contextmanager
    def _unless_changed(self) -> Iterator[None]:
        try:
            yield
        except Conflict as conflict:
            self.conflicts.append(str(conflict))
