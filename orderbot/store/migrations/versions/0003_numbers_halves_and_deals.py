"""Give dishes numbers, tags, hours and parts, and groups halves, free choices and repeats."""

import sqlalchemy as sa
from alembic import op
from sqlmodel.sql import sqltypes

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("dish", sa.Column("code", sqltypes.AutoString(), nullable=False, server_default=""))
    for name in ("pieces", "serves"):
        op.add_column("dish", sa.Column(name, sa.Integer(), nullable=True))
    for name, empty in {"tags": "[]", "hours": "{}", "fulfilment": "[]", "parts": "[]"}.items():
        op.add_column("dish", sa.Column(name, sa.JSON(), nullable=False, server_default=empty))
    op.add_column("option_group", sa.Column("free", sa.Integer(), nullable=False, server_default="0"))
    for name in ("halves", "repeats"):
        op.add_column("option_group", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
