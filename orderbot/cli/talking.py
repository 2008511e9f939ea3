"""Commands that hold conversations: `chat` and `compare`."""

import json
import logging
import secrets
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import BaseModel, ValidationError
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from orderbot import compare as comparing
from orderbot import logs
from orderbot.cli.opening import read_bounded
from orderbot.dispatcher import Caller, Dispatcher
from orderbot.menu_files import importing, read_file
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Refusal, explain
from orderbot.ordering.rules import Rules
from orderbot.settings import MODEL_HELP, MODES, Mode, Settings
from orderbot.store import shop, upkeep
from orderbot.store.schema import open_database
from orderbot.store.shop import Shop

commands = typer.Typer()
MenuFile = Annotated[Path | None, typer.Option(help="Use this menu file, in a throwaway restaurant.")]


class Sent(BaseModel, coerce_numbers_to_str=True):
    conversation: str = "default"
    message: str


def shop_from(file: Path) -> Shop:
    blank = Shop(Menu(), Rules(contact=()))
    planned = importing.preview(blank, read_file(file.name, read_bounded(file), blank.rules.currency))
    return replace(blank, menu=planned.menu, rules=planned.rules)


@commands.command()
def chat(
    mode: Annotated[Mode | None, typer.Option(help="Who reads the messages.")] = None,
    menu: MenuFile = None,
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
            print(json.dumps(_answer_row(dispatcher, row, mode)), flush=True)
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


def _answer_row(dispatcher: Dispatcher, row: bytes, mode: Mode | None) -> dict[str, Any]:
    """Every line gets one answer, a bad line too."""
    try:
        sent = Sent.model_validate(json.loads(row))
        return dispatcher.chat(Caller.terminal(sent.conversation), sent.message, mode).as_json()
    except (ValueError, RecursionError) as error:
        cause = (
            f"That line is not a message: {explain(error) if isinstance(error, ValidationError) else 'it is not JSON'}."
        )
    except Refusal as refusal:
        cause = str(refusal)
    return {"reply": cause, "error": cause, "cart": None, "order": None, "model_calls": 0}


@commands.command()
def compare(
    messages: Annotated[list[str] | None, typer.Argument(help="One conversation, a message at a time.")] = None,
    cases: Annotated[Path | None, typer.Option(help="A file of cases. The default is the sample menu's.")] = None,
    menu: MenuFile = None,
    mode: Annotated[list[str] | None, typer.Option(help="Only this mode; may be repeated.")] = None,
    export: Annotated[Path | None, typer.Option("--json", help="Write the whole result to this file.")] = None,
) -> None:
    """Play the same conversations through each mode, side by side. Nothing reaches the kitchen."""
    logs.start(logging.WARNING)
    settings = Settings()
    if unknown := set(mode or ()) - set(MODES):
        raise Refusal(f"{min(unknown)} is not one of the modes {', '.join(MODES)}.")
    modes = [each for each in comparing.COMPARED if each in (mode or MODES)]
    if not settings.has_model:
        print(f"{MODEL_HELP} Until then, direct and langchain are left out.", file=sys.stderr)
        modes = [each for each in modes if each in ("auto", "offline")] or ["offline"]
    if menu:
        given = shop_from(menu)
    else:
        with open_database(settings.database_url).read() as session:
            given = shop.load(session)
    if not (messages or cases or given.sample_menu):
        raise Refusal("The built-in cases fit only the sample menu. Type a conversation, or give --cases.")
    played = (
        [comparing.Case(id="Your conversation", turns=messages)]
        if messages
        else comparing.read_cases(read_bounded(cases or comparing.SAMPLE_CASES))
    )
    runs = comparing.play_all(played, modes, given.menu, given.rules, settings)
    report = comparing.Report.of(
        list(track(runs, "Playing", len(played) * len(modes), console=Console(stderr=True), transient=True))
    )
    if export:
        export.write_text(report.model_dump_json(indent=1), encoding="utf-8")
    _print_report(report, every_case=len(played) == 1)


def _print_report(report: comparing.Report, every_case: bool) -> None:
    console, modes = Console(), [summary.mode for summary in report.summary]
    for case, runs in comparing.by_case(report.runs).items():
        if every_case or case in report.differing or any(run.exact is False for run in runs):
            table = Table(
                "",
                *modes,
                title=Text(case + (" (the modes differ)" if case in report.differing else "")),
                show_lines=True,
            )
            for turns in zip(*(run.turns for run in runs), strict=True):
                cells = (
                    "\n".join(
                        [turn.reply, *(f"→ {call.name} {json.dumps(call.arguments)}" for call in turn.trace.calls)]
                    )
                    for turn in turns
                )
                table.add_row(*map(Text, (turns[0].message, *cells)))
            table.add_row("In the end", *(Text(run.ending + (" ✗" if run.exact is False else "")) for run in runs))
            console.print(table)
    slowest = max(summary.seconds for summary in report.summary) or 1
    table = Table(*comparing.SUMMARY_HEADER, "Time")
    for each in report.summary:
        table.add_row(*each.cells, "█" * max(round(12 * each.seconds / slowest), 1))
    console.print(table)
