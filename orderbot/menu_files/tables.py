"""Find a sheet's header, and give each column its role: by the owner's choice, or else by its header."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile, zip_longest
from statistics import mode

from orderbot.menu_files.columns import (
    HEADER_WITHIN,
    MODIFIER_ROLES,
    PRICE_ROLES,
    ROLES,
    UNUSED,
    Cell,
    ColumnChoice,
    Role,
    is_cost,
    letter_of,
    location_roles,
    role_of,
    roles_named,
    text_of,
    till_of,
)
from orderbot.menu_files.numbers import are_codes
from orderbot.menu_files.prices import is_amount
from orderbot.menu_files.sheets import Sheet
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import fold, listed

_SAMPLED = 50


@dataclass(eq=False)
class Column:
    at: int
    header: str
    samples: list[Cell] = field(default_factory=list)  # its first cells that are not empty
    role: str = UNUSED
    named_role: str = UNUSED  # what its header alone would make it
    rank: int = 0
    chosen: bool = False

    @property
    def letter(self) -> str:
        return letter_of(self.at)

    @property
    def title(self) -> str:
        return f'"{self.header[:60]}"' if self.header else f"column {self.letter}"

    @property
    def is_used(self) -> bool:
        return self.role != UNUSED

    @cached_property
    def holds_amounts(self) -> bool:
        return 2 * sum(map(is_amount, self.samples)) > len(self.samples)


@dataclass
class Row:
    table: "Table"
    number: int
    cells: Sequence[Cell]

    @property
    def where(self) -> str:
        return f'Sheet "{self.table.sheet.name}", row {self.number}' if self.table.sheet.name else f"Row {self.number}"

    def cell(self, at: int) -> Cell:
        return self.cells[at] if at < len(self.cells) else ""

    def text(self, at: int) -> str:
        return text_of(self.cell(at))

    def __getitem__(self, role: str) -> str:
        return ", ".join(filter(None, (self.text(column.at) for column in self.table.having(role))))

    def keyword(self, role: str) -> str:
        return fold(self[role][:50]).rstrip(".!")


class Table:
    def __init__(self, sheet: Sheet, choices: Sequence[ColumnChoice]) -> None:
        self.sheet = sheet
        self.prefix = f'Sheet "{sheet.name}": ' if sheet.name else ""  # for a message about the table
        top, header = _find_header(sheet)
        self.header_width = len(header)
        headers = [text_of(cell)[:200] for cell in header]
        self.above = [Row(self, number, cells) for number, cells in sheet.rows.items() if number < top]
        self.rows = [
            Row(self, number, cells) for number, cells in sheet.rows.items() if number > top and cells != header
        ]
        self.columns = _columns(headers, self.rows)
        self.till = till_of(headers)
        self.holds_modifiers = _heads_modifiers(header)
        self.roles = MODIFIER_ROLES if self.holds_modifiers else ROLES
        _assign_by_header(self.columns, self.roles)
        for choice in choices:
            self._choose(choice)
        self._having: dict[str, list[Column]] = {}
        for column in self.columns:
            self._having.setdefault(column.role, []).append(column)

    def having(self, *roles: str) -> list[Column]:
        return [column for role in roles for column in self._having.get(role, ())]

    def reference(self, column: Column) -> str:
        return f"{self.sheet.name}!{column.letter}"

    def called(self, name: str) -> list[Column]:
        """A header comes before a letter: "L" may be the large size."""
        by_header = [column for column in self.columns if column.header.casefold() == name.casefold() != ""]
        by_place = [
            column for column in self.columns if name == self.reference(column) or name.upper() == column.letter
        ]
        return [] if self.holds_modifiers else (by_header or by_place)[:1]

    def _choose(self, choice: ColumnChoice) -> None:
        for column in self.called(choice.column):
            for other in self.columns:
                if other.role == choice.role and not ROLES[choice.role].many:
                    other.role = UNUSED
            column.role, column.chosen = choice.role, True

    def summary(self) -> str:
        """What was read as which column."""
        used = [f"{column.title} as {self.roles[column.role].label}" for column in self.columns if column.is_used]
        unused = [column.title for column in self.having(UNUSED) if column.samples]
        return f"{self.prefix}Read {listed(used, most=30)}." + (
            f" Not used: {listed(unused, most=30)}." if unused else ""
        )


def tables_of(sheets: Sequence[Sheet], choices: Sequence[ColumnChoice]) -> list[Table]:
    for choice in choices:
        if choice.role not in ROLES:
            raise Refusal(f'A column cannot be read as "{choice.role}". It can be {listed(ROLES, "or", most=30)}.')
    tables = [Table(sheet, choices) for sheet in sheets if sheet.rows or not sheet.visible]
    for choice in choices:
        if not any(table.called(choice.column) for table in tables):
            titles = listed(dict.fromkeys(column.title for table in tables for column in table.columns), most=30)
            raise Refusal(f'The file has no column "{choice.column}". It has {titles or "none"}.')
    return tables


def _heads_modifiers(row: Sequence[Cell]) -> bool:
    return {"group", "name"} <= roles_named(row, MODIFIER_ROLES)


def _find_header(sheet: Sheet) -> tuple[int, Sequence[Cell]]:
    """Its number and its cells. With no header, row 0 and no cells."""
    rows = dict(islice(sheet.rows.items(), HEADER_WITHIN))
    named = {number: roles_named(cells) for number, cells in rows.items()}

    def may_head(number: int) -> bool:
        return "name" in named[number] or not any(map(_is_price, rows[number]))

    def likeness(number: int) -> tuple[int, int, int]:
        return len(named[number]), len(rows[number]) - rows[number].count(""), number

    sure = (n for n in rows if _heads_modifiers(rows[n]) or ("name" in named[n] and named[n] & {*PRICE_ROLES}))
    width = mode(map(len, reversed(rows.values()))) if rows else 0  # a title is narrower
    likely = (n for n in takewhile(may_head, rows) if likeness(n)[1] > 1 and (named[n] or len(rows[n]) >= width))
    top = next(sure, 0) or max(likely, key=likeness, default=0)
    header, below = rows.get(top, []), rows.get(top + 1, [])
    if top and sum(map(bool, below)) > 1 and all(roles_named([cell]) == {"size_price"} for cell in below if cell):
        # "Price" in a merged cell, over "Small" and "Large"
        return top + 1, [lower or upper for upper, lower in zip_longest(header, below, fillvalue="")]
    return top, header


def _is_price(cell: Cell) -> bool:
    return is_amount(cell) and not re.fullmatch(r"20\d\d", text_of(cell))  # a title may have a year beside it


def _columns(headers: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    found = {at: Column(at, header) for at, header in enumerate(headers) if header}
    for row in rows:
        for at, cell in enumerate(row.cells):
            if cell != "" and not (at in found and len(found[at].samples) == _SAMPLED) and text_of(cell):
                found.setdefault(at, Column(at, "")).samples.append(cell)
    return [found[at] for at in sorted(found)]


def _assign_by_header(columns: Sequence[Column], roles: Mapping[str, Role]) -> None:
    """Of two columns that fit one role, a filled one wins, then the better header, then the first."""
    locations = location_roles([column.header for column in columns]) if roles is ROLES else {}
    is_till = till_of(column.header for column in columns)
    for column in columns:
        header = column.header
        column.named_role, column.rank = (locations[header], 0) if header in locations else role_of(header, roles)
        if column.named_role == "size_price" and column.samples and not any(map(is_amount, column.samples)):
            column.named_role = UNUSED  # "Medium" may be how hot it is
        if column.named_role == "code" and (is_till or (column.samples and not are_codes(column.samples))):
            column.named_role = UNUSED  # a stock code, which no customer knows
    taken = {UNUSED}
    for column in sorted(columns, key=_precedence):
        if column.named_role not in taken:
            column.role = column.named_role
            taken |= set() if roles[column.role].many else {column.role}


def _precedence(column: Column) -> tuple[bool, int]:
    # An empty "Price" still beats "Cost", and an empty local price stays with its own location.
    may_win = bool(column.samples) and not is_cost(column.header)
    return not may_win and column.named_role != "local_price", column.rank
