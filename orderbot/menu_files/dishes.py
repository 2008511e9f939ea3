"""Make one dish from its rows: its sizes, its stock and its allergens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from orderbot.menu_files.columns import ROLES, size_named
from orderbot.menu_files.document import validated
from orderbot.menu_files.incoming import NOT_COMPLETE, SIZES_OF, Incoming
from orderbot.menu_files.numbers import bare_code, is_code, people_in
from orderbot.menu_files.prices import Prices
from orderbot.menu_files.tables import Column, Row
from orderbot.ordering.allergens import read_record
from orderbot.ordering.dishes import Dish, Group
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import parts

_YES_OR_NO = {True: r"y|yes|true|x|[✓✔✅]\W?|[1-9]\d*", False: r"n|no|false|[✗✘❌]|0|-\d+"}
_STOCK_WORDS = {
    True: "in( stock)?|available|active|on( sale)?|low( stock)?|limited",
    False: "out( of stock)?|oos|sold[ -]?out|(un|not )available|not in stock|no stock|inactive|off|discontinued|86e?d",
}
_MEANS_IN_STOCK = {"available": True, "sold_out": False}  # what "yes" says under each


class Size(NamedTuple):
    name: str
    price: Decimal
    in_stock: bool
    row: Row


def flag(row: Row, role: str, incoming: Incoming, *, usual: bool) -> bool:
    text = row.keyword(role)
    for answer in (True, False):
        if role in _MEANS_IN_STOCK and re.fullmatch(_STOCK_WORDS[answer], text):
            return answer == _MEANS_IN_STOCK[role]
        if re.fullmatch(_YES_OR_NO[answer], text):
            return answer
    if text:
        incoming.doubts.append(
            f'{row.where}: "{row[role][:40]}" under {ROLES[role].label} is read as {"yes" if usual else "no"}.'
        )
    return usual


def reason_to_skip(row: Row, incoming: Incoming) -> str:
    reasons = {
        "a sum, not a dish": re.fullmatch(r"(grand |sub-?)?totals?:?|sum", row["name"], re.IGNORECASE),
        "hidden": flag(row, "hidden", incoming, usual=False) or row.keyword("visibility") == "hidden",
        "archived": flag(row, "archived", incoming, usual=False),
        "not sold at this location": not flag(row, "enabled", incoming, usual=True),
        "no fixed price": row.keyword("price_type") not in ("", "fixed"),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def price_in(row: Row, column: Column, prices: Prices) -> Decimal | None:
    try:
        return prices.read(row.cell(column.at))
    except ValueError as error:
        raise Refusal(f'{row.where} ("{row["name"][:60]}"): {error}.') from None


def sizes_in(row: Row, prices: Prices, incoming: Incoming) -> Iterator[Size]:
    """A location's own price replaces the general one. A size with no price is not sold."""
    in_stock = (
        flag(row, "available", incoming, usual=True)
        and not flag(row, "sold_out", incoming, usual=False)
        and row.keyword("visibility") != "unavailable"
    )
    general = [column for column in row.table.having("local_price", "price") if row.text(column.at)][:1]
    for column in (*general, *row.table.having("size_price")):
        if (price := price_in(row, column, prices)) is not None:
            own = (size_named(column.header) or f"Size {column.letter}") if column.role == "size_price" else ""
            yield Size(f"{row['size']} {own}".strip() or "Regular", price, in_stock, row)
        elif column.role == "size_price" and re.search(r"\w\w", row.text(column.at)):  # more than a dash or n/a
            incoming.left_out.append(f"{row['name'][:60]} ({size_named(column.header)}): no fixed price")


def allergens_of(rows: Iterable[Row], *, complete: bool) -> list[str] | None:
    """Those of all the rows."""
    known = [entry for row in rows for role in ("allergens", "traces") for entry in read_record(row[role]) or ()]
    if complete:
        return list(dict.fromkeys(known))
    return list(dict.fromkeys([*known, NOT_COMPLETE])) if known else None


