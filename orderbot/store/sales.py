"""The sales figures that follow from orders."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import func
from sqlmodel import Session, col, select

from orderbot.ordering.bill import Bill
from orderbot.ordering.rules import Rules
from orderbot.ordering.status import VOID
from orderbot.store.database import upsert
from orderbot.store.tables import Order, Sale


def day_of(moment: datetime, rules: Rules) -> date:
    return moment.astimezone(rules.zone).date()


def count(session: Session, order: Order, sign: int) -> None:
    """Add an order to the figures, or with a sign of -1 take it out."""
    sold: Counter[str] = Counter()
    for line in Bill.model_validate_json(order.bill).lines:
        sold[line.dish] += sign * line.quantity
    # Sorted, so that two orders lock their rows in the same order.
    rows = [{"day": order.day, "dish": dish, "quantity": sold[dish]} for dish in sorted(sold)]
    new = upsert(session, Sale)
    adding = new.on_conflict_do_update(
        index_elements=["day", "dish"], set_={"quantity": Sale.quantity + new.excluded.quantity}
    )
    session.connection().execute(adding, rows)


def takings(session: Session, since: date, currency: str) -> Sequence[tuple[date, int, int]]:
    """The day, its number of orders, and their sum."""
    query = select(col(Order.day), func.count(), func.sum(Order.total))
    sold = query.where(Order.day >= since, Order.currency == currency, col(Order.status).not_in(VOID))
    return [(day, count, int(total)) for day, count, total in session.exec(sold.group_by(col(Order.day)))]


def best_sellers(session: Session, since: date, most: int) -> Sequence[tuple[str, int]]:
    quantity = func.sum(Sale.quantity)
    query = select(Sale.dish, quantity).where(Sale.day >= since).group_by(col(Sale.dish)).having(quantity > 0)
    return session.exec(query.order_by(quantity.desc()).limit(most)).all()
