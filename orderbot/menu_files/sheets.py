"""Turn a CSV file or a workbook into rows of cells, within limits."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import islice

from orderbot.menu_files import workbook_process
from orderbot.menu_files.columns import HEADER_WITHIN, Cell, letter_of, roles_named
from orderbot.ordering.refusal import Refusal

_MOST_LINES = 2**20  # Excel's own limit: it may save that many empty ones
_MOST_ROWS = 50_000
_MOST_COLUMNS = 1000
_MOST_CELLS = 2_000_000
_LONGEST_CELL = 10_000
_MOST_SECONDS = 15
_STRAY = "Copy the menu into a new file, without any stray cell far from it."


@dataclass
class Sheet:
    name: str
    rows: dict[int, Sequence[Cell]]  # those that are not empty, by number
    visible: bool = True
    separator: str = ""  # of a CSV file


def read_csv(text: str) -> Sheet:
    text = re.sub(r"\Asep=.\r?\n", "\n", text)
    try:
        # A comma is last, as it loses a tie: in "Tea;2,50" it is the decimal mark.
        separator = max("\t;|,", key=lambda separator: _fit(text[:100_000], separator))
        return _bounded([Sheet("", _filled(enumerate(_rows(text, separator, strict=True), 1)), True, separator)])[0]
    except csv.Error as error:
        raise Refusal(f"The file cannot be read as CSV: {error}. Look for a stray quotation mark.") from None


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(text: str, separator: str) -> tuple[bool, int]:
    """Whether the separator brings out a header, and how many rows it splits."""
    split = [row for row in islice(filter(any, _rows(text, separator)), HEADER_WITHIN) if row[1:]]
    return any(len(roles_named(row)) > 1 for row in split), len(split)


def read_workbook(data: bytes) -> list[Sheet]:
    command = [sys.executable, "-P", workbook_process.__file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(f"The workbook takes over {_MOST_SECONDS} seconds to open. {_STRAY}") from None
    if done.returncode == workbook_process.REFUSED:
        raise Refusal(f"The file cannot be read as a workbook: {json.loads(done.stdout)}. {_STRAY}")
    if done.returncode:
        raise Refusal(f"The workbook is damaged, or spreads over too many cells to open. {_STRAY}")
    return _bounded([Sheet(name, _filled(rows), visible) for name, visible, rows in json.loads(done.stdout)])


def _filled(rows: Iterable[tuple[int, Sequence[Cell]]]) -> dict[int, Sequence[Cell]]:
    kept: dict[int, Sequence[Cell]] = {}
    for number, cells in rows:
        if number > _MOST_LINES or len(kept) == _MOST_ROWS:
            raise Refusal(f"The file has more than {_MOST_ROWS:,} rows; a menu holds at most 10,000 dishes.")
        if any(cells[_MOST_COLUMNS:]):
            raise Refusal(
                f"Row {number} reaches column {letter_of(len(cells) - 1)}, "
                f"and at most {_MOST_COLUMNS:,} columns are read. {_STRAY}"
            )
        if cells.count("") < len(cells):
            kept[number] = cells[:_MOST_COLUMNS]
            if max(len(str(cell)) for cell in kept[number]) > _LONGEST_CELL:
                raise Refusal(f"Row {number} has a cell of over {_LONGEST_CELL:,} characters.")
    return kept


def _bounded(sheets: list[Sheet]) -> list[Sheet]:
    cells = sum(len(sheet.rows) * max(map(len, sheet.rows.values()), default=0) for sheet in sheets)
    if sum(len(sheet.rows) for sheet in sheets) > _MOST_ROWS or cells > _MOST_CELLS:
        raise Refusal(f"The file spreads over more than {_MOST_ROWS:,} rows or {_MOST_CELLS:,} cells. {_STRAY}")
    return sheets
