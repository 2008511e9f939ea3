"""The functions that an engine or an outside agent may call."""

from importlib import import_module

from orderbot.tools.registry import TOOLS

__all__ = ["TOOLS"]

# Importing a module declares its functions. A model reads them in this order.
_MODULES = ("cart", "checkout", "browsing", "advice", "placed", "allergies", "customer", "restaurant", "pointing_out")
for _module in _MODULES:
    import_module(f"{__name__}.{_module}")
