"""The `compare` command."""

import json
import logging
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table
from rich.text import Text

from orderbot import compare as comparing
from orderbot import logs
from orderbot.cli.opening import MenuOption, read_bounded, shop_from
from orderbot.compare.runs import PlayedTurn
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import storable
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
    console = Console()
    for comparison in report.comparisons:
        if every_case or comparison.concerns:
            console.print(Text(storable(f"{comparison.case}: {comparison.verdict}"), "bold"))
            console.print(_side_by_side(comparison))
            failed = [(run.mode, c.key, c.expected, c.actual) for run in comparison.runs for c in run.failed]
            if failed:
                console.print(_table(("Mode", "Failed", "Expected", "Actual"), failed))
    slowest = max(summary.seconds for summary in report.summary) or 1
    rows = ([*each.cells, "█" * max(round(8 * each.seconds / slowest), 1)] for each in report.summary)
    console.print(_table((*comparing.SUMMARY_HEADER, "Time"), rows, ruled=False))


def _side_by_side(comparison: comparing.Comparison) -> Table:
    runs, differences = comparison.runs, comparison.differences
    rows = [[turns[0].message, *map(_turn_text, turns)] for turns in zip(*(run.turns for run in runs), strict=True)]
    facts = [run.facts for run in runs]
    for label in comparison.labels:
        mark = "≠ " if label in differences else ""
        rows.append([mark + label, *(own[label].shown if label in own else "" for own in facts)])
    if any(run.grade for run in runs):
        rows.append(["Grade", *(run.grade for run in runs)])
    return _table(["", *(run.mode for run in runs)], rows)


def _turn_text(turn: PlayedTurn) -> str:
    calls = (f"→ {call.name} {json.dumps(call.arguments, ensure_ascii=False)}" for call in turn.trace.calls)
    return "\n".join([turn.reply, *calls])


def _table(header: Iterable[str], rows: Iterable[Iterable[str]], *, ruled: bool = True) -> Table:
    table = Table(*(Column(title, overflow="fold") for title in header), show_lines=ruled)
    for cells in rows:
        table.add_row(*(Text(storable(cell)) for cell in cells))
    return table
