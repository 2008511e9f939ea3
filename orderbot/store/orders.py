"""Placed orders."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import cast

from sqlalchemy import func
from sqlmodel import Session, col, select

from orderbot.ordering.bill import Bill
from orderbot.ordering.cart import Details
from orderbot.ordering.refusal import Conflict, NotFound
from orderbot.ordering.rules import Rules
from orderbot.ordering.state import State
from orderbot.ordering.status import OPEN, REACHED_FROM, VOID, Status
from orderbot.store import sales
from orderbot.store.database import mark_erased
from orderbot.store.tables import Conversation, Order

# What `move` and `delay` can change, with what finishing an order erases of a customer who asked to be forgotten.
_RESTORED = {"status", "due_at", "bill", "conversation_id", "origin", "allergies", *Details.model_fields}


def bill_of(order: Order) -> Bill:
    return Bill.model_validate_json(order.bill)


def place(
    session: Session,
    *,
    read_back: str,
    conversation: str,
    origin: str,
    bill: Bill,
    details: Details,
    allergies: list[str],
    rules: Rules,
    now: datetime,
) -> Order:
    order = Order(
        read_back=read_back,
        conversation_id=conversation,
        origin=origin,
        status="new",
        placed_at=now,
        due_at=now + timedelta(minutes=rules.minutes_for(details.fulfilment)),
        day=sales.day_of(now, rules),
        currency=bill.currency,
        total=bill.total,
        bill=bill.model_dump_json(),
        allergies=list(allergies),
        **details.model_dump(),
    )
    session.add(order)
    session.flush()
    sales.count(session, order, 1)
    return order


def for_read_back(session: Session, conversation: str, read_back: str) -> Order | None:
    return session.exec(
        select(Order).where(Order.read_back == read_back, Order.conversation_id == conversation)
    ).first()


def of_conversation(session: Session, conversation: str, most: int) -> Sequence[Order]:
    """The newest first."""
    query = select(Order).where(Order.conversation_id == conversation).order_by(col(Order.number).desc())
    return session.exec(query.limit(most)).all()


def current(session: Session, conversation: str, latest: int) -> Sequence[Order]:
    """So many of the latest, and all that are open. The oldest first."""
    own, number = Order.conversation_id == conversation, col(Order.number)
    recent = select(number).where(own).order_by(number.desc()).limit(latest)
    return session.exec(
        select(Order).where(own, col(Order.status).in_(OPEN) | number.in_(recent)).order_by(number)
    ).all()


def in_kitchen(session: Session, most: int) -> list[Order]:
    """The oldest of each open status, so that a backlog of one cannot hide the others."""
    queries = (select(Order).where(Order.status == status).order_by(col(Order.number)).limit(most) for status in OPEN)
    return [order for query in queries for order in session.exec(query)]


def open_counts(session: Session) -> dict[str, int]:
    query = select(Order.status, func.count()).where(col(Order.status).in_(OPEN)).group_by(col(Order.status))
    return dict(session.exec(query).all())


def numbered(session: Session, numbers: Sequence[int]) -> list[Order]:
    """In the order given."""
    found = {order.number: order for order in session.exec(select(Order).where(col(Order.number).in_(numbers)))}
    return [found[number] for number in numbers if number in found]


def newest(session: Session, most: int) -> Sequence[Order]:
    return session.exec(select(Order).order_by(col(Order.number).desc()).limit(most)).all()


def every(session: Session) -> Iterator[Order]:
    """As plain rows with an order's fields, which load much faster than objects."""
    rows = session.connection().execute(select(Order).order_by(col(Order.number)).execution_options(yield_per=1000))
    return cast(Iterator[Order], iter(rows))


def lock(session: Session, number: int, seen_version: int | None = None) -> Order:
    order = session.get(Order, number, with_for_update=True, populate_existing=True)
    if order is None:
        raise NotFound(f"There is no order {number}.")
    if seen_version not in (None, order.version):
        raise Conflict(f"Someone else has just changed order {number}. It is now {order.status}.")
    return order


def move(session: Session, number: int, status: Status, seen_version: int | None = None) -> Order:
    order = lock(session, number, seen_version)
    if order.status not in REACHED_FROM[status]:
        raise Conflict(f"Order {number} is {order.status}, so it cannot be {status} now.")
    order.status, order.version = status, order.version + 1
    if status in VOID:
        sales.count(session, order, -1)
    if order.erase_when_done:
        erase_customer(session, order)
    return order


def delay(session: Session, number: int, minutes: int, seen_version: int | None = None) -> None:
    order = lock(session, number, seen_version)
    if order.status not in OPEN:
        raise Conflict(f"Order {number} is {order.status}, so its time cannot change.")
    order.due_at, order.version = order.due_at + timedelta(minutes=minutes), order.version + 1


def restore(session: Session, earlier: Order, seen_version: int) -> None:
    """Put an order back as it was while it was open, with any allergy that its customer has told of since."""
    order = lock(session, earlier.number or 0, seen_version)
    if order.status in VOID:
        sales.count(session, order, 1)
    order.sqlmodel_update(earlier.model_dump(include=_RESTORED), update={"version": order.version + 1})
    if conversation := session.get(Conversation, order.conversation_id or ""):
        told = State.model_validate_json(conversation.state).allergies
        order.allergies = list(dict.fromkeys([*order.allergies, *told]))


def erase_customer(session: Session, order: Order) -> None:
    """Keep what was sold, and nothing of who bought it. The kitchen needs both until it has finished."""
    if order.status in OPEN:
        order.erase_when_done = True
    else:
        anonymise(session, order)


def anonymise(session: Session, order: Order) -> None:
    mark_erased(session)
    bill = bill_of(order)
    for line in (each for whole in bill.lines for each in whole.walk()):
        line.note = line.warning = ""
    order.bill, order.conversation_id, order.allergies = bill.model_dump_json(), None, []
    order.read_back = f"erased-{order.number}"  # the same browser may come back and be read the same order
    order.address = order.name = order.phone = order.table = order.note = order.origin = ""
    order.version += 1  # so that no undo brings back what was erased after it
