"""Turn a CSV file or a workbook into rows of cells, and find the header among them."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from orderbot.menu_files.incoming import as_text
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import fold, storable

Cell = str | float
_HEADER_WITHIN = 30
_MOST_ROWS = 100_000
_MOST_UNPACKED = 100 * 1024 * 1024

# For each column, the headers that people and tills give it. An earlier one wins.
HEADERS = {
    "name": "item name, dish name, name, dish, item, menu item, product name, product, title, food, dishes, items",
    "price": "price, unit price, selling price, sale price, menu price, prices, cost, amount",
    "category": "category, categories, section, menu section, course, group, type, category name",
    "description": "description, details, desc, item description",
    "allergens": "allergens, allergen, allergies, allergy, allergen info, allergen information, allergy info, contains",
    "traces": "may contain, traces",
    "ingredients": "ingredients",
    "aliases": "aliases, alias, other names, also called, alternate name",
    "diets": "diets, diet, dietary",
    "available": "available, in stock, availability",
    "sold_out": "sold out",
    "variation": "variation name, variation, size",
    "groups": "modifier groups",
    "visibility": "square online item visibility, visibility",
    "hidden": "hidden",
    "archived": "archived",
    "price_type": "price type",
}


@dataclass
class Sheet:
    name: str
    rows: Sequence[Sequence[Cell]]


@dataclass
class Row:
    where: str
    cells: dict[str, Cell]

    def __getitem__(self, column: str) -> str:
        cell = self.cells.get(column, "")
        return storable(cell).strip() if isinstance(cell, str) else f"{cell:.15g}"

    def keyword(self, column: str) -> str:
        return fold(self[column]).rstrip(".")


@dataclass
class Table:
    sheet: str
    headers: dict[str, str]  # each column that was found, and its header as written
    unused: list[str]
    rows: list[Row]


def read_csv(data: bytes) -> Sheet:
    text = re.sub(r"\Asep=.\r?\n", "\n", as_text(data))

    def rows(separator: str, strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)

    def has_header(separator: str) -> bool:
        return any(
            {"name", "price"} <= _columns(row, HEADERS).keys() for row in islice(rows(separator), _HEADER_WITHIN)
        )

    try:
        return Sheet("", _bounded(rows(next(filter(has_header, ",;\t|"), ","), strict=True)))
    except csv.Error as error:
        raise Refusal(f"The file cannot be read as CSV: {error}. Look for a stray quotation mark.") from None


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        if (
            is_zipfile(BytesIO(data))
            and sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > _MOST_UNPACKED
        ):
            raise Refusal("The workbook unpacks to over 100 MB, which is the most that can be imported.")
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return [Sheet(name, _bounded(_cells(book, name))) for name in names]
    except CalamineError as error:
        raise Refusal(f"The file cannot be read as a workbook: {error}.") from None


def _cells(book: CalamineWorkbook, name: str) -> Iterator[list[Cell]]:
    for row in book.get_sheet_by_name(name, load_merged_cells=False).to_python(
        skip_empty_area=False, nrows=_MOST_ROWS + 1
    ):
        yield [float(cell) if type(cell) in (int, float) else str(cell) for cell in row]  # type: ignore[arg-type]


def _bounded(rows: Iterator[Sequence[Cell]]) -> list[Sequence[Cell]]:
    kept = list(islice(rows, _MOST_ROWS + 1))
    if len(kept) > _MOST_ROWS:
        raise Refusal(f"The file has more than {_MOST_ROWS:,} rows; a menu holds at most 10,000 dishes.")
    return kept


def _plain(header: Cell) -> str:
    """ "Price (€)" is "price"."""
    return " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*?\)|\[.*?\]|\b(usd|eur|gbp)\b", "", fold(str(header)[:200]))))


def _columns(row: Sequence[Cell], headers: Mapping[str, str]) -> dict[str, int]:
    plain = [_plain(cell) for cell in row]
    found = {
        column: [plain.index(name) for name in names.split(", ") if name in plain] for column, names in headers.items()
    }
    return {column: places[0] for column, places in found.items() if places}


def find_table(sheet: Sheet, headers: Mapping[str, str], needed: set[str]) -> Table | None:
    """The rows under the first header that has the needed columns. Empty rows and repeats of the header are skipped."""
    tops = (at for at, row in enumerate(sheet.rows[:_HEADER_WITHIN]) if needed <= _columns(row, headers).keys())
    if (top := next(tops, None)) is None:
        return None
    header, columns = sheet.rows[top], _columns(sheet.rows[top], headers)
    prefix = f'Sheet "{sheet.name}", row' if sheet.name else "Row"
    plain = [_plain(cell) for cell in header]
    if twice := [header[at] for at in columns.values() if plain.count(plain[at]) > 1]:
        raise Refusal(
            f'{prefix} {top + 1}: there are two columns named "{twice[0]}". Keep one, or give each size a row.'
        )
    rows = []
    for number, cells in enumerate(sheet.rows[top + 1 :], top + 2):
        if not sheet.name and any(str(cell).strip() for cell in cells[len(header) :]):
            raise Refusal(
                f"{prefix} {number} has more cells than the header. Put quotes round any text or price with a comma."
            )
        row = Row(f"{prefix} {number}", {column: cells[at] for column, at in columns.items() if at < len(cells)})
        if any(row[column] for column in columns) and cells != header:
            rows.append(row)
    unused = [str(cell).strip() for at, cell in enumerate(header) if at not in columns.values() and str(cell).strip()]
    return Table(sheet.name, {column: str(header[at]) for column, at in columns.items()}, unused, rows)
