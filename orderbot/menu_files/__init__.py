"""Read menus from the files that owners have, and write them as menu JSON."""

import re
from collections.abc import Sequence
from itertools import islice

from orderbot.menu_files.columns import ColumnChoice
from orderbot.menu_files.document import read_json
from orderbot.menu_files.incoming import Incoming, decode
from orderbot.menu_files.sheets import read_csv, read_workbook
from orderbot.menu_files.spreadsheet import read_menu
from orderbot.menu_files.tables import Table, tables_of
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import listed

MOST_BYTES = 10 * 1024 * 1024
_WORKBOOKS = ("xlsx", "xls", "ods")
SUFFIXES = ("csv", "tsv", "txt", *_WORKBOOKS, "json")
_WORD = re.compile(r'[^\s,;|"]{1,30}')


class MenuFile:
    """A file whose columns can be shown, and chosen, even if its dishes cannot be read yet."""

    def __init__(self, name: str, data: bytes, currency: str, choices: Sequence[ColumnChoice] = ()) -> None:
        """Prices are taken to be in `currency`, unless a JSON file sets its own."""
        self._currency = currency
        if len(data) > MOST_BYTES:
            raise Refusal("The file is over 10 MB, which is the most that can be imported.")
        self._suffix = name.lower().rpartition(".")[2]
        if self._suffix not in SUFFIXES:
            raise Refusal(f'"{name}" is not a kind of file that can be imported. Save it as .csv, .xlsx or .json.')
        if self._suffix in _WORKBOOKS:
            self._text, self._guessed = "", False
            sheets = read_workbook(data)
        else:
            self._text, self._guessed = decode(data, currency)
            sheets = [] if self._suffix == "json" else [read_csv(self._text)]
        self.tables: list[Table] = tables_of(sheets, choices)

    def read(self) -> Incoming:
        currency = self._currency
        incoming = read_json(self._text, currency) if self._suffix == "json" else read_menu(self.tables, currency)
        if self._guessed:
            words = (found[0] for found in _WORD.finditer(self._text) if not found[0].isascii())
            incoming.doubts.append(
                f"The file is not saved as UTF-8, so the letters in {listed(islice(words, 6))} are a guess. "
                "If any is wrong, save the file again as UTF-8."
            )
        return incoming


def read_file(name: str, data: bytes, currency: str) -> Incoming:
    return MenuFile(name, data, currency).read()
