"""Open the database and files for a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy.exc import SQLAlchemyError

from orderbot.menu_files import MOST_BYTES, importing, read_file
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Refusal, Unavailable
from orderbot.ordering.rules import Rules
from orderbot.settings import Settings
from orderbot.store.database import Database
from orderbot.store.schema import open_database
from orderbot.store.shop import Shop

MenuOption = Annotated[Path | None, typer.Option(help="Use this menu file, in a throwaway restaurant.")]


@contextmanager
def configured_database() -> Iterator[Database]:
    database = open_database(Settings().database_url)
    try:
        yield database
    except SQLAlchemyError as error:
        raise Unavailable(f"The database failed, and nothing was changed: {database.trouble(error)}") from error
    finally:
        database.close()


def read_bounded(file: Path) -> bytes:
    with file.open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal(f"{file} is over 10 MB, which is the most that can be read.")
    return data


def shop_from(file: Path) -> Shop:
    blank = Shop(Menu(), Rules(contact=()))
    planned = importing.preview(blank, read_file(file.name, read_bounded(file), blank.rules.currency))
    return Shop(planned.menu, planned.rules)
