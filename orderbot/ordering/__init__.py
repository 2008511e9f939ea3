"""Menus, carts, bills and a restaurant's rules. Plain Python with no I/O."""
