"""What is unsure about how a table's cells fall into columns."""

import re
from collections.abc import Iterator
from statistics import mode

from orderbot.menu_files.columns import PRICE_ROLES, ROLES, UNUSED, is_cost, is_other_figure, text_of
from orderbot.menu_files.numbers import bare_code
from orderbot.menu_files.prices import is_amount
from orderbot.menu_files.tables import Column, Row, Table
from orderbot.ordering.allergens import majors
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import listed

_QUOTES = "Put quotes round any text or price with a comma."
_LISTS_FOODS = ("name", "allergens", "traces", "ingredients")


def open_question(table: Table) -> str:
    """Why the table cannot be read until the owner says which column is which. Empty if it can be."""
    roles = {"name": ["name"], "price": PRICE_ROLES}
    if missing := [what for what in roles if not table.having(*roles[what])]:
        headers = listed(column.title for column in table.columns if column.header)
        cause = f"No column is known to hold the {listed(missing, 'or')}, among {headers}"
        return cause if headers else "No header row was found"
    for price in table.having("price"):
        rivals = [
            column.title
            for column in (*_unused_prices(table), *table.having("size_price"))
            if is_cost(price.header) or (column.named_role, column.rank) == ("price", price.rank)
        ]
        if rivals and not price.chosen:
            return f"Of two columns, {price.title} and {rivals[0]}, either could be what customers pay"
    return ""


def _unused_prices(table: Table) -> list[Column]:
    return [
        column
        for column in table.having(UNUSED)
        if column.holds_amounts and not column.chosen and not is_cost(column.header)
        if column.named_role == "price" or not (table.till or is_other_figure(column.header) or _counts_rows(column))
    ]


def _counts_rows(column: Column) -> bool:
    return column.at == 0 and all(text_of(cell).isdecimal() for cell in column.samples)


def _counts_from_one(column: Column) -> bool:
    """As the rows of a list do, and the dishes of some menus. A header such as "Dish no" says which."""
    codes = [bare_code(text_of(cell)) for cell in column.samples]
    return column.rank > 0 and codes == [str(count) for count in range(1, len(codes) + 1)]


def may_hold_dishes(table: Table) -> bool:
    return bool(table.having(*PRICE_ROLES) or _unused_prices(table)) and not any(c.chosen for c in table.columns)


def column_doubts(table: Table) -> Iterator[str]:
    prices = _unused_prices(table)
    for column in table.columns:
        if column.chosen or not column.samples:
            continue
        if not column.is_used:
            yield from _why_it_may_matter(table, column, prices)
        elif column.role in PRICE_ROLES and is_cost(column.header):
            yield f"{column.title} is read as the price that customers pay."
        elif column.role == "size_price" and any(price.samples for price in table.having("price")):
            yield f"{column.title} is read as the whole price of that size, not as a surcharge."
        elif column.role == "available" and {*map(text_of, column.samples)} <= {*"xX✓✔✅"}:
            yield f"Under {column.title}, both a mark and an empty cell are read as available."
        elif column.role == "code" and _counts_from_one(column):
            yield (
                f"{column.title} is read as the numbers that customers order by. "
                f"If it only counts the rows, mark it as {ROLES[UNUSED].label}."
            )
        elif column.role == "name" and column.holds_amounts:
            yield f"{column.title} is read as the dishes' names, but holds numbers."


def _why_it_may_matter(table: Table, unused: Column, prices: list[Column]) -> Iterator[str]:
    title, example = unused.title[0].upper() + unused.title[1:], text_of(unused.samples[0])[:40]
    winners = [] if unused.named_role == UNUSED or is_cost(unused.header) else table.having(unused.named_role)
    if winners and not winners[0].chosen:
        yield f"{winners[0].title} is read as {ROLES[unused.named_role].label}, and {unused.title} is not used."
    elif not winners and unused in prices:
        yield f'{title} is not used, but seems to hold prices, such as "{example}".'
    elif re.search(r"(?i)allerg|may contain|traces", unused.header) or majors(unused.header):
        yield f"{title} is not used, but seems to be about allergens."
    elif not unused.header and table.header_width:
        yield f'{title} has no header and is not used, but holds "{example}".'


def spills(table: Table) -> dict[int, str]:
    """By row number, each doubt that a comma has pushed a part of one cell into the next. A cut price is refused."""
    found = {}
    if table.sheet.separator and table.header_width and table.rows:
        usual = max(table.header_width, mode(len(row.cells) for row in table.rows))
        for row in table.rows:
            if any(text_of(cell) for cell in row.cells[table.header_width :]):
                raise Refusal(f"{row.where} has more cells than the header. {_QUOTES}")
            if len(row.cells) > usual:
                found[row.number] = f"{row.where} has one cell more than the others, so some may have moved. {_QUOTES}"
    if cut := next(_cut_prices(table), None):
        raise Refusal(f"{_cut_in_two(*cut)} If they are two, write the first with decimals, as in 90.00.")
    return found | {row.number: _cut_in_two(row, at) for row, at in _cut_allergens(table)}


def _cut_in_two(row: Row, at: int) -> str:
    both = f'"{row.text(at)[:40]}" and "{row.text(at + 1)[:40]}"'
    return f'{row.where} ("{row["name"][:60]}"): {both} may be one cell cut in two. {_QUOTES}'


def _cut_allergens(table: Table) -> Iterator[tuple[Row, int]]:
    """As in `Cake,3.00,egg, peanuts`."""
    roles = {column.at: column.role for column in table.columns}
    for column in table.having("allergens", "traces"):
        if (beside := roles.get(column.at + 1, UNUSED)) not in _LISTS_FOODS:
            most_words = 6 if beside == UNUSED else 2  # a description may speak of cheese
            for row in table.rows:
                own, rest = row.text(column.at), row.text(column.at + 1)[:100]
                named = majors(rest) if own and len(rest.split()) <= most_words else None
                if named and named - majors(own[:500]):
                    yield row, column.at


def _cut_prices(table: Table) -> Iterator[tuple[Row, int]]:
    """As in `Banquet,1,250.00`. Also `Tea,2,50`, unless the next column has numbers of its own."""
    figures = {
        column.at
        for column in table.columns
        if column.chosen or {column.role, column.named_role} & {*PRICE_ROLES} or is_other_figure(column.header)
    }
    for at in (column.at for column in table.having(*PRICE_ROLES) if table.sheet.separator == ","):
        joined = [(row, f"{row.text(at)},{row.text(at + 1)}") for row in table.rows if is_amount(row.cell(at + 1))]
        has_numbers = at + 1 in figures or not all(is_amount(both) for _, both in joined)
        for row, both in joined:
            if is_amount(both) and (not has_numbers or re.search(r"\d,\d{3}\.\d\d", both)):
                yield row, at
