"""The life of a placed order."""

from typing import Literal

Status = Literal["new", "accepted", "ready", "completed", "rejected", "cancelled"]

OPEN: tuple[Status, ...] = ("new", "accepted", "ready")
VOID: tuple[Status, ...] = ("rejected", "cancelled")

# For each status, those from which an order may reach it. Only the customer cancels.
REACHED_FROM: dict[Status, tuple[Status, ...]] = {
    "accepted": ("new",),
    "ready": ("accepted",),
    "completed": OPEN,
    "rejected": OPEN,
    "cancelled": ("new",),
}
