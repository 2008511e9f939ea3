"""The `menu aliases` command."""

import sys
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from orderbot.cli.opening import configured_database
from orderbot.dispatcher import Dispatcher
from orderbot.engines.model_client import ModelFailure
from orderbot.ordering.refusal import NotFound, Refusal
from orderbot.ordering.words import listed
from orderbot.owner import aliases
from orderbot.owner.aliases import Search
from orderbot.settings import Settings
from orderbot.store import shop
from orderbot.store.database import Database


def suggest_aliases(
    section: Annotated[str | None, typer.Option(help="Only the dishes of this section.")] = None,
) -> None:
    """Have the model suggest other names for each dish, and save those that you approve."""
    with configured_database() as database:
        with database.read() as session:
            menu = shop.load(session).menu
        dishes = [
            dish for dish in menu.dishes.values() if not section or dish.category.casefold() == section.casefold()
        ]
        if not dishes:
            sections = f" in {section}. Its sections are {listed(menu.categories)}" if menu.dishes else ""
            raise NotFound(f"The menu has no dishes{sections}.")
        search = Search.of(dishes)
        stopped = _ask(search, Dispatcher(database, Settings()))
        for each in search.suggestions:
            if each.objection:
                print(f"Left out “{each.name}” for {each.dish}: {each.objection}.")
        if search.passed_over:
            print(f"The model's replies left out {listed(search.passed_over)}.")
        if stopped and search.approvable:
            print(f"{stopped} Here are the names so far.", file=sys.stderr)
        print(f"Names saved: {_approve_each(search, database)}.")
    if stopped:
        raise Refusal(f"{stopped} Asked about {search.asked:,} of {len(search.dishes):,} dishes.")


def _ask(search: Search, dispatcher: Dispatcher) -> str:
    """Why it stopped early, if it did."""
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Asking the model", total=len(search.dishes))
        try:
            for _ in search.go_on(dispatcher):
                progress.update(task, completed=search.asked)
        except ModelFailure as failure:
            return f"The model failed: {failure}."
        except KeyboardInterrupt:
            return "Stopped."
    return ""


def _approve_each(search: Search, database: Database) -> int:
    """Each is saved at its yes, so leaving early keeps it."""
    saved = 0
    for dish, names in search.approvable.items():
        for name in names:
            if typer.confirm(f"Does “{name}” mean {dish}?"):
                try:
                    with database.write() as session:
                        aliases.approve(session, {dish: [name]})
                    saved += 1
                except Refusal as refusal:
                    print(refusal)
    return saved
