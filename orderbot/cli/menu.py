"""Import and export the menu."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from orderbot.cli.aliases import suggest_aliases
from orderbot.cli.opening import configured_database, read_bounded
from orderbot.menu_files import MenuFile, importing
from orderbot.menu_files.columns import ROLES, ColumnChoice
from orderbot.menu_files.document import write_json
from orderbot.menu_files.spreadsheet import WhichColumn
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import storable
from orderbot.owner.prompt_functions import why_no_model
from orderbot.settings import Settings
from orderbot.store import shop

commands = typer.Typer(help="Import or export the menu, or find other names for its dishes.")
commands.command("aliases")(suggest_aliases)
_COLUMN_HELP = f"Read a column, given by its header or letter, as one of: {', '.join(ROLES)}. Can be repeated."


@commands.command("import")
def import_menu(
    file: Path,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    column: Annotated[list[str] | None, typer.Option(metavar="ROLE=COLUMN", help=_COLUMN_HELP)] = None,
) -> None:
    """Replace the menu with a CSV, XLSX or menu JSON file, after a preview."""
    data, choices = read_bounded(file), [_choice(text) for text in column or ()]
    with configured_database() as database:
        with database.read() as session:
            before = shop.load(session)
        opened = MenuFile(file.name, data, before.own_rules.currency, choices)
        try:
            planned = importing.preview(before, opened.read())
        except WhichColumn as question:
            raise Refusal(f"{question} For example: --column name=A --column price=B") from None
        sections = {
            "Check these first": planned.doubts,
            "Columns": [table.summary() for table in opened.tables if table.having("name")],
            "What changes": planned.changes or ["Nothing changes."],
            "Left out": planned.left_out,
            "Good to know": planned.notices,
        }
        for title, rows in sections.items():
            if rows:
                print(storable("\n  ".join([f"{title}:", *rows])))
        if not yes:
            typer.confirm(f"{'See what to check, at the top. ' if planned.doubts else ''}Import this menu?", abort=True)
        with database.write() as session:
            importing.apply(session, planned)
    print(f"Imported. The menu has {len(planned.menu.dishes)} dishes.")
    if not why_no_model(Settings()):
        print("To have the model suggest other names for them, run: orderbot menu aliases")


def _choice(text: str) -> ColumnChoice:
    role, _, column = text.partition("=")
    if not column.strip():
        raise Refusal(f'--column takes a role and a column, as in price=Sell, not "{text}".')
    return ColumnChoice(role.strip().lower(), column.strip())


@commands.command("export")
def export_menu() -> None:
    """Print the menu and the settings as menu JSON."""
    with configured_database() as database, database.read() as session:
        today = shop.load(session)
    sys.stdout.buffer.write(f"{write_json(today.menu, today.rules)}\n".encode())
