"""Sort a table's rows into section headings and the rows of each dish."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from orderbot.menu_files.columns import PRICE_ROLES, text_of
from orderbot.menu_files.incoming import Incoming
from orderbot.menu_files.numbers import is_code
from orderbot.menu_files.prices import is_amount
from orderbot.menu_files.tables import Row, Table
from orderbot.ordering.words import listed

_SECTION_NAME = re.compile(
    r"(.* )?(starters|appeti[sz]ers|mains|courses?|entr[eé]es|sides|desserts|drinks|beverages|soups|salads|specials"
    r"|dishes|plates|pizzas|burgers|sandwiches|curries|extras|wines|beers|cocktails|menu)|breakfast|lunch|dinner|.*:",
    re.IGNORECASE,
)


@dataclass
class Entry:
    """A row with a name, and the nameless rows that continue it."""

    name: str
    section: str
    rows: list[Row] = field(default_factory=list)


def entries_of(table: Table, section: str, incoming: Incoming) -> Iterator[Entry]:
    """`section` holds until the table names one."""
    headings = _headings(table, incoming)
    # Where a section is written beside each dish, an empty cell may be a slip. Elsewhere it means "as above".
    repeats = any(one["category"] == two["category"] != "" for one, two in pairwise(table.rows) if one["name"])
    entry = None
    for row in table.rows:
        if row.number in headings:
            section = headings[row.number]
        elif name := " ".join(row["name"].split()):
            yield from filter(None, [entry])
            if table.till:
                section = _till_section(row, name, incoming)
            elif row["category"]:
                section = " ".join(row["category"].split())
            elif repeats and section:
                incoming.doubts.append(f'{row.where}: "{name[:60]}" has no section, so it is put in {section[:60]}.')
            entry = Entry(name, section, [row])
        elif entry and _filled(row) and (row["size"] or not _is_priced(row)):
            _continue(entry, row, incoming)
        elif _is_priced(row):
            incoming.doubts.append(f"{row.where} has a price but no name, so it is left out.")
        elif not table.till and any(map(text_of, row.cells)):  # a till continues a row for each tax rate
            incoming.left_out.append(f"{row.where}: no name and no price")
    yield from filter(None, [entry])


def _filled(row: Row) -> set[str]:
    """A number says nothing of what a row is: its column may count every row, or hold the headings too."""
    return {column.role for column in row.table.columns if column.is_used and row.text(column.at)} - {"code"}


def _is_priced(row: Row) -> bool:
    return any(row[role] for role in PRICE_ROLES)


def _is_figure(text: str, row: Row) -> bool:
    return is_amount(text) or (text == row["code"] and is_code(text))


def _continue(entry: Entry, row: Row, incoming: Incoming) -> None:
    entry.rows.append(row)
    if row.table.till and row["category"]:
        _mention_other_sections(entry.name, [row["category"]], incoming)
    elif not row.table.till and not row["size"]:
        incoming.doubts.append(f'{row.where} has no name and no price, so it is read as more of "{entry.name[:60]}".')


def _till_section(row: Row, name: str, incoming: Incoming) -> str:
    """Square lists several, with their parents and ids: "Food > Wraps\\, Pitas (AAAA5A7Y2QHF3CRRAJ3IYZKU), New"."""
    if row.table.till != "Square":
        return row["category"]
    paths = re.split(r"(?<!\\),", re.sub(r" \([A-Z0-9]{20,}\)", "", row["category"]))
    first, *others = (re.sub(r"\\(.)", r"\1", re.split(r"(?<!\\)>", path)[-1]).strip() for path in paths)
    _mention_other_sections(name, others, incoming)
    return first


def _mention_other_sections(name: str, others: list[str], incoming: Incoming) -> None:
    if others:
        incoming.notices.append(f"A dish has one section, so {name} is not also put in {listed(others)}.")


def _headings(table: Table, incoming: Incoming) -> dict[int, str]:
    """By row number. A till writes none."""
    found: dict[int, str] = {}
    shapes: set[tuple[bool, ...]] = set()  # of the headings so far: with a description? a number? in capitals?
    for before, row, after in zip([None, *table.rows], table.rows, [*table.rows[1:], None], strict=False):
        if table.till or not after or _is_priced(row):
            continue
        filled, text = _filled(row), row["category"] or row["name"] or row.text(0)
        if filled - {"description"} == {"category"} or (not filled and text and not _is_figure(text, row)):
            found[row.number] = text
        elif filled - {"description"} == {"name"} and not table.having("category") and after["name"]:
            # A heading, or a dish that lacks its price?
            sure = _SECTION_NAME.fullmatch(text[:200]) or (text.isupper() and not after["name"].isupper())
            set_apart = before is None or before.number < row.number - 1
            shape = ("description" in filled, bool(row["code"]), text.isupper())
            if sure or set_apart or shape in shapes:
                found[row.number] = text
                shapes.add(shape)
            if not sure:
                reading = "a section heading, not a dish" if row.number in found else "a dish, not a section heading"
                incoming.doubts.append(f'{row.where}: "{text[:60]}" has no price, and is read as {reading}.')
    if found:
        incoming.notices.append(f"Read as section headings: {listed(text[:60] for text in found.values())}.")
    return {number: " ".join(text.split()).rstrip(":") for number, text in found.items()}
