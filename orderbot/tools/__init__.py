"""The functions that an engine or an outside agent may call, and the wording of their results."""

from orderbot.tools import browsing, cart, checkout, customer, placed, restaurant  # noqa: F401  importing declares them
from orderbot.tools.registry import TOOLS

__all__ = ["TOOLS"]
