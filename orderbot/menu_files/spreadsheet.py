"""Make dishes from a sheet's rows: an owner's own list, or an export from Square or Clover."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from orderbot.menu_files.document import validated
from orderbot.menu_files.incoming import SIZES_OF, Incoming, check_dish_count
from orderbot.menu_files.prices import Prices
from orderbot.menu_files.sheets import HEADERS, Row, Sheet, Table, find_table
from orderbot.ordering.allergens import read_record
from orderbot.ordering.menu import Dish, Group
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import listed, parts

_MODIFIER_HEADERS = {
    "group": "modifier group name",
    "name": "modifier",
    "price": "price",
    "min": "required quantity",
    "max": "max quantity",
}
_YES, _NO = ("y", "yes", "true", "1", "x", "✓"), ("n", "no", "false", "0")


@dataclass
class _Entry:
    """A dish, and the price of each size that its rows give."""

    where: str
    fields: dict[str, Any]
    sizes: dict[str, tuple[Decimal, bool]] = field(default_factory=dict)  # price, and whether it is in stock


def read_menu(sheets: Sequence[Sheet], currency: str) -> Incoming:
    incoming, entries = Incoming(), dict[str, _Entry]()
    tables = []
    for sheet in sheets:
        if modifiers := find_table(sheet, _MODIFIER_HEADERS, {"group", "name"}):
            incoming.groups += _modifier_groups(modifiers, currency)
        elif table := find_table(sheet, HEADERS, {"name", "price"}):
            tables.append(table)
        elif sheet.rows and len(sheets) > 1:
            incoming.left_out.append(f'Sheet "{sheet.name}": no columns for a name and a price')
    if not tables:
        raise Refusal('No header row was found. The file needs columns such as "Name" and "Price".')
    for table in tables:
        _read_rows(table, currency, entries, incoming, section=table.sheet if tables[1:] else "")
        _mention_gaps(table, incoming)
    if not entries:
        raise Refusal("The file has no dishes to import." + "".join(f" {reason}." for reason in incoming.left_out[:3]))
    incoming.has_sizes = any("variation" in table.headers for table in tables)
    incoming.assigns_groups = any("groups" in table.headers for table in tables)
    known = {group.name for group in incoming.groups}
    for entry in entries.values():
        if missing := set(entry.fields.get("option_groups", ())) - known:
            raise Refusal(f'{entry.where}: the modifier group "{min(missing)}" is not in the file.')
    incoming.dishes = [_dish(entry, currency, incoming) for entry in entries.values()]
    return incoming


def _read_rows(table: Table, currency: str, entries: dict[str, _Entry], incoming: Incoming, section: str) -> None:
    prices = Prices(table.rows, table.headers["price"], currency)
    if prices.foreign:
        incoming.notices.append(
            f"The file's prices are in {listed(prices.foreign)}, which differs from the restaurant's currency, "
            f"{currency}. They are not converted. You can change the currency in Settings."
        )
    above: _Entry | None = None
    for row in table.rows:
        name = " ".join(row["name"].split())
        filled = [column for column in table.headers if row[column]]
        if not name and not row["price"] and filled != ["category"]:  # it continues the row above
            if above and row["groups"]:
                above.fields["option_groups"].append(row["groups"])
            elif above and "groups" not in table.headers:
                incoming.left_out.append(f"{row.where}: no name and no price")
        elif filled == ["category"] or (filled == ["name"] and "category" not in table.headers):
            section = name or row["category"]
            incoming.notices.append(f'{row.where}: "{section}" has no price, so it is read as a section heading.')
        elif filled == ["name"]:
            incoming.left_out.append(f"{name}: no price")
        elif not name and not (above and row["variation"]):
            raise Refusal(f"{row.where}: there is a price but no name.")
        elif (reason := _reason_to_skip(row)) or (price := prices.read(row)) is None:
            incoming.left_out.append(f"{name}: {reason or 'no fixed price'}")
            above = None
        else:
            above = (
                entries.setdefault(name.casefold(), _Entry(row.where, _fields(row, table, section))) if name else above
            )
            if above:
                _add_size(above, row, price)
            check_dish_count(len(entries))


def _flag(row: Row, column: str, usual: bool) -> bool:
    text = row.keyword(column)
    if text and text not in _YES + _NO:
        raise Refusal(f'{row.where}: "{row[column]}" under {column.replace("_", " ")} should be yes or no.')
    return text in _YES if text else usual


def _reason_to_skip(row: Row) -> str | None:
    if re.fullmatch(r"(grand |sub-?)?totals?:?|sum", row["name"], re.IGNORECASE):
        return "a sum, not a dish"
    if _flag(row, "hidden", False) or row.keyword("visibility") == "hidden":
        return "hidden"
    if _flag(row, "archived", False):
        return "archived"
    return "no fixed price" if row.keyword("price_type") not in ("", "fixed") else None


def _fields(row: Row, table: Table, section: str) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": row["name"]}
    category = row["category"]
    if "visibility" in table.headers:  # Square lists several, with their parents and ids
        category = re.sub(r"\s*\([A-Z0-9]{20,}\)", "", category).split(",")[0].split(">")[-1].strip()
    if category or section:
        fields["category"] = category or section
    if "description" in table.headers:
        fields["description"] = row["description"]
    for column in table.headers.keys() & {"ingredients", "aliases", "diets"}:
        fields[column] = parts(row[column])
    if table.headers.get("aliases", "").lower() == "alternate name" and not fields["aliases"]:
        del fields["aliases"]  # Clover always has this column, which is no reason to wipe the owner's aliases
    if "allergens" in table.headers:
        fields["allergens"] = _allergens(row)
    if "groups" in table.headers:
        fields["option_groups"] = [row["groups"]] if row["groups"] else []
    if table.headers.keys() & {"available", "sold_out", "visibility"}:
        fields["available"] = True
    return fields


def _allergens(row: Row) -> list[str] | None:
    recorded = read_record(row["allergens"])
    return None if recorded is None else recorded + (read_record(row["traces"]) or [])


def _add_size(entry: _Entry, row: Row, price: Decimal) -> None:
    """The dish is given the allergens of all of its rows."""
    if (known := entry.fields.get("allergens")) is not None:
        entry.fields["allergens"] = list(dict.fromkeys([*known, *(_allergens(row) or ())]))
    in_stock = (
        _flag(row, "available", True)
        and not _flag(row, "sold_out", False)
        and row.keyword("visibility") != "unavailable"
    )
    if entry.sizes.setdefault(row["variation"] or "Regular", (price, in_stock))[0] != price:
        raise Refusal(
            f'{row.where}: "{entry.fields["name"]}" is also in {entry.where.lower()}, at another price. '
            "Give each its own name or size."
        )


def _dish(entry: _Entry, currency: str, incoming: Incoming) -> Dish:
    """Several sizes become a required choice, priced above the cheapest."""
    fields, base = entry.fields, min(price for price, _ in entry.sizes.values())
    any_in_stock = any(in_stock for _, in_stock in entry.sizes.values())
    if "available" in fields:
        fields["available"] = any_in_stock
    if len(entry.sizes) > 1:
        options = [
            {
                "name": name,
                "price": price - base,
                "available": (in_stock or not any_in_stock) if "available" in fields else None,
            }
            for name, (price, in_stock) in entry.sizes.items()
        ]
        options = [{key: value for key, value in option.items() if value is not None} for option in options]
        group = {"name": f"{SIZES_OF}{fields['name'][:190]})", "min": 1, "max": 1, "options": options}
        incoming.groups.append(validated(Group, group, entry.where, currency))
        fields["option_groups"] = [incoming.groups[-1].name, *fields.get("option_groups", ())]
    return validated(Dish, {**fields, "price": base}, entry.where, currency)


def _modifier_groups(table: Table, currency: str) -> list[Group]:
    prices = Prices(table.rows, "", currency)
    groups: dict[str, tuple[str, dict[str, Any]]] = {}
    name = ""
    for row in table.rows:
        name = row["group"] or name
        most = row["max"] if row["max"] not in ("", "0") else None
        _, group = groups.setdefault(
            name, (row.where, {"name": name, "min": row["min"] or 0, "max": most, "options": []})
        )
        if row["name"]:
            group["options"].append({"name": row["name"], "price": prices.read(row) if row["price"] else 0})
    return [validated(Group, group, where, currency) for where, group in groups.values()]


def _mention_gaps(table: Table, incoming: Incoming) -> None:
    if "visibility" in table.headers:
        incoming.notices.append(
            "Square exports no modifier options or allergens, so these are still to fill in on the Menu page."
        )
    elif table.unused and "groups" not in table.headers:
        incoming.left_out.append(f"The column{'s' if table.unused[1:] else ''} {listed(table.unused)}: not used")
