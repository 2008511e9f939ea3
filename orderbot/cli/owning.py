"""Commands for the owner: the menu, orders, keys, the password and the database."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy.exc import SQLAlchemyError

from orderbot.menu_files import MOST_BYTES, importing, read_file
from orderbot.menu_files.document import write_json
from orderbot.menu_files.orders_csv import export_orders
from orderbot.ordering.refusal import Refusal, Unavailable
from orderbot.ordering.words import storable
from orderbot.settings import Settings
from orderbot.store import access, shop, upkeep
from orderbot.store.database import Database, cause_of
from orderbot.store.schema import open_database

commands, menu, orders, keys = typer.Typer(), typer.Typer(), typer.Typer(), typer.Typer()
commands.add_typer(menu, name="menu", help="Import or export the menu.")
commands.add_typer(orders, name="orders", help="Export the orders.")
commands.add_typer(keys, name="keys", help="Make, list and revoke keys for HTTP and MCP.")


@contextmanager
def _database() -> Iterator[Database]:
    database = open_database(Settings().database_url)
    try:
        yield database
    except SQLAlchemyError as error:
        raise Unavailable(f"The database failed, and nothing was changed: {cause_of(error)}") from error
    finally:
        database.engine.dispose()


def read_bounded(file: Path) -> bytes:
    with file.open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal(f"{file} is over 10 MB, which is the most that can be read.")
    return data


@menu.command("import")
def import_menu(
    file: Path, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False
) -> None:
    """Replace the menu with a CSV, XLSX or menu JSON file, after a preview."""
    with _database() as database:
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


@menu.command("export")
def export_menu() -> None:
    """Print the menu and the settings as menu JSON."""
    with _database() as database, database.read() as session:
        today = shop.load(session)
    sys.stdout.buffer.write(f"{write_json(today.menu, today.rules)}\n".encode())


@orders.command("export")
def print_orders() -> None:
    """Print every order as CSV, a row for each line."""
    with _database() as database, database.read() as session:
        sys.stdout.buffer.writelines(piece.encode() for piece in export_orders(session))


@keys.command()
def create(
    name: str, staff: Annotated[bool, typer.Option("--staff", help="May list and complete all orders.")] = False
) -> None:
    """Make a key and print it. It cannot be shown again."""
    with _database() as database, database.write() as session:
        key = access.make_key(session, name, datetime.now(UTC), staff=staff)
    print(key)


@keys.command("list")
def list_keys() -> None:
    """List the keys that work."""
    with _database() as database, database.read() as session:
        for key in access.keys(session):
            print(f"{key.id}\t{'staff' if key.staff else 'ordering'}\t{key.created_at:%Y-%m-%d}\t{key.name}")


@keys.command()
def revoke(number: int) -> None:
    """Stop a key from working. `keys list` shows the numbers."""
    with _database() as database, database.write() as session:
        access.revoke_key(session, number)
    print(f"Key {number} is revoked.")


@commands.command()
def reset_password() -> None:
    """Sign all staff out, and print a one-time link that sets a new password."""
    with _database() as database, database.write() as session:
        token, address = access.reset_password(session), shop.load(session).rules.public_url or "http://127.0.0.1:8501"
    print(f"With Orderbot running, set the new password at {address.rstrip('/')}/setup?token={token}")


@commands.command()
def backup(file: Annotated[Path | None, typer.Argument()] = None) -> None:
    """Copy the SQLite database to one file. The shop can stay open."""
    file = file or Path(f"orderbot-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.db")
    with _database() as database:
        upkeep.back_up(database, file)
    print(f"Backed up to {file}")


@commands.command()
def restore(file: Path) -> None:
    """Put a backup in place of the SQLite database. What is there now is first backed up beside it."""
    with _database() as database:
        print(f"Restored. The database as it was is kept in {upkeep.restore(database, file)}")


@commands.command()
def move(url: str) -> None:
    """Copy this restaurant into an empty database, such as postgresql://user@host/name. Stop the server first."""
    with _database() as database:
        count = upkeep.move(database, open_database(url, sample=False))
    print(f"Moved the restaurant and its {count} orders. Now set ORDERBOT_DATABASE_URL to that address, and restart.")
