"""A file built to be costly is refused or read cheaply, in a process that has 1 GB of address space."""

import json
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from tests.support.shops import DATA

pytest.importorskip("resource")

CAPPED_READER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from orderbot.menu_files import read_file
from orderbot.ordering.refusal import Refusal
try:
    print("Read:", len(read_file(sys.argv[1], sys.stdin.buffer.read(), "USD").dishes))
except Refusal as refusal:
    print(refusal)
"""
MB = 10**6
SHEET = "xl/worksheets/sheet1.xml"


def zipped(parts):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def xlsx(rows="", after="", strings="", sheets=1):
    """One dish, and then the given XML."""
    book = openpyxl.Workbook()
    for row in (("Name", "Price"), ("Tea", 2)):
        book.active.append(row)
    for _ in range(sheets - 1):
        book.create_sheet()
    book.save(saved := BytesIO())
    parts = {name: ZipFile(saved).read(name).decode() for name in ZipFile(saved).namelist()}
    parts[SHEET] = parts[SHEET].replace("</sheetData>", f"{rows}</sheetData>{after}")
    parts["xl/sharedStrings.xml"] = f"<sst>{strings}</sst>"
    return zipped(parts)


def stray(column, row):
    return xlsx(f'<row r="{row}"><c r="{column}{row}" t="inlineStr"><is><t>x</t></is></c></row>')


def ods_row(*texts, rows=1, columns=1, skip=0):
    cell = '<table:table-cell table:number-columns-repeated="{}"{}</table:table-cell>'
    cells = [cell.format(skip, ">")] if skip else []
    cells += [cell.format(columns, f' office:value-type="string"><text:p>{text}</text:p>') for text in texts]
    return f'<table:table-row table:number-rows-repeated="{rows}">{"".join(cells)}</table:table-row>'


def ods(*rows):
    table = (
        f'<table:table table:name="Menu">{ods_row("Name", "Price")}{ods_row("Tea", "2")}{"".join(rows)}</table:table>'
    )
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


def one_string_many_times(length, times):
    return xlsx(
        ("<row>" + '<c t="s"><v>0</v></c>' * 10 + "</row>") * (times // 10), strings=f"<si><t>{'a' * length}</t></si>"
    )


def item(**fields):
    return json.dumps({"items": [{"name": "Tea", "price": 2, **fields}]}, separators=",:")


FILES = {
    "stray at XFD6000.xlsx": (lambda: stray("XFD", 6000), "stray cell"),
    "stray at XFD1048576.xlsx": (lambda: stray("XFD", 1048576), "stray cell"),
    "stray at XFD9.xlsx": (lambda: stray("XFD", 9), "Row 9 reaches column XFD"),
    "stray at A1048576.xlsx": (lambda: stray("A", 1048576), "Read: 1"),
    "merged.xlsx": (lambda: xlsx(after='<mergeCells><mergeCell ref="A3:XFD1048576"/></mergeCells>'), "Read: 1"),
    "zip bomb.xlsx": (lambda: xlsx(" " * 110 * MB), "over 100 MB"),
    "one string 100,000 times.xlsx": (lambda: one_string_many_times(30_000, 100_000), "too many cells"),
    "one string 1,000 times.xlsx": (lambda: one_string_many_times(30_000, 1000), "over 20 MB"),
    "many sheets.xlsx": (lambda: xlsx(sheets=101), "100 sheets"),
    "stray at IV65536.xls": (lambda: (DATA / "stray-cell.xls").read_bytes(), "stray cell"),
    "empty to the end.ods": (lambda: ods(ods_row(rows=1048574, skip=16384)), "Read: 1"),
    "stray at XFD6000.ods": (lambda: ods(ods_row(rows=5997, skip=1), ods_row("x", skip=16383)), "workbook"),
    "stray at XFD1048576.ods": (lambda: ods(ods_row(rows=1048573, skip=1), ods_row("x", skip=16383)), "workbook"),
    "full to the end.ods": (lambda: ods(ods_row("x", rows=1048574, columns=16384)), "workbook"),
    "a billion spaces.ods": (lambda: ods(ods_row('<text:s text:c="2000000000"/>')), "10,000 characters"),
    "wide.csv": (lambda: "name,price\nTea,2" + ",ab" * 3 * MB, "1,000 columns"),
    "wide and empty.csv": (lambda: "name,price\nTea,2" + "," * 9 * MB, "Read: 1"),
    "many cells.csv": (lambda: ("a," * 999 + "\n") * 5000, "cells"),
    "many lines.csv": (lambda: "name,price\nTea,2" + "\n" * 9 * MB, "rows"),
    "many sizes.csv": (lambda: "name,size,price\n" + "".join(f"Tea,{n},2\n" for n in range(49_000)), "characters"),
    "huge cell.csv": (lambda: "name,price\nTea," + "1" * 9 * MB, "cannot be read as CSV"),
    "long lists.csv": (lambda: "name,price,allergens\n" + f'Tea,2,"{"egg," * 2000}"\n' * 1000, "Read: 1"),
    "long cell.csv": (lambda: "name,price\nTea," + "1" * 100_000, "10,000 characters"),
    "many allergen columns.csv": (lambda: "name,price" + ",allergens" * 998 + "\nTea,2" * 1990, "Read: 1"),
    "deep.json": (lambda: "[" * 500_000, "nested too deeply"),
    "deep price.json": (lambda: item(price="X").replace('"X"', "[" * 900 + "]" * 900), "price"),
    "many values.json": (lambda: item(aliases=[{}] * 3 * MB), "values"),
    "many errors.json": (lambda: item(aliases=[1] * 600_000), "characters"),
    "huge number.json": (lambda: item(price="X").replace('"X"', "1e99999999999999999999"), "out of range"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_costly_file(name):
    make, outcome = FILES[name]
    content = make()
    done = subprocess.run(
        [sys.executable, "-c", CAPPED_READER, name],
        input=content.encode() if isinstance(content, str) else content,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()
    assert outcome in done.stdout.decode()
