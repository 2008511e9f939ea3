"""The schema. A change here needs a migration."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index
from sqlmodel import Field, SQLModel


class Restaurant(SQLModel, table=True):
    id: int = Field(default=1, primary_key=True)
    rules: dict[str, Any] = Field(sa_type=JSON)
    menu_version: int = 1  # tells each process when its copy of the menu is stale
    sample_menu: bool = False
    sample_rules: bool = False
    password_hash: str | None = None
    setup_hash: str | None = None


class MenuDish(SQLModel, table=True):
    __tablename__ = "dish"
    name: str = Field(primary_key=True)
    position: int
    category: str
    price: int = Field(sa_type=BigInteger)
    description: str
    aliases: list[str] = Field(sa_type=JSON)
    ingredients: list[str] = Field(sa_type=JSON)
    allergens: list[str] | None = Field(sa_type=JSON)
    diets: list[str] = Field(sa_type=JSON)
    option_groups: list[str] = Field(sa_type=JSON)
    available: bool
    code: str
    tags: list[str] = Field(sa_type=JSON)
    pieces: int | None
    serves: int | None
    hours: dict[str, list[str]] = Field(sa_type=JSON)
    fulfilment: list[str] = Field(sa_type=JSON)
    parts: list[dict[str, Any]] = Field(sa_type=JSON)


class MenuGroup(SQLModel, table=True):
    __tablename__ = "option_group"
    name: str = Field(primary_key=True)
    position: int
    min: int
    max: int | None
    options: list[dict[str, Any]] = Field(sa_type=JSON)
    halves: bool
    free: int
    repeats: bool


class Conversation(SQLModel, table=True):
    id: str = Field(primary_key=True)
    state: str
    updated_at: datetime = Field(index=True)
    help_asked_at: datetime | None = Field(default=None, index=True)
    help_is_for_allergy: bool = False
    origin: str = ""  # the network or the key that it comes from


class Turn(SQLModel, table=True):
    __table_args__ = (
        Index("ix_turn_conversation", "conversation_id", "id"),
        Index("ix_turn_message", "conversation_id", "message_id"),
    )
    id: int | None = Field(default=None, primary_key=True)
    conversation_id: str = Field(foreign_key="conversation.id", ondelete="CASCADE")
    at: datetime = Field(index=True)
    message_id: str | None = None
    message: str
    reply: str
    order_number: int | None = None
    trace: str


class Order(SQLModel, table=True):
    __tablename__ = "placed_order"
    __table_args__ = (Index("ix_order_conversation", "conversation_id", "number"), {"sqlite_autoincrement": True})
    number: int | None = Field(default=None, primary_key=True)
    read_back: str = Field(unique=True)  # one read-back gives at most one order
    conversation_id: str | None  # None once the customer's details are erased
    status: str = Field(index=True)
    version: int = 1
    placed_at: datetime
    due_at: datetime
    day: date = Field(index=True)  # in the restaurant's time zone
    currency: str
    total: int = Field(sa_type=BigInteger)
    bill: str
    fulfilment: str
    address: str = ""
    table: str = ""
    name: str = ""
    phone: str = ""
    note: str = ""
    allergies: list[str] = Field(default=[], sa_type=JSON)
    erase_when_done: bool = False
    origin: str = ""  # the network or the key that it came from
    trial: bool = False  # made on the sample menu, which has since been replaced


class Sale(SQLModel, table=True):
    """A running sum for the sales page, so that it need not read every order."""

    day: date = Field(primary_key=True)
    dish: str = Field(primary_key=True)
    quantity: int


class Miss(SQLModel, table=True):
    """Something a customer asked for that was not understood or not on the menu."""

    id: int | None = Field(default=None, primary_key=True)
    conversation_id: str = Field(foreign_key="conversation.id", ondelete="CASCADE", index=True)
    at: datetime = Field(index=True)
    text: str
    understood: bool


class ApiKey(SQLModel, table=True):
    __tablename__ = "api_key"
    id: int | None = Field(default=None, primary_key=True)
    name: str
    hash: str = Field(unique=True)
    staff: bool
    created_at: datetime
    revoked: bool = False


class StaffSession(SQLModel, table=True):
    __tablename__ = "staff_session"
    hash: str = Field(primary_key=True)
    expires_at: datetime


class Tally(SQLModel, table=True):
    """How much of a limit is used by calls that count until `expires_at`."""

    key: str = Field(primary_key=True)
    expires_at: datetime = Field(primary_key=True)
    count: int = Field(sa_type=BigInteger)
