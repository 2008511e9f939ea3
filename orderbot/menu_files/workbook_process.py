"""A program that turns a workbook on its input into JSON on its output: [[name, visible, [[row, cells], ...]], ...].

calamine makes room for every cell up to the farthest, and aborts if it cannot: one cell at XFD6000 asks for 3 GB. So
it runs in a process of its own with little memory. This imports nothing of Orderbot, so that it starts at once.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

REFUSED = 65  # the exit status that comes with a message for the owner
_MB = 1024 * 1024
_MOST_SHEETS = 100


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (400 * _MB, 400 * _MB))


def _cell(value: object) -> str | float:
    if isinstance(value, CellError):
        return value.value
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else str(value)


def _rows(book: CalamineWorkbook, name: str) -> Iterator[tuple[int, list[str | float]]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, cells in enumerate(rows, 1):
        if cells.count("") < len(cells):
            while cells[-1] == "":
                cells.pop()
            yield number, [_cell(cell) for cell in cells]


def _as_json(data: bytes) -> str:
    with suppress(BadZipFile):  # XLS is no zip file
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > 100 * _MB:
            raise ValueError("it unpacks to over 100 MB")
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    if len(book.sheet_names) > _MOST_SHEETS:
        raise ValueError(f"it has more than {_MOST_SHEETS} sheets")
    shown = {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in book.sheets_metadata}
    text = json.dumps([(name, visible, list(_rows(book, name)) if visible else []) for name, visible in shown.items()])
    if len(text) > 20 * _MB:
        raise ValueError("its cells hold over 20 MB")
    return text


if __name__ == "__main__":
    _limit_memory()
    try:
        print(_as_json(sys.stdin.buffer.read()))
    except (CalamineError, ValueError) as error:
        print(json.dumps(str(error)[:200]))
        sys.exit(REFUSED)
