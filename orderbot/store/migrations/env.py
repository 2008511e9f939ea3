"""Alembic's entry: the product passes its connection, and the `alembic` command uses the configured database."""

from alembic import context
from sqlalchemy import Connection
from sqlmodel import SQLModel

from orderbot.settings import Settings
from orderbot.store import tables  # noqa: F401  fills the metadata
from orderbot.store.database import Database


def migrate(connection: Connection) -> None:
    context.configure(
        connection=connection, target_metadata=SQLModel.metadata, render_as_batch=True, user_module_prefix="sqltypes."
    )
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with Database(Settings().database_url).write() as session:
        migrate(session.connection())
