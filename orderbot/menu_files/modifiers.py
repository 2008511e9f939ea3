"""Make option groups from Clover's sheet of modifier groups."""

from collections import Counter
from typing import Any

from orderbot.menu_files.dishes import price_in
from orderbot.menu_files.document import validated
from orderbot.menu_files.incoming import Incoming
from orderbot.menu_files.prices import Prices
from orderbot.menu_files.tables import Row, Table
from orderbot.ordering.dishes import Group
from orderbot.ordering.words import listed


def add_modifier_groups(table: Table, currency: str, incoming: Incoming) -> None:
    prices = Prices((row["price"] for row in table.rows), (), currency)
    seen, unasked = Counter[str](), []
    for rows in _by_group(table):
        first = rows[0]
        name = first["group"]
        seen[name.casefold()] += 1
        if (count := seen[name.casefold()]) > 1:
            name = f"{name} ({count})"
            incoming.doubts.append(
                f'{first.where}: a second group is called "{first["group"]}", and the file does not say which dishes '
                f'have which. They all get the first. This one is kept as "{name}", to give to dishes on the Menu page.'
            )
        fields = {
            "name": name,
            "min": first["min"] or 0,
            "max": None if first["max"] in ("", "0") else first["max"],
            "options": [option for row in rows if (option := _option(row, prices, incoming))],
        }
        incoming.groups.append(group := validated(Group, fields, first.where, currency))
        unasked += [name] if first.keyword("pops_up") in ("yes", "y", "true") and not group.min else []
    if unasked:
        incoming.doubts.append(
            f"Set to pop up automatically in Clover, but with no required quantity: {listed(unasked)}. "
            "Customers can choose from these, but are not asked to. Make a group required on the Menu page."
        )


def _by_group(table: Table) -> list[list[Row]]:
    """A row with no group continues the one above. So does one that repeats its name, unless its id differs."""
    groups: list[list[Row]] = []
    for row in table.rows:
        if not groups or any(row[role] not in ("", groups[-1][0][role]) for role in ("id", "group")):
            groups.append([])
        groups[-1].append(row)
    return groups


def _option(row: Row, prices: Prices, incoming: Incoming) -> dict[str, Any] | None:
    price = price_in(row, row.table.having("price")[0], prices) if row["price"] else 0
    if price is None:
        incoming.left_out.append(f"{row.where}: the option {row['name']} has no fixed price")
    return {"name": row["name"], "price": price} if row["name"] and price is not None else None