def lacks_record(row: Row) -> bool:
    """An empty "May contain" adds nothing, but an empty "Allergens" is unknown."""
    return read_record(row["allergens"]) is None or row.keyword("traces") in ("?", "unknown", "tbc")


def _filled_in(rows: Sequence[Row], role: str) -> list[Row]:
    return [row for row in rows if row.keyword(role) not in ("", "-", "–", "—", "n/a")]


def _code_of(rows: Sequence[Row], incoming: Incoming) -> str:
    """A column that the owner chose may hold any kind of number."""
    code = ""
    for row in _filled_in(rows, "code"):
        if not (is_code(row["code"]) or row.table.having("code")[0].chosen):
            incoming.doubts.append(f'{row.where}: "{row["code"][:40]}" is not read, as it is no number like 46 or C3.')
        elif not code:
            code = bare_code(row["code"])
        elif code != bare_code(row["code"]):
            incoming.doubts.append(f'{row.where}: a dish has one number, so it is {code}, not "{row["code"][:40]}".')
    return code


def _serves(rows: Sequence[Row], incoming: Incoming) -> int | None:
    """What its smallest size does."""
    counts = []
    for row in _filled_in(rows, "serves"):
        if people := people_in(row.keyword("serves")):
            counts.append(people)
        else:
            incoming.doubts.append(f'{row.where}: "{row["serves"][:40]}" is not read, as it is no number of people.')
    return min(counts, default=None)


def described(rows: Sequence[Row], sizes: Sequence[Size], incoming: Incoming) -> dict[str, Any]:
    """The fields for which the dish's table has columns."""
    table = rows[0].table

    def gathered(role: str) -> list[str]:
        return list(dict.fromkeys(entry for row in rows for entry in parts(row[role])))

    fields: dict[str, Any] = {role: gathered(role) for role in ("ingredients", "aliases", "tags") if table.having(role)}
    if table.till and not fields.get("aliases"):
        fields.pop("aliases", None)  # Clover always has this column, which is no reason to wipe the owner's aliases
    if table.having("diets"):  # a wrap is not vegan because one of its fillings is
        suits = [{diet.casefold() for diet in parts(size.row["diets"])} for size in sizes if size.row["name"]]
        fields["diets"] = [diet for diet in parts(rows[0]["diets"]) if all(diet.casefold() in each for each in suits)]
    if table.having("description"):
        lines = [row["description"] for row in rows if not row["size"]]
        fields["description"] = " ".join(dict.fromkeys(lines)).strip() or next(
            filter(None, (r["description"] for r in rows)), ""
        )
    if table.having("code"):
        fields["code"] = _code_of(rows, incoming)
    if table.having("serves"):
        fields["serves"] = _serves(rows, incoming)
    if table.having("groups"):
        fields["option_groups"] = list(dict.fromkeys(row["groups"] for row in rows if row["groups"]))
    if table.having("available", "sold_out", "visibility"):
        fields["available"] = any(size.in_stock for size in sizes)
    return fields


def add_dish(fields: dict[str, Any], sizes: Sequence[Size], currency: str, incoming: Incoming) -> None:
    """Several sizes become a required choice, priced above the cheapest."""
    where, base = sizes[0].row.where, min(size.price for size in sizes)
    if base == 0:
        incoming.doubts.append(f'{where}: "{fields["name"][:60]}" can be ordered for nothing.')
    if sizes[1:]:
        options = [
            {"name": size.name, "price": size.price - base}
            | ({"available": size.in_stock or not fields["available"]} if "available" in fields else {})
            for size in sizes
        ]
        group = {"name": f"{SIZES_OF}{fields['name'][:190]})", "min": 1, "max": 1, "options": options}
        incoming.groups.append(validated(Group, group, where, currency))
        fields["option_groups"] = [incoming.groups[-1].name, *fields.get("option_groups", ())]
    incoming.dishes.append(validated(Dish, {**fields, "price": base}, where, currency))
