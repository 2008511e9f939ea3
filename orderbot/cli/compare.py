"""The `compare` command."""

import json
import logging
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from orderbot import compare as comparing
from orderbot import logs
from orderbot.cli.opening import MenuOption, read_bounded, shop_from
from orderbot.ordering.refusal import Refusal
from orderbot.settings import MODEL_HELP, MODES, Settings
from orderbot.store import shop
from orderbot.store.schema import open_database

commands = typer.Typer()


@commands.command()
def compare(
    messages: Annotated[list[str] | None, typer.Argument(help="One conversation, a message at a time.")] = None,
    cases: Annotated[Path | None, typer.Option(help="A file of cases. The default is the sample menu's.")] = None,
    menu: MenuOption = None,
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
