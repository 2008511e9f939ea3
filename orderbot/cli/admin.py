"""Commands for the owner: orders, keys, the password and the database."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from orderbot.cli.opening import configured_database
from orderbot.owner.orders_csv import export_orders
from orderbot.settings import Settings
from orderbot.store import access, shop, upkeep
from orderbot.store.restore import restore as restore_backup
from orderbot.store.schema import open_database

_CARRIED_OVER = "The password, sign-ins and keys are as they were before this restore."
_REVOKED = (
    "What happened after this backup could not be read. So order numbers skip ahead, every key is revoked, and all "
    "staff are signed out.\nStart Orderbot, set a new password at the link that it prints, and make new keys."
)

commands, orders, keys = typer.Typer(), typer.Typer(), typer.Typer()
commands.add_typer(orders, name="orders", help="Export the orders.")
commands.add_typer(keys, name="keys", help="Make, list and revoke keys for HTTP and MCP.")


@orders.command("export")
def print_orders() -> None:
    """Print every order as CSV, a row for each line."""
    with configured_database() as database, database.read() as session:
        sys.stdout.buffer.writelines(piece.encode() for piece in export_orders(session))


@keys.command()
def create(
    name: str, staff: Annotated[bool, typer.Option("--staff", help="May list and complete all orders.")] = False
) -> None:
    """Make a key and print it. It cannot be shown again."""
    with configured_database() as database, database.write() as session:
        key = access.make_key(session, name, datetime.now(UTC), staff=staff)
    print(key)


@keys.command("list")
def list_keys() -> None:
    """List the keys that work."""
    with configured_database() as database, database.read() as session:
        for key in access.keys(session):
            print(f"{key.id}\t{'staff' if key.staff else 'ordering'}\t{key.created_at:%Y-%m-%d}\t{key.name}")


@keys.command()
def revoke(number: int) -> None:
    """Stop a key from working. `keys list` shows the numbers."""
    with configured_database() as database, database.write() as session:
        access.revoke_key(session, number)
    print(f"Key {number} is revoked.")


@commands.command()
def reset_password() -> None:
    """Sign all staff out, and print a one-time link that sets a new password."""
    with configured_database() as database, database.write() as session:
        token, address = access.reset_password(session), shop.load(session).rules.public_url or "http://127.0.0.1:8501"
    print(f"With Orderbot running, set the new password at {address.rstrip('/')}/setup?token={token}")


@commands.command()
def backup(file: Annotated[Path | None, typer.Argument()] = None) -> None:
    """Copy the SQLite database to one file. The shop can stay open."""
    file = file or Path(f"orderbot-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.db")
    with configured_database() as database:
        upkeep.back_up(database, file)
    print(f"Backed up to {file}")


@commands.command()
def restore(file: Path) -> None:
    """Put a backup in place of the SQLite database, even a damaged or missing one. Stop the server first."""
    done = restore_backup(Settings().database_url, file, datetime.now(UTC))
    print(f"Restored. The next order is number {done.next_order}.")
    if done.kept:
        print(f"The database as it was is kept in {' and '.join(map(str, done.kept))}")
    print(_CARRIED_OVER if done.carried_over else _REVOKED)


@commands.command()
def move(url: str) -> None:
    """Copy this restaurant into an empty database, such as postgresql://user@host/name. Stop the server first."""
    with configured_database() as database:
        count = upkeep.move(database, open_database(url, sample=False))
    print(f"Moved the restaurant and its {count} orders. Now set ORDERBOT_DATABASE_URL to that address, and restart.")
