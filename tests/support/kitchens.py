"""Orders and calls put straight into a database, for the kitchen to meet."""

import secrets
from datetime import UTC, datetime

from orderbot.ordering.bill import make_bill
from orderbot.ordering.cart import Details, Line
from orderbot.store import conversations, orders, shop


def place(session, conversation="visitor", origin="", allergies=(), **details):
    """One Chop Suey. Returns the order's number."""
    today = shop.load(session)
    return orders.place(
        session,
        read_back=secrets.token_hex(8),
        conversation=conversation,
        origin=origin,
        bill=make_bill([Line(id=1, dish="Chop Suey", quantity=1)], today.menu, today.rules, "pickup"),
        details=Details(**{"fulfilment": "pickup", **details}),
        allergies=list(allergies),
        rules=today.rules,
        now=datetime.now(UTC),
    ).number


def call_for_help(session, conversation, origin="", for_allergy=False):
    row = conversations.lock(session, conversation, now := datetime.now(UTC))
    row.origin, row.help_asked_at, row.help_is_for_allergy = origin, row.help_asked_at or now, for_allergy


def flood(session, count, origin="network:prank"):
    """From one network, under a new cookie for every other order."""
    for each in range(count):
        place(session, f"prank-{each // 2}", origin)
        call_for_help(session, f"prank-{each // 2}", origin)
