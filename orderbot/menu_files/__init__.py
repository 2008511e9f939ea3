"""Read menus from the files that owners have, and write them as menu JSON."""

from orderbot.menu_files.document import read_json
from orderbot.menu_files.incoming import Incoming
from orderbot.menu_files.sheets import read_csv, read_workbook
from orderbot.menu_files.spreadsheet import read_menu
from orderbot.ordering.refusal import Refusal

MOST_BYTES = 10 * 1024 * 1024


def read_file(name: str, data: bytes, currency: str) -> Incoming:
    """Prices are taken to be in `currency`, unless a JSON file sets its own."""
    if len(data) > MOST_BYTES:
        raise Refusal("The file is over 10 MB, which is the most that can be imported.")
    suffix = name.lower().rpartition(".")[2]
    if suffix == "json":
        return read_json(data, currency)
    if suffix in ("xlsx", "xls", "ods"):
        return read_menu(read_workbook(data), currency)
    if suffix in ("csv", "tsv", "txt"):
        return read_menu([read_csv(data)], currency)
    raise Refusal(f'"{name}" is not a kind of file that can be imported. Save the menu as .csv, .xlsx or .json.')
