"""The `chat` command."""

import json
import logging
import secrets
import sys
from typing import Annotated, Any

import typer
from pydantic import AwareDatetime, BaseModel, ValidationError

from orderbot import compare as comparing
from orderbot import logs
from orderbot.cli.opening import MenuOption, shop_from
from orderbot.dispatcher import Caller, Dispatcher
from orderbot.dispatcher.turn import clock_at
from orderbot.ordering.refusal import Refusal, explain
from orderbot.settings import MODEL_HELP, Mode, Settings
from orderbot.store import upkeep
from orderbot.store.schema import open_database

commands = typer.Typer()


class Sent(BaseModel, coerce_numbers_to_str=True):
    conversation: str = "default"
    message: str
    at: AwareDatetime | None = None


@commands.command()
def chat(
    mode: Annotated[Mode | None, typer.Option(help="Who reads the messages.")] = None,
    menu: MenuOption = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Read and write one JSON object a line.")] = False,
) -> None:
    """Chat in the terminal."""
    logs.start(logging.WARNING)
    settings = Settings()
    if menu:
        given = shop_from(menu)
        dispatcher = comparing.throwaway(given.menu, given.rules, settings)
    else:
        dispatcher = Dispatcher(open_database(settings.database_url), settings)
        upkeep.erase_old(dispatcher.database, dispatcher.clock())
    if (mode or settings.mode) in ("direct", "langchain") and not settings.has_model:
        print(MODEL_HELP, file=sys.stderr)
    if jsonl:
        for row in filter(bytes.strip, sys.stdin.buffer):
            print(json.dumps(_answer_row(dispatcher, row, mode, is_throwaway=bool(menu))), flush=True)
        return
    caller = Caller.terminal(secrets.token_hex())
    print("What would you like? (Ctrl-D to leave)")
    while True:
        try:
            message = input("> ")
        except EOFError:
            return
        try:
            print(dispatcher.chat(caller, message, mode).reply)
        except Refusal as refusal:
            print(refusal)


def _answer_row(dispatcher: Dispatcher, row: bytes, mode: Mode | None, *, is_throwaway: bool) -> dict[str, Any]:
    """Every line gets one answer, a bad line too."""
    try:
        sent = Sent.model_validate(json.loads(row))
        if sent.at and not is_throwaway:
            raise Refusal('"at" needs --menu: the clock of a real restaurant cannot be set.')
        dispatcher.clock = clock_at(sent.at)
        return dispatcher.chat(Caller.terminal(sent.conversation), sent.message, mode).as_json()
    except (ValueError, RecursionError) as error:
        cause = (
            f"That line is not a message: {explain(error) if isinstance(error, ValidationError) else 'it is not JSON'}."
        )
    except Refusal as refusal:
        cause = str(refusal)
    return {"reply": cause, "error": cause, "cart": None, "order": None, "model_calls": 0}
