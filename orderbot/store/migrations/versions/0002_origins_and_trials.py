"""Record where an order came from, mark trial orders and allergy alerts, and never give out a number twice."""

import sqlalchemy as sa
from alembic import op
from sqlmodel.sql import sqltypes

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("conversation", sa.Column("origin", sqltypes.AutoString(), nullable=False, server_default=""))
    op.add_column(
        "conversation", sa.Column("help_is_for_allergy", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    # SQLite takes AUTOINCREMENT only in a new table.
    with op.batch_alter_table(
        "placed_order",
        recreate="always" if op.get_bind().dialect.name == "sqlite" else "never",
        table_kwargs={"sqlite_autoincrement": True},
    ) as orders:
        orders.add_column(sa.Column("origin", sqltypes.AutoString(), nullable=False, server_default=""))
        orders.add_column(sa.Column("trial", sa.Boolean(), nullable=False, server_default=sa.false()))
