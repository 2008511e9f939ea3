"""Import and export the menu."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from orderbot.cli.opening import configured_database, read_bounded
from orderbot.menu_files import importing, read_file
from orderbot.menu_files.document import write_json
from orderbot.ordering.words import storable
from orderbot.store import shop

commands = typer.Typer(help="Import or export the menu.")


@commands.command("import")
def import_menu(
    file: Path, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False
) -> None:
    """Replace the menu with a CSV, XLSX or menu JSON file, after a preview."""
    with configured_database() as database:
        with database.read() as session:
            before = shop.load(session)
        planned = importing.preview(before, read_file(file.name, read_bounded(file), before.own_rules.currency))
        rows = [
            *(planned.changes or ["Nothing changes."]),
            *(f"Left out: {row}" for row in planned.left_out),
            *planned.notices,
        ]
        print(storable("\n".join(rows)))
        if not yes:
            typer.confirm("Import this menu?", abort=True)
        with database.write() as session:
            importing.apply(session, planned)
    print(f"Imported. The menu has {len(planned.menu.dishes)} dishes.")


@commands.command("export")
def export_menu() -> None:
    """Print the menu and the settings as menu JSON."""
    with configured_database() as database, database.read() as session:
        today = shop.load(session)
    sys.stdout.buffer.write(f"{write_json(today.menu, today.rules)}\n".encode())
