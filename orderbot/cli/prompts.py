"""The `summary` and `prompt` commands."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from orderbot.cli.opening import configured_database, read_bounded
from orderbot.dispatcher import Dispatcher
from orderbot.engines.model_client import ModelFailure
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import storable
from orderbot.owner import prompt_functions
from orderbot.owner.day_comments import comments_on
from orderbot.owner.day_facts import by_heading, facts_of
from orderbot.settings import Settings
from orderbot.store import sales, shop

commands = typer.Typer()


@commands.command()
def summary(
    day: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The default is today.")] = None,
) -> None:
    """Sum up a day: what sold, what was asked for in vain, and what went wrong."""
    with configured_database() as database:
        dispatcher = Dispatcher(database, Settings())
        with database.read() as session:
            today = sales.day_of(dispatcher.clock(), shop.load(session).rules)
            chosen = day.date() if day else today
            if chosen > today:
                raise Refusal(f"{chosen} has not begun. The restaurant's day is {today}.")
            facts = facts_of(session, chosen)
        print(f"{chosen:%A} {chosen}")
        for heading, texts in by_heading(facts).items():
            print(storable("\n  ".join([f"{heading}:", *texts])), flush=True)
        if facts and not prompt_functions.why_no_model(dispatcher.settings):
            comments = comments_on(dispatcher, facts)
            if comments.shown:
                print(
                    "\n  ".join(
                        ["What matters:", *(f"{each.fact}\n    Model: {each.remark}" for each in comments.shown)]
                    )
                )
            if comments.notice:
                print(comments.notice, file=sys.stderr)


@commands.command()
def prompt(
    function: Annotated[str | None, typer.Argument(help="Its name, or a .toml file. Leave it out for a list.")] = None,
    inputs: Annotated[list[str] | None, typer.Argument(metavar="[INPUT=TEXT]...")] = None,
) -> None:
    """Run a function that is a prompt, and print the model's reply unchecked."""
    if function is None:
        _list_functions()
        return
    if function.endswith(".toml"):
        declared = prompt_functions.read_function(function, read_bounded(Path(function)))
    else:
        declared = prompt_functions.declared(function)
    given = dict(map(_input, inputs or ()))
    with configured_database() as database:
        try:
            reply = declared.run(Dispatcher(database, Settings()), given)
        except ModelFailure as failure:
            raise Refusal(f"The model failed: {failure}.") from None
    print(reply.text)
    if reply.is_cut_off:
        raise Refusal("The reply was cut off. Raise most_tokens in the function's file.")


def _input(argument: str) -> tuple[str, str]:
    name, equals, text = argument.partition("=")
    if not equals:
        raise Refusal(f'An input is a name and its text, as in dish="Lo Mein", not "{argument}".')
    return name, storable(text)


def _list_functions() -> None:
    for name in prompt_functions.names():
        function = prompt_functions.declared(name)
        print("\n  ".join([f"{name}: {function.description}", *(f"{k}: {v}" for k, v in function.inputs.items())]))
