"""The counters behind order numbers and ids, which can be ahead of the rows."""

from typing import Any

from sqlalchemy import Table, func, inspect, text
from sqlmodel import Session, select


def last_number(session: Session, table: Table) -> int:
    """The highest that has been given out."""
    connection = session.connection()
    numbers: list[Any] = [connection.scalar(select(func.max(table.autoincrement_column)))]
    if connection.dialect.name == "sqlite" and inspect(connection).has_table("sqlite_sequence"):
        numbers.append(connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :n"), {"n": table.name}))
    return max(int(number or 0) for number in numbers)


def go_on_after(session: Session, table: Table, number: int) -> None:
    connection, (column,) = session.connection(), table.primary_key
    values = {"table": table.name, "column": column.name, "number": number}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :number)"), values)
    elif number:
        connection.execute(text("SELECT setval(pg_get_serial_sequence(:table, :column), :number)"), values)
