"""The sales figures that follow from orders."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import delete, func, update
from sqlmodel import Session, col, select

from orderbot.ordering.bill import Bill
from orderbot.ordering.rules import Rules
from orderbot.ordering.schedule import trading_day
from orderbot.ordering.status import VOID
from orderbot.store.database import upsert
from orderbot.store.tables import Miss, Order, Sale


def day_of(moment: datetime, rules: Rules) -> date:
    """An order at one on Saturday morning is Friday's."""
    return trading_day(rules.hours, moment.astimezone(rules.zone))


def start_afresh(session: Session) -> None:
    """All that was ordered or asked for so far was a trial. The orders stay, marked."""
    session.exec(update(Order).values(trial=True))
    for figures in (Sale, Miss):
        session.exec(delete(figures))


def count(session: Session, order: Order, sign: int) -> None:
    """Add an order to the figures, or with a sign of -1 take it out."""
    if order.trial:
        return
    sold: Counter[str] = Counter()
    for line in Bill.model_validate_json(order.bill).lines:
        sold[line.dish] += sign * line.quantity
        for part in line.parts:
            sold[part.dish] += sign * line.quantity * part.quantity
    # Sorted, so that two orders lock their rows in the same order.
    rows = [{"day": order.day, "dish": dish, "quantity": sold[dish]} for dish in sorted(sold)]
    new = upsert(session, Sale)
    adding = new.on_conflict_do_update(
        index_elements=["day", "dish"], set_={"quantity": Sale.quantity + new.excluded.quantity}
    )
    session.connection().execute(adding, rows)


def takings(session: Session, since: date, currency: str, until: date = date.max) -> Sequence[tuple[date, int, int]]:
    """The day, its number of orders, and their sum."""
    query = select(col(Order.day), func.count(), func.sum(Order.total))
    counted = Order.currency == currency, col(Order.status).not_in(VOID), ~col(Order.trial)
    sold = query.where(col(Order.day).between(since, until), *counted)
    return [(day, count, int(total)) for day, count, total in session.exec(sold.group_by(col(Order.day)))]


def best_sellers(session: Session, since: date, most: int, until: date = date.max) -> Sequence[tuple[str, int]]:
    quantity = func.sum(Sale.quantity)
    query = select(Sale.dish, quantity).where(col(Sale.day).between(since, until)).group_by(col(Sale.dish))
    return session.exec(query.having(quantity > 0).order_by(quantity.desc()).limit(most)).all()
